import pytest

import sigbench
from sigbench.errors import InputError
from sigbench.link.many import Group, aggregate, decide, hold_keys
from sigbench.link.worker import SigningPlan, Station
from sigbench.measure.members import make_keys, sign_groups
from sigbench.operations import MANY_OPERATIONS
from tests.support.plugins import open_plugin
from tests.support.workspaces import only


@pytest.fixture
def bench(user):
    user.add_scheme("toy-many")

    def rows(schemes="toy-many", **options):
        frame = sigbench.bench(schemes, samples=2, workspace=user.root, **options)
        return list(frame.itertuples())

    return rows


def test_time_and_bytes_are_given_for_each_number_of_signatures(user):
    user.add_scheme("toy-many")
    rows = user.json(
        "bench", "toy-many", "--signatures=1", "--signatures=20", "--samples=2", "--json"
    )
    assert {row["status"] for row in rows} == {"ok"}
    sizes = {
        (row["operation"], row["signatures"]): row["mean"]
        for row in rows
        if row["metric"] == "signature"
    }
    assert sizes == {
        ("sign", 1): 20,
        **{(name, 1): 20 for name in MANY_OPERATIONS},
        ("aggregate", 20): 96,
        ("verify-aggregate", 20): 96,
        ("verify-batch", 20): 400,
        ("verify-each", 20): 400,
    }
    for metric in ("time", "stack"):
        timed = {
            row["operation"] for row in rows if (row["metric"], row["signatures"]) == (metric, 20)
        }
        assert timed == set(MANY_OPERATIONS)


def test_many_signatures_are_measured_only_when_asked_for(bench):
    assert {row.operation for row in bench()} == {"keygen", "sign", "update-key", "verify"}
    assert {row.signatures for row in bench(operations="aggregate")} == {64}


def test_a_signer_says_that_its_update_is_timed_apart(bench):
    rows = bench(operations=("sign", "update-key"))
    assert "update-key" in only(rows, operation="sign", metric="time").note
    assert only(rows, operation="update-key", metric="time").n == 2


def test_an_update_is_counted_apart(user):
    user.add_scheme("toy-many")
    options = ("--operation=sign", "--operation=update-key", "--message-bytes=100", "--samples=1")
    rows = user.json("bench", "toy-many", *options, "--count", "--json")
    hashes = {row["operation"]: row["mean"] for row in rows if row["metric"] == "count:hash"}
    assert hashes == {"sign": 2, "update-key": 1}


def test_a_batch_of_one_key_is_not_given_several(bench):
    rows = bench(operations=MANY_OPERATIONS, signatures=5, keys=9)
    assert {row.keys for row in rows} == {5}
    assert only(rows, operation="aggregate", metric="stack").mean > 0
    refused = only(rows, status="unavailable")
    assert (refused.operation, refused.reason) == (
        "verify-batch",
        "it takes the signatures of one key only",
    )


def test_a_key_signs_no_more_members_than_its_capacity(bench):
    [row] = bench("toy-many:K=4", operations="aggregate", signatures=9, keys=2)
    assert (row.status, row.reason) == ("unavailable", "a key makes only 4 signatures")


def test_a_chip_says_that_it_has_none_of_these(bench):
    [row] = bench(targets="avr-sim", operations="verify-batch")
    assert (row.status, "hosts only" in row.reason) == ("unavailable", True)


@pytest.mark.parametrize(
    ("fault", "operation", "reason"),
    [
        ("stops-early", "verify-batch", "verify-batch: it accepts a changed message among 3"),
        ("ignores-aggregate", "aggregate", "verify-aggregate: it accepts a changed message"),
        ("overruns", "aggregate", "aggregate: it wrote past the end of the signature buffer"),
        ("stays", "update-key", "update-key: the signer's index did not advance"),
    ],
)
def test_a_wrong_plugin_gets_no_figure(bench, fault, operation, reason):
    [row] = bench(f"toy-many:{fault}", operations=operation, signatures=3)
    assert row.status == "failed"
    assert reason in row.reason


@pytest.mark.parametrize("scheme", ["semecs:K=64", "esem", "toy-offline", "toy-chain"])
def test_any_scheme_is_verified_one_by_one(bench, user, scheme):
    if scheme.startswith("toy"):
        user.add_scheme(scheme)
    rows = bench(scheme, operations="verify-each", signatures=40, keys=2)
    assert only(rows, metric="time").status == "ok"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"signatures": 0}, "from 1 to 65,536 signatures"),
        ({"signatures": 2**16 + 1}, "from 1 to 65,536 signatures"),
        ({"signatures": 8192, "keys": 8192}, "1 to 4,096 keys"),
        ({"signatures": 4096, "message_bytes": 2**20}, "more than 268,435,456 bytes"),
        ({"keys": 2}, "--keys goes with --signatures"),
    ],
)
def test_too_much_is_refused(bench, options, cause):
    with pytest.raises(InputError, match=cause):
        bench(**options)


def test_a_plugin_keeps_an_operation_of_its_own_that_has_such_a_name(user):
    folder = user.add_scheme("toy-offline")
    for path in folder.iterdir():
        text = path.read_text().replace('"expand"', '"aggregate"')
        path.write_text(text.replace("OPERATION_EXPAND", "OPERATION_AGGREGATE"))
    run = user.bench("toy-offline", operations=("aggregate",))
    assert only(run.rows, metric="time").signatures == 1


def test_the_worker_aggregates_under_several_keys(tmp_path):
    with open_plugin("toy-many", "sanitized") as plugin:
        worker = plugin.worker
        keys = make_keys(worker, tmp_path, 3, 7)
        [members] = sign_groups(worker, keys, [[bytes(length) for length in range(7)]])
        hold_keys(worker, keys)
        made = aggregate(worker, members)
        assert decide(worker, "verify-aggregate", Group(members, made)).accepted
        assert not decide(worker, "verify-aggregate", Group(members[::-1], made)).accepted
        assert aggregate(worker, [members[0]._replace(signature=b"")]) is None


def test_calls_that_are_timed_together_each_have_a_key_to_update():
    with open_plugin("toy-many", "sanitized") as plugin:
        worker = plugin.worker
        worker.add_station(Station(0, plugin.keygen().state, b""))
        plan = SigningPlan(5, 12, batch=4, run=2, abreast=4)
        samples, signatures = worker.time_signing(plan)
        timed = [(one.operation, one.key_index) for one in samples if one.calls == 4][:6]
        assert timed == [(name, index) for index in (0, 1, 0) for name in ("sign", "update-key")]
        assert worker.time_verifying(plan, signatures)
