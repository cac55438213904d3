"""Groups of signatures for the checks of aggregates and batches, and the workers that take them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from sigbench.conformance.instruments import PLAIN, Instrument
from sigbench.conformance.records import Fault
from sigbench.conformance.trial import REFUSALS, Trial
from sigbench.link.many import Group, GroupDecision, Member, aggregate, decide, hold_keys
from sigbench.link.protocol import Reply
from sigbench.link.signer import PluginError
from sigbench.link.worker import Worker
from sigbench.measure.members import MemberKey, make_keys, sign_groups
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES
from sigbench.plugins.variant import Variant

# It has a first, a middle and a last place.
SMALL = 3
# Past the sizes at which most code changes its algorithm or starts another chunk.
LARGE = 67
LARGEST = 259
FURTHER_SIZES = (7, 16, 17, 33, 64, 128, LARGEST, 4, 5, 8, 9, 32)
# Each is used once in a group, since some schemes refuse two equal messages.
SHORT_LENGTHS = (0, 1)
LONG_LENGTHS = (200, DEFAULT_MESSAGE_BYTES, 65, 1000)
QUICK_KEY_SECONDS = 0.1
# By the operation that verifies: its function, and its check.
FUNCTIONS = {"verify-aggregate": "sb_verify_aggregate", "verify-batch": "sb_verify_batch"}
OWNERS = {"verify-aggregate": "aggregates", "verify-batch": "batches"}


class Shape(NamedTuple):
    size: int
    keys: int  # they take turns
    one_message: bool = False  # for which a verifier may have a short cut

    def __str__(self) -> str:
        keys = f"{self.keys:,} keys" if self.keys > 1 else "one key"
        return f"a group of {self.size:,} under {keys}" + " with one message" * self.one_message


def verifying_operations(variant: Variant) -> list[str]:
    return [name for name in FUNCTIONS if name in variant.many_operations]


@dataclass(frozen=True)
class GroupSigner:
    trial: Trial
    worker: Worker
    keys: list[MemberKey]  # the last signs nothing
    lengths: list[int]  # of messages that the scheme takes
    mixes_keys: bool

    @property
    def stranger(self) -> int:
        return len(self.keys) - 1

    def shape(self, size: int, keys: int = SMALL) -> Shape:
        """The nearest that the manifest and a key's capacity allow."""
        keys = min(keys, size, self.stranger)
        return Shape(min(size, keys * (self.trial.variant.capacity or size)), keys)

    def shapes(self, *sizes: int) -> list[Shape]:
        """Under one key, and under as many as there are."""
        return list(dict.fromkeys(self.shape(size, keys) for size in sizes for keys in (1, size)))

    def sign(self, shape: Shape) -> list[Member]:
        chooser = self.trial.random
        short = [length for length in self.lengths if length in SHORT_LENGTHS]
        long = [length for length in self.lengths if length not in short]
        lengths = [long[0], *short, *islice(cycle(long), 1, shape.size)][: shape.size]
        chooser.shuffle(lengths)
        self.trial.case = str(shape)
        messages = [chooser.randbytes(length) for length in lengths]
        if shape.one_message:
            messages = [max(messages, key=len)] * shape.size
        return sign_groups(self.worker, self.keys[: shape.keys], [messages])[0]

    def rounds(self) -> Iterator[tuple[Shape, bool]]:
        """The groups that a check tries, each with whether to try every case at every place."""
        small = self.shapes(1, 2, SMALL)
        for shape in [*small, *[Shape(SMALL, SMALL, one_message=True)] * self.mixes_keys]:
            started = time.monotonic()
            yield shape, True
        if not self._affords_large(time.monotonic() - started):
            return
        large = [shape for shape in self.shapes(LARGE) if shape not in small]
        yield from ((shape, False) for shape in large)
        others = dict.fromkeys(map(self.shape, FURTHER_SIZES, cycle((SMALL, 1, LARGE))))
        further = [(shape, False) for shape in others if shape not in small + large]
        further += [(shape, True) for shape in large]
        yield from self.trial.ration(further, "further groups", least=1)

    def telling_shapes(self, *larger: int) -> Iterator[Shape]:
        """For a check that has other work too."""
        for shape in (small := dict.fromkeys(map(self.shape, (1, SMALL)))):
            started = time.monotonic()
            yield shape
        if self._affords_large(time.monotonic() - started):
            large = dict.fromkeys(map(self.shape, (LARGE, *larger)))
            yield from (shape for shape in large if shape not in small)

    def _affords_large(self, small_seconds: float) -> bool:
        """A large group gets at most a third of a small one's cases."""
        return self.trial.affords(f"groups of {LARGE}", small_seconds * LARGE / SMALL / 3)

    @contextmanager
    def verifier(
        self, instrument: Instrument = PLAIN, variant: Variant | None = None
    ) -> Iterator["GroupVerifier"]:
        """It has a process of its own, which holds every public key."""
        with self.trial.worker(instrument, variant) as worker:
            worker.seed(self.trial.setup.seed.encode())
            worker.set_context(self.worker.context)
            hold_keys(worker, self.keys)
            yield GroupVerifier(self, worker)


@contextmanager
def group_signer(
    trial: Trial, operation: str, most_keys: int = SMALL, variant: Variant | None = None
) -> Iterator[GroupSigner]:
    """With several keys only if the operation takes them."""
    variant = variant or trial.variant
    mixes_keys = variant.many_operations[operation]
    keys = _affordable_keys(trial, most_keys) if mixes_keys else 1
    slices = min(LARGEST, variant.capacity)
    folder = trial.setup.new_file()
    folder.mkdir()
    with trial.worker(variant=variant) as worker:
        trial.case = ""
        worker.seed(f"members {trial.setup.seed}".encode())
        made = make_keys(worker, folder, keys + 1, (keys + 1) * slices)
        lengths = [n for n in (*SHORT_LENGTHS, *LONG_LENGTHS) if _takes(worker, made[0], n)]
        yield GroupSigner(trial, worker, made, lengths, mixes_keys)


def _affordable_keys(trial: Trial, most: int) -> int:
    if trial.variant.sizes.public_slice:
        return min(most, SMALL)
    if most > SMALL and trial.key().seconds > QUICK_KEY_SECONDS and not trial.setup.full:
        trial.omit(f"groups under more than {SMALL} keys")
        return SMALL
    return most


def _takes(worker: Worker, key: MemberKey, length: int) -> bool:
    try:
        sign_groups(worker, [key], [[bytes(length)]])
    except PluginError as error:
        if error.status not in REFUSALS or length == DEFAULT_MESSAGE_BYTES:
            raise
        return False
    return True


@dataclass(frozen=True)
class GroupVerifier:
    signer: GroupSigner
    worker: Worker

    def aggregate(self, members: Sequence[Member]) -> bytes | None:
        """None if it refuses them. It always gets the same randomness."""
        self.worker.seed(self.signer.trial.setup.seed.encode())
        try:
            return aggregate(self.worker, members)
        except PluginError as error:
            if error.status not in REFUSALS:
                raise
            return None

    def genuine(self, operation: str, members: Sequence[Member]) -> Group:
        """What that operation gets for these signatures."""
        if operation != "verify-aggregate":
            return Group(members)
        if (made := self.aggregate(members)) is None:
            fix = "take any number of members from 1, with messages of any length"
            raise Fault("sb_aggregate refuses genuine signatures", fix, OWNERS[operation])
        return Group(members, made)

    def decide(self, operation: str, group: Group) -> GroupDecision:
        try:
            decision = decide(self.worker, operation, group)
        except PluginError as error:
            if error.status not in REFUSALS:
                raise
            decision = GroupDecision(False, error.answer.all(Reply.VERIFIER_STATE))
        before = [key.verifier_state for _, key in self.signer.keys if key.verifier_state]
        if operation in FUNCTIONS and not decision.accepted and decision.verifier_states != before:
            cause = f"{FUNCTIONS[operation]} rejects a group, but changes a verifier's state"
            fix = "work on copies of the states, and store them once all members are accepted"
            raise Fault(cause, fix, OWNERS[operation])
        return decision

    def expect_valid(self, operation: str, group: Group) -> None:
        """It must also leave each verifier's state as sb_verify would."""
        each = self.decide("verify-each", Group(group.members))
        if not each.accepted:
            fix = "make sb_sign and sb_verify agree at every index, for messages of any length"
            raise Fault("sb_verify rejects the signer's own signature", fix, "round-trip")
        function, decision = FUNCTIONS[operation], self.decide(operation, group)
        if not decision.accepted:
            fix = "take any number of members from 1, each with its own key and length of message"
            raise Fault(f"{function} rejects a genuine group", fix, OWNERS[operation])
        if decision != each:
            cause = f"{function} leaves a verifier's state otherwise than sb_verify does"
            raise Fault(cause, "update it for each member in turn", OWNERS[operation])


def coverage(shapes: Sequence[Shape]) -> str:
    keys = max(shape.keys for shape in shapes)
    under = f"1 to {keys:,} keys" if keys > 1 else "one key"
    return f"groups of 1 to {max(shape.size for shape in shapes):,} under {under}"
