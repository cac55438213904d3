import json
import pickle
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from sigbench.derive.results import Results
from sigbench.errors import InputError
from sigbench.measure.records import Request
from sigbench.measure.task import Settings
from sigbench.pipeline.bench import bench
from sigbench.pipeline.plan import make_plan
from sigbench.pipeline.requests import task_of
from sigbench.plugins.catalog import Catalog
from sigbench.workspace import Workspace
from tests.keys.support import command, keygen, sign, verify
from tests.parties.support import options, soon
from tests.support.processes import all_end
from tests.support.workspaces import only


def measure(scheme, *operations, samples=3):
    request = Request(scheme=scheme, operations=operations)
    return bench(Workspace(Path()), [request], Settings(samples=samples))


def name_hosts(addresses, keys="key", scheme="esem"):
    listed = json.dumps([str(address) for address in addresses])
    Path("sigbench.toml").write_text(f'[parties."{scheme}"]\nkeys = "{keys}"\naddresses = {listed}')


def index():
    return int.from_bytes(Path("key/secret.key").read_bytes()[-4:], "little")


def stored_text():
    return "".join(path.read_text(errors="replace") for path in Path("results").rglob("*.json*"))


def test_delay_and_rate_belong_to_the_batch():
    before = psutil.Process().children()
    run = measure("toy-roles", "verify", "delay", "serve")
    delay, rate = only(run.rows, operation="delay"), only(run.rows, operation="serve")
    assert (delay.metric, delay.unit, delay.n) == ("time", "ns", 3)
    assert (rate.metric, rate.unit, rate.n) == ("rate", "requests/s", 3)
    assert "loopback" in delay.note and "loopback" in rate.note
    verifying = only(run.rows, operation="verify", metric="time")
    results = Results(run)
    assert results.series(delay).rounds == results.series(verifying).rounds
    assert results.total([verifying, delay]).value == pytest.approx(verifying.median + delay.median)
    assert psutil.Process().children() == before


def test_a_holder_that_uses_randomness_has_a_rate():
    [row] = measure("toy-served", "serve", samples=1).rows
    assert row.median > 0
    assert "loopback" in row.note


@pytest.mark.parametrize("honest_replies", [4, 20], ids=["for the delay", "under load"])
def test_no_figure_rests_on_a_wrong_reply(monkeypatch, honest_replies):
    # The holder in the worker would lie to the conformance check too.
    monkeypatch.setattr("sigbench.measure.check.BURST_CALLS", 0)
    monkeypatch.setattr("sigbench.measure.check._check_verifier", lambda *arguments: None)
    rows = measure(f"toy-served:honest_replies={honest_replies}", "delay", "serve", samples=1).rows
    assert [(row.status, row.median) for row in rows] == [("failed", None)] * 2
    assert "rejected with the servers' answers" in rows[0].reason


def test_servers_die_with_a_killed_measurement():
    arguments = ("bench", "toy-served", "--operation=delay", "--samples=1000000")
    with subprocess.Popen(command(*arguments), stderr=subprocess.DEVNULL) as measurement:
        try:
            parent, deadline, family = psutil.Process(measurement.pid), soon(), []
            # The server, its worker and the verifier's.
            while len(family) < 3 and time.monotonic() < deadline:
                time.sleep(0.05)
                family = parent.children(recursive=True)
                family = family if any(map(is_server, family)) else []
        finally:
            measurement.kill()
    assert len(family) == 3
    assert all_end(family)


def is_server(process):
    try:
        return "sigbench.parties.loopback" in process.cmdline()
    except psutil.NoSuchProcess:
        return False


def test_own_hosts_are_measured_with_the_users_key(servers):
    keygen("esem").succeeded()
    addresses = [servers.real(f"key/party-{number}.key") for number in (2, 3, 1)]
    name_hosts(addresses)
    first = measure("esem", "delay", "serve")
    assert {row.status for row in first.rows} == {"ok"}
    assert all("user named" in row.note and "loopback" not in row.note for row in first.rows)
    # Three rounds, each with four signatures to warm up and one that counts.
    assert index() == 15
    assert measure("esem", "delay", "serve").folder == first.folder
    assert index() == 15

    name_hosts([servers.down(), *addresses[1:]])
    failed = measure("esem", "delay", "serve")
    assert failed.manifest.jobs[0].identity != first.manifest.jobs[0].identity
    assert {row.reason for row in failed.rows} == {"party 2 (address 1): Connection refused"}
    assert "party 2" in stored_text()
    assert "127.0.0.1" not in stored_text()
    sign("esem").succeeded()
    verify("esem", *options(*addresses)).succeeded()


def test_a_plan_holds_no_secret_of_the_users(servers):
    keygen("toy-served").succeeded()
    name_hosts([servers.down()], scheme="toy-served")
    workspace = Workspace(Path())
    task = task_of(Catalog(workspace), Request(scheme="toy-served"))
    [job] = make_plan(workspace, Settings(), {"bench": [task]}, []).jobs.values()
    assert job.hosts
    assert b"PRIVATE KEY" not in pickle.dumps(job)
    assert Path("key/secret.key").read_bytes()[-8:] not in pickle.dumps(job)


def test_hosts_for_other_parameters_are_left_alone(servers):
    keygen("toy-served:honest_replies=999").succeeded()
    name_hosts([servers.down()], scheme="toy-served")
    [row] = measure("toy-served", "delay", samples=1).rows
    assert "loopback" in row.note


def test_a_wrong_table_of_hosts_is_refused(servers):
    keygen("toy-served").succeeded()
    down = servers.down()
    for addresses, keys, scheme, cause in [
        ([down, down], "key", "toy-served", "2 given, but 1 needed"),
        (["127.0.0.1"], "key", "toy-served", "HOST:PORT"),
        ([down], "absent", "toy-served", "absent/public.key"),
        ([down], "key", "toy-servde", "did you mean"),
    ]:
        name_hosts(addresses, keys, scheme)
        with pytest.raises(InputError, match=f"sigbench.toml: parties.{scheme}: .*{cause}"):
            measure("toy-served", "delay")
