"""Well-framed commands that come out of turn or out of range, and that a worker must refuse."""

import struct

import pytest

from sigbench.errors import Failure
from sigbench.link.many import Member
from sigbench.link.protocol import Command
from sigbench.link.signer import PluginError
from sigbench.link.worker import PLAN, signed_payload
from tests.fuzz.targets import many_payload
from tests.support.plugins import open_plugin

SLICED = "hors:K=4"
NOTHING = signed_payload(b"", b"")


MEMBER = Member(0, bytes(20), b"message")
BATCH = many_payload("verify-batch", [MEMBER])


def signing_plan(recover=False):
    return PLAN.pack(3, 1, 1, 0, 1, recover, b"", 1)


def assert_refused(worker, command, payload):
    with pytest.raises(Failure, match="damaged or unexpected command"):
        worker.call("trying", command, payload)
    worker.seed(b"it still answers")


@pytest.mark.parametrize(
    ("spec", "command", "payload"),
    [
        (SLICED, Command.SLICES, struct.pack("<QQ", 0, 1)),
        (SLICED, Command.TIME_KEYS, struct.pack("<3I", 3, 1, False)),
        (SLICED, Command.TIME_SIGNING, signing_plan()),
        (SLICED, Command.UPDATE_KEY, b""),
        ("toy-many", Command.UPDATE_KEY, b"more"),
        ("toy-many", Command.KEEP_VERIFIER, bytes(4)),
        ("toy-many", Command.TIME_MANY, BATCH),
        (SLICED, Command.VERIFY, struct.pack("<I", 2**32 - 1)),
        ("toy-elements@pieces", Command.RUN_PARTS, signed_payload(bytes(18), b"")),
        ("toy-elements@slow", Command.ENROL, bytes(8) + b"short"),
    ],
)
def test_without_a_key(spec, command, payload):
    with open_plugin(spec, "sanitized") as plugin:
        station = bytes(8 + plugin.variant.sizes.state + plugin.variant.sizes.verifier_state)
        plugin.worker.call("sending a station", Command.STATION, station)
        assert_refused(plugin.worker, command, payload)


@pytest.mark.parametrize(
    ("command", "payload"),
    [
        (Command.RECOVER, NOTHING),
        (Command.TIME_SIGNING, signing_plan(recover=True)),
        (Command.TIME_VERIFYING, signing_plan()),
        (Command.TIME_VERIFYING, signing_plan() + struct.pack("<I", 2**32 - 1)),
        (Command.TIME_VERIFYING, signing_plan() + struct.pack("<I", 2) + b"1"),
        (Command.TIME_VERIFYING, signing_plan() + bytes(5)),
        (Command.KEYGEN, b""),
        (Command.SLICES, struct.pack("<QQ", 0, 1)),
    ],
)
def test_with_a_read_only_key_that_recovers_nothing(command, payload):
    with open_plugin(SLICED, "sanitized") as plugin:
        plugin.keygen()
        plugin.worker.call("sending a station", Command.STATION, bytes(12))
        assert_refused(plugin.worker, command, payload)


@pytest.mark.parametrize(("first", "count"), [(4, 1), (0, 5), (2**63, 1), (1, 2**64 - 1)])
def test_slices_past_the_key(tmp_path, first, count):
    with open_plugin(SLICED, "sanitized") as plugin:
        plugin.worker.keygen(tmp_path / "key")
        assert_refused(plugin.worker, Command.SLICES, struct.pack("<QQ", first, count))


@pytest.mark.parametrize("offset", [1, 2**20, 2**64 - 1])
def test_a_public_key_that_ends_past_its_file(tmp_path, offset):
    with open_plugin(SLICED, "sanitized") as plugin:
        plugin.worker.keygen(tmp_path / "key")
        payload = struct.pack("<QB", offset, False) + bytes(tmp_path / "key")
        assert_refused(plugin.worker, Command.PUBLIC_KEY, payload)


def test_a_timing_of_a_verifier_that_needs_elements():
    with open_plugin("toy-elements@slow", "sanitized") as plugin:
        plugin.keygen()
        plugin.worker.call("sending a station", Command.STATION, bytes(12))
        assert_refused(plugin.worker, Command.TIME_SIGNING, signing_plan())
        assert_refused(plugin.worker, Command.TIME_KEYS, struct.pack("<3I", 3, 1, True))


def test_a_refused_station_is_not_kept():
    with open_plugin(SLICED, "sanitized") as plugin:
        plugin.keygen()
        assert_refused(plugin.worker, Command.STATION, bytes(11))
        assert_refused(plugin.worker, Command.TIME_SIGNING, signing_plan())


def test_groups_that_are_out_of_range():
    with open_plugin("toy-many", "sanitized") as plugin:
        plugin.keygen()
        worker = plugin.worker
        worker.call("keeping", Command.KEEP_VERIFIER, bytes(4))
        for number in (struct.pack("<I", 2), struct.pack("<I", 2**32 - 1), bytes(3), bytes(5)):
            assert_refused(worker, Command.KEEP_VERIFIER, number)
        for payload in (
            many_payload("verify-batch", [MEMBER._replace(key=1)]),
            many_payload("verify-batch", []),
            many_payload("sign", [MEMBER]),
            many_payload("aggregate", [MEMBER], room=2**32 - 1),
            *(many_payload("verify-batch", [MEMBER], calls=calls) for calls in (0, 2, 2**32 - 1)),
            *(many_payload("verify-batch", [MEMBER], batch=batch) for batch in (0, 2)),
            BATCH[:20] + b"\xff" * 4 + BATCH[24:],
            BATCH + b"!",
            *(BATCH[:length] for length in range(len(BATCH))),
        ):
            assert_refused(worker, Command.TIME_MANY, payload)
        with pytest.raises(PluginError, match="verify-batch"):
            worker.call("trying", Command.TIME_MANY, BATCH)


@pytest.mark.parametrize("operation", ["aggregate", "verify-aggregate", "verify-batch"])
def test_an_operation_on_groups_that_the_scheme_lacks(operation):
    with open_plugin(SLICED, "sanitized") as plugin:
        plugin.keygen()
        plugin.worker.call("keeping", Command.KEEP_VERIFIER, bytes(4))
        assert_refused(plugin.worker, Command.TIME_MANY, many_payload(operation, [MEMBER]))
