"""Brings aggregates and batches into the checks that compare builds or watch memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sigbench.conformance.group_changes import GroupChanges
from sigbench.conformance.groups import (
    LARGEST,
    SMALL,
    GroupVerifier,
    Shape,
    group_signer,
    verifying_operations,
)
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.records import Fault
from sigbench.conformance.trial import Trial
from sigbench.link.many import Group
from sigbench.plugins.variant import Variant


@dataclass(frozen=True)
class GroupCall:
    case: str
    operation: str
    group: Group

    def run(self, verifier: GroupVerifier) -> object:
        verifier.signer.trial.case = self.case
        if self.operation == "aggregate":
            return verifier.aggregate(self.group.members)
        return verifier.decide(self.operation, self.group)


def group_calls(verifier: GroupVerifier, operation: str, shape: Shape) -> list[GroupCall]:
    """With good input, and with bad input of each kind. A large group gets few changed members."""
    signer = verifier.signer
    changes = GroupChanges(signer, signer.sign(shape), thorough=False)
    genuine = verifier.genuine(operation, changes.members)
    calls = [GroupCall(str(shape), operation, genuine)]
    last = changes.changed_message(shape.size - 1)
    for one in changes.of_members() if shape.size <= SMALL else [last]:
        group = Group(one.members, genuine.aggregate)
        calls.append(GroupCall(f"{one.what}, in {shape}", operation, group))
    reader = operation if genuine.aggregate is None else "aggregate"
    for one in changes.of_signatures():
        calls.append(GroupCall(f"{one.what}, in {shape}", reader, Group(one.members)))
    if genuine.aggregate is not None:
        calls.append(GroupCall(str(shape), reader, Group(genuine.members)))
        for other in changes.of_aggregate(genuine.aggregate) if shape.size <= SMALL else ():
            group = Group(genuine.members, other.data)
            calls.append(GroupCall(f"{other.what}, for {shape}", operation, group))
    return calls


def expect_same_with_groups(trial: Trial, instrument: Instrument, fault: Fault) -> None:
    """Whether a verdict is right is for other checks."""
    larger = [LARGEST] if instrument.sanitized or trial.setup.full else []
    for operation in verifying_operations(trial.variant):
        with (
            group_signer(trial, operation) as signer,
            signer.verifier() as plain,
            signer.verifier(instrument) as other,
        ):
            for shape in signer.telling_shapes(*larger):
                for call in group_calls(plain, operation, shape):
                    if call.run(other) != call.run(plain):
                        raise fault


@contextmanager
def repeatable_calls(
    trial: Trial, operation: str, instrument: Instrument
) -> Iterator[tuple[GroupVerifier, list[GroupCall]]]:
    with group_signer(trial, operation) as signer, signer.verifier(instrument) as verifier:
        shapes = signer.telling_shapes()
        yield verifier, [call for one in shapes for call in group_calls(verifier, operation, one)]


def expect_aggregates_accepted(trial: Trial, maker: Variant, other: Variant) -> None:
    operation = "verify-aggregate"
    if not all(operation in one.many_operations for one in (maker, other)):
        return
    with (
        group_signer(trial, operation, variant=maker) as signer,
        signer.verifier(variant=maker) as aggregator,
        signer.verifier(variant=other) as verifier,
    ):
        for shape in signer.telling_shapes():
            group = aggregator.genuine(operation, signer.sign(shape))
            if not verifier.decide(operation, group).accepted:
                cause = f"@{other.implementation_name} rejects @{maker.implementation_name}"
                fix = "all implementations must share the bytes of aggregates"
                raise Fault(f"{cause}'s aggregate", fix, "aggregates")
