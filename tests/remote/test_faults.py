"""An SSH target that is absent, refuses, or goes away."""

import getpass
import gzip
import platform
import re
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

from sigbench.conformance.suite import Options, check_scheme
from sigbench.locks import locked
from sigbench.measure.contestant import Contestant
from sigbench.remote.connection import connect, hang_up
from sigbench.targets import find_target
from tests.support.processes import all_end, eventually, has_ended
from tests.support.sshd import ALIAS
from tests.support.workspaces import only

HOLDER = """
import sys, time
from pathlib import Path
from sigbench.remote.connection import connect
from sigbench.targets import find_target
from sigbench.workspace import Workspace
relay = connect(find_target(Workspace(Path(sys.argv[1])), "far")).relay
with relay.locked(shared=False):
    child = relay.start("sleep 600 & echo $!; wait")
    while not (number := relay.talk(child, bytearray(), 1)):
        pass
    print(int(number), relay.scratch, flush=True)
    time.sleep(600)
"""


def refusal(user):
    run = user.bench("toy", targets=["far"], operations=("sign",))
    assert_no_names(run)
    return only(run.rows)


def assert_no_names(run):
    for path in run.folder.iterdir():
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for name in (ALIAS, "127.0.0.1", getpass.getuser(), platform.node()):
            assert not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", content.decode())


def own_ssh():
    [ssh] = [child for child in psutil.Process().children() if child.name() == "ssh"]
    return ssh


def test_a_closed_port(user, sshd):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        sshd.describe(user, port=closed.getsockname()[1])
        row = refusal(user)
        assert row.reason.startswith("cannot reach far: it refused the connection")
        assert row.status == "failed"
        assert "cannot reach far" in user.run("check", "toy", "--target", "far", status=1).stderr


def test_a_silent_host(user, sshd):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        sshd.describe(user, "timeout = 1\n", port=silent.getsockname()[1])
        assert refusal(user).reason == "cannot reach far: no answer within 1 s"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"key": "stranger"}, "it refused the login"),
        ({"known": "changed"}, "its host key is unknown or has changed"),
        ({"known": "absent"}, "its host key is unknown or has changed"),
    ],
)
def test_keys_are_checked_and_nothing_prompts(user, sshd, settings, cause):
    sshd.describe(user, **settings)
    assert cause in refusal(user).reason
    assert not (sshd.folder / "absent").exists()


def test_a_missing_compiler(user, sshd):
    sshd.describe(user, 'compiler = "no-such-cc"\n')
    row = refusal(user)
    assert row.status == "unavailable"
    assert "far has no compiler no-such-cc; install gcc" in row.reason


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["cut", "silent"])
def test_a_connection_lost_midway_keeps_finished_rows(user, sshd, monkeypatch, how):
    sshd.describe(user)
    end_round = Contestant.end_round

    def lose(contestant, number):
        if contestant.task.target.remote and number == 3:
            monkeypatch.undo()
            connect(contestant.task.target).relay._session.timeout = 1
            own_ssh().send_signal(how)
        end_round(contestant, number)

    monkeypatch.setattr(Contestant, "end_round", lose)
    asked = {"targets": ["host", "far"], "operations": ("sign",), "samples": 12}
    run = user.bench("toy", **asked)
    lost = only(run.rows, target="far")
    assert lost.status == "failed"
    assert "the connection to far was lost" in lost.reason
    assert_no_names(run)
    kept = only(run.rows, target="host", metric="time")

    hang_up()
    again = user.bench("toy", **asked)
    assert {row.status for row in again.rows} == {"ok"}
    assert only(again.rows, target="host", metric="time") == kept


def test_a_check_blames_the_lost_connection_once_and_not_the_scheme(user, sshd):
    sshd.describe(user)

    def lose(check):
        if check == "sizes":
            own_ssh().kill()

    options = Options(only=("round-trip", "sizes", "replay"))
    results = check_scheme(user.workspace, "toy", "far", options, lose)
    assert [one.status for one in results] == ["passed", "passed", "failed", "skipped"]
    assert results[2].message == "the connection to far was lost"


def test_nothing_is_left_there_after_a_kill(user, sshd):
    sshd.describe(user)
    command = [sys.executable, "-c", HOLDER, user.root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as holder:
        number, scratch = holder.stdout.readline().strip().split(" ", 1)
        grandchild = psutil.Process(int(number))
        holder.kill()
    assert all_end([grandchild])
    assert eventually(lambda: not (sshd.home / scratch).exists())
    with locked(sshd.lock):
        pass


def test_the_far_side_gives_up_a_silent_client_but_not_an_idle_one(user, sshd):
    sshd.describe(user, "timeout = 5\n")
    relay = connect(find_target(user.workspace, "far")).relay
    child = relay.start("echo $$; exec sleep 600")
    time.sleep(11)
    process = psutil.Process(int(relay.talk(child, bytearray(), 1)))
    assert not has_ended(process)
    ssh = own_ssh()
    ssh.suspend()
    assert all_end([process])
