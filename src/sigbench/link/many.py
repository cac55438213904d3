"""A worker's operations on many signatures at once; see harness/host/many.h."""

import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sigbench.link.protocol import Command, Reply, Status
from sigbench.link.signer import Answer, PluginError, Secrets
from sigbench.link.worker import Sample, Worker
from sigbench.operations import NUMBERED_OPERATIONS

MANY_PLAN = struct.Struct("<5I")


class Member(NamedTuple):
    key: int  # its place among those that `hold_keys` got
    signature: bytes
    message: bytes


@dataclass(frozen=True)
class Group:
    """What one call works on. With an aggregate, the members' own signatures are withheld."""

    members: Sequence[Member]
    aggregate: bytes | None = None

    @property
    def packed(self) -> bytes:
        whole = self.aggregate is None
        return _sized(self.aggregate or b"") + b"".join(
            struct.pack("<I", key) + _sized(signature if whole else b"") + _sized(message)
            for key, signature, message in self.members
        )


@dataclass(frozen=True)
class GroupDecision:
    accepted: bool
    verifier_states: list[bytes]  # by key; none where verifiers have no state


def hold_keys(worker: Worker, keys: Iterable[tuple[Path, Secrets]]) -> None:
    """Loads these public keys in place of any earlier ones, under the worker's context string."""
    for number, (public_key, secrets) in enumerate(keys):
        worker.open_verifier(public_key, secrets)
        worker.call("load-verifier", Command.KEEP_VERIFIER, struct.pack("<I", number))


def time_groups(
    worker: Worker, operation: str, groups: Sequence[Group], batch: int = 1
) -> tuple[list[Sample], list[bytes]]:
    """Groups of one size. For "aggregate" it also gives the aggregates."""
    answer = _call(worker, operation, groups, batch)
    made = len(groups) if operation == "aggregate" else 0
    return worker.samples(answer), answer.exactly(Reply.SIGNATURE, made)


def aggregate(worker: Worker, members: Sequence[Member]) -> bytes | None:
    """None if it refuses a member."""
    try:
        return time_groups(worker, "aggregate", [Group(members)])[1][0]
    except PluginError as error:
        if error.status == Status.INVALID:
            return None
        raise


def decide(worker: Worker, operation: str, group: Group) -> GroupDecision:
    """By one of the operations that verify."""
    try:
        return GroupDecision(True, _call(worker, operation, [group], 1).all(Reply.VERIFIER_STATE))
    except PluginError as error:
        if error.status == Status.INVALID:
            return GroupDecision(False, error.answer.all(Reply.VERIFIER_STATE))
        raise


def _call(worker: Worker, operation: str, groups: Sequence[Group], batch: int) -> Answer:
    members = len(groups[0].members)
    room = worker.variant.aggregate_bytes(members) if operation == "aggregate" else 0
    plan = MANY_PLAN.pack(NUMBERED_OPERATIONS.index(operation), len(groups), batch, members, room)
    payload = plan + b"".join(group.packed for group in groups)
    # The time limit is for one signature's call, and few take a thousandth of it.
    return worker.call(operation, Command.TIME_MANY, payload, 1 + members // 1000)


def _sized(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data
