"""Checks that an aggregate holds for exactly its members."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sigbench.conformance.group_changes import ChangedGroup, GroupChanges
from sigbench.conformance.groups import LARGE, GroupVerifier, Shape, coverage, group_signer
from sigbench.conformance.records import Fault, Noted
from sigbench.conformance.trial import Trial
from sigbench.link.many import Group, Member

OPERATION = "verify-aggregate"
EVERY_MEMBER = "let each member's key and whole message count, and the number of members"


def check_aggregates(trial: Trial) -> str | Noted:
    with (
        group_signer(trial, OPERATION, LARGE) as signer,
        signer.verifier() as aggregator,
        signer.verifier() as verifier,
    ):
        tally = _AggregateTally(trial, aggregator, verifier)
        for shape, thorough in signer.rounds():
            tally.try_group(shape, GroupChanges(signer, signer.sign(shape), thorough))
    return tally.outcome()


def _claims(members: Sequence[Member]) -> list[tuple[int, bytes]]:
    """All that an aggregate's verifier sees of them."""
    return [(one.key, one.message) for one in members]


@dataclass
class _AggregateTally:
    trial: Trial
    aggregator: GroupVerifier
    verifier: GroupVerifier
    shapes: list[Shape] = field(default_factory=list)
    rejected: int = 0
    reordered: Counter[bool] = field(default_factory=Counter)  # by whether it was accepted
    unread: list[str] = field(default_factory=list)  # changes that left the aggregate as it was

    def try_group(self, shape: Shape, changes: GroupChanges) -> None:
        if shape.one_message and not self._takes(changes.members):
            return  # Some schemes are secure only for distinct messages.
        self.shapes.append(shape)
        genuine = self.aggregator.genuine(OPERATION, changes.members)
        self.verifier.expect_valid(OPERATION, genuine)
        for change in changes.of_members():
            self.trial.case = f"{change.what}, in {shape}"
            self._try_members(genuine, change.members)
        for other in changes.of_aggregate(genuine.aggregate or b""):
            self.trial.case = f"{other.what}, for {shape}"
            fix = (
                "test aggregate_bytes first, let every bit count, and refuse all encodings but one"
            )
            self._expect_rejected(Group(genuine.members, other.data), "a changed aggregate", fix)
        for change in [changes.changed_message(shape.size - 1), *changes.of_signatures()]:
            self.trial.case = f"{change.what}, in {shape}"
            self._try_signatures(genuine, change)
        self.trial.case = f"{shape}, again after the changed ones"
        self.verifier.expect_valid(OPERATION, genuine)

    def outcome(self) -> str | Noted:
        summary = f"{self.rejected:,} changes to {coverage(self.shapes)} rejected"
        if self.reordered:
            counts = f"{self.reordered[True]:,} of {self.reordered.total():,}"
            summary += f"; it promises no order, and accepts {counts} reordered groups"
        if self.unread:
            unread = "sb_aggregate leaves out part of a signature, so a bad one may go unnoticed"
            return Noted(f"{summary}; {unread} ({self.unread[0]})")
        return summary

    def _takes(self, members: list[Member]) -> bool:
        made = self.aggregator.aggregate(members)
        return made is not None and self.verifier.decide(OPERATION, Group(members, made)).accepted

    def _try_members(self, genuine: Group, members: list[Member]) -> None:
        """Under one key, exchanged messages are only another order."""
        group, signed = Group(members, genuine.aggregate), _claims(genuine.members)
        aggregation = self.trial.variant.manifest.aggregation
        if _claims(members) == signed:
            return
        if sorted(_claims(members)) != sorted(signed):
            self._expect_rejected(group, "other members than those that signed", EVERY_MEMBER)
        elif aggregation and aggregation.ordered:
            fix = "let each member's place count, or remove ordered = true from [aggregation]"
            self._expect_rejected(group, "its members in another order", fix)
        else:
            self.reordered[self.verifier.decide(OPERATION, group).accepted] += 1

    def _try_signatures(self, genuine: Group, change: ChangedGroup) -> None:
        """A scheme may drop what its verifier can work out, such as an index. The aggregate is
        then the genuine one, and no forgery."""
        group = Group(change.members, self.aggregator.aggregate(change.members))
        if group.aggregate is None:
            self.rejected += 1
        elif group.aggregate == genuine.aggregate and _claims(group.members) == _claims(
            genuine.members
        ):
            self.unread.append(self.trial.case)
        else:
            fix = "verify all that sb_aggregate takes from each signature"
            self._expect_rejected(group, "an aggregate of a bad signature", fix)

    def _expect_rejected(self, group: Group, what: str, fix: str) -> None:
        if self.verifier.decide(OPERATION, group).accepted:
            raise Fault(f"sb_verify_aggregate accepts {what}", fix)
        self.rejected += 1
