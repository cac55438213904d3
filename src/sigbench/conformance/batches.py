"""Checks that verifying a batch gives what verifying its members one by one does."""

from collections.abc import Iterable

from sigbench.conformance import instruments, questions
from sigbench.conformance.group_changes import ChangedGroup, GroupChanges
from sigbench.conformance.groups import (
    LARGE,
    GroupSigner,
    GroupVerifier,
    Shape,
    coverage,
    group_signer,
)
from sigbench.conformance.records import Fault, Noted
from sigbench.conformance.trial import Trial
from sigbench.link.many import Group, Member, decide, hold_keys

OPERATION = "verify-batch"
LEAST_RANDOM_BYTES = 8
BAD_MEMBER = (
    "a member that sb_verify rejects",
    "test every member as sb_verify does: its length, its encoding, its key and its whole message",
)
CANCELLING = (
    "errors that cancel out",
    "weight each member by a coefficient of its own, of 128 bits from sb_random_bytes",
)
UNDRAWN = (
    "so it is sound only if it verifies members one by one, or hashes all of them into its "
    "coefficients"
)


def check_batches(trial: Trial) -> str | Noted:
    shapes, count = [], 0
    with group_signer(trial, OPERATION, LARGE) as signer, signer.verifier() as verifier:
        for shape, thorough in signer.rounds():
            shapes.append(shape)
            count += _try_group(verifier, shape, GroupChanges(signer, signer.sign(shape), thorough))
        largest = max(shapes)
        drawn = _bytes_drawn(signer, largest)
    summary = f"agrees with sb_verify on {count:,} changes to {coverage(shapes)}"
    if drawn < LEAST_RANDOM_BYTES and largest.size > 1:
        return Noted(f"{summary}; it draws {drawn} random bytes for {largest.size:,}, {UNDRAWN}")
    return summary


def _try_group(verifier: GroupVerifier, shape: Shape, changes: GroupChanges) -> int:
    trial, genuine = verifier.signer.trial, Group(changes.members)
    verifier.expect_valid(OPERATION, genuine)
    kinds: dict[tuple[str, str], Iterable[ChangedGroup]] = {
        BAD_MEMBER: [*changes.of_members(), *changes.of_signatures()],
        CANCELLING: changes.cancelling(),
    }
    count = 0
    for (what, fix), groups in kinds.items():
        for change in groups:
            if trial.variant.sizes.verifier_state and _is_reordered(changes.members, change):
                continue  # The ABI promises such a verifier its members in order.
            trial.case = f"{change.what}, in {shape}"
            _compare(verifier, changes.members, Group(change.members), what, fix)
            count += 1
    trial.case = f"{shape}, again after the changed ones"
    verifier.expect_valid(OPERATION, genuine)
    return count


def _is_reordered(genuine: list[Member], change: ChangedGroup) -> bool:
    return sorted(change.members) == sorted(genuine)


def _compare(
    verifier: GroupVerifier, genuine: list[Member], group: Group, what: str, fix: str
) -> None:
    """Genuine members are often valid in any number and order, and sb_verify says whether."""
    accepted = verifier.decide(OPERATION, group).accepted
    if not (accepted or set(group.members) <= set(genuine)):
        return
    if verifier.decide("verify-each", group).accepted:
        verifier.expect_valid(OPERATION, group)
    elif accepted:
        raise Fault(f"sb_verify_batch accepts {what}", fix)


def _bytes_drawn(signer: GroupSigner, shape: Shape) -> int:
    """With what loading the keys draws."""
    trial, members = signer.trial, signer.sign(shape)
    draws = []

    def draw(asked: bytes) -> bytes:
        draws.append(int.from_bytes(asked, "little"))
        return trial.random.randbytes(draws[-1])

    with (
        trial.worker(instruments.DRAWS) as worker,
        questions.answering(worker, questions.DRAW, draw),
    ):
        hold_keys(worker, signer.keys[: shape.keys])
        decide(worker, OPERATION, Group(members))
    return sum(draws)
