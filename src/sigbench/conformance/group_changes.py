"""The ways in which a group of signatures is changed. Whether one must be rejected is not said."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sigbench.conformance.forgeries import (
    TELLING_CHANGES,
    Change,
    altered_signatures,
    flipped,
    resized_signatures,
)
from sigbench.conformance.groups import GroupSigner
from sigbench.link.many import Member

MOST_FLIPS = 128
MOST_CUTS = 16
# How many stretches of two signatures are exchanged, one at a time.
FEW_STRETCHES, MOST_STRETCHES = 4, 32


@dataclass(frozen=True)
class ChangedGroup:
    what: str
    members: list[Member]


@dataclass(frozen=True)
class GroupChanges:
    """Without `thorough`, each kind of change is made at only one of the three places."""

    signer: GroupSigner
    members: list[Member]
    thorough: bool

    def of_members(self) -> Iterator[ChangedGroup]:
        """Their keys, messages, number and order."""
        for place in range(len(self.members)) if self.thorough else self._places:
            yield self.changed_message(place)
        yield from self._at_places(self._of_member)
        others = [one._replace(key=self.signer.stranger) for one in self.members]
        yield ChangedGroup("another key for all", others)
        if len(self.members) > 2:
            yield ChangedGroup("the members in reverse", self.members[::-1])

    def of_signatures(self) -> Iterator[ChangedGroup]:
        return self._at_places(self._of_signature)

    def of_aggregate(self, aggregate: bytes) -> Iterator[Change]:
        for make, most in ((altered_signatures, MOST_FLIPS), (resized_signatures, MOST_CUTS)):
            changes = make(aggregate, self.signer.trial.random, most, "an aggregate")
            yield from changes if self.thorough else changes[:TELLING_CHANGES]

    def cancelling(self) -> Iterator[ChangedGroup]:
        """Two wrong signatures with the right sum. One pair lies a power of two apart, where
        coefficients would repeat from chunk to chunk."""
        last = len(self.members) - 1
        pairs = [(0, 1), (0, 1 << last.bit_length() - 1), (last - 1, last)] if last else []
        for one, other in dict.fromkeys(pairs):
            first, second = self.members[one], self.members[other]
            for what, left, right in self._mixtures(first.signature, second.signature):
                changed = {
                    one: first._replace(signature=left),
                    other: second._replace(signature=right),
                }
                yield self._with(f"{what} between members {one + 1} and {other + 1}", changed)

    def changed_message(self, place: int) -> ChangedGroup:
        what = f"a changed message for member {place + 1}"
        return self._with(what, {place: self._unsigned(place)})

    @property
    def _places(self) -> list[int]:
        return sorted({0, len(self.members) // 2, len(self.members) - 1})

    def _at_places(self, make: Callable[[int], Iterator[ChangedGroup]]) -> Iterator[ChangedGroup]:
        step = len(self._places)
        first = self.signer.trial.random.randrange(step)
        for turn, place in enumerate(self._places):
            changes = list(make(place))
            yield from changes if self.thorough else changes[(first + turn) % step :: step]

    def _with(self, what: str, changed: dict[int, Member]) -> ChangedGroup:
        return ChangedGroup(what, [changed.get(at, one) for at, one in enumerate(self.members)])

    def _unsigned(self, place: int) -> Member:
        message = self.members[place].message
        changed = flipped(message, 8 * len(message) - 1) if message else b"\0"
        return self.members[place]._replace(message=changed)

    def _of_member(self, place: int) -> Iterator[ChangedGroup]:
        members, own, name = self.members, self.members[place], f"member {place + 1}"
        before, after, unsigned = members[:place], members[place + 1 :], self._unsigned(place)
        yield ChangedGroup(f"{name} repeated", [*before, own, own, *after])
        yield ChangedGroup(f"a member added after {name}", [*before, own, unsigned, *after])
        twice = [*before, own, unsigned, unsigned, *after]
        yield ChangedGroup(f"a member added twice after {name}", twice)
        longer = own._replace(message=own.message + b"\0")
        yield self._with(f"a zero after the message of {name}", {place: longer})
        if self.signer.mixes_keys:
            other = own._replace(key=self.signer.stranger)
            yield self._with(f"another key for {name}", {place: other})
        if len(members) > 1:
            yield ChangedGroup(f"{name} missing", [*before, *after])
            left = min(place, len(members) - 2)
            yield from self._of_neighbours(left, left + 1)

    def _of_neighbours(self, left: int, right: int) -> Iterator[ChangedGroup]:
        one, other = self.members[left], self.members[right]
        joined, cut = one.message + other.message, len(one.message) + (1 if other.message else -1)
        changes = {
            "the places of {} exchanged": (other, one),
            "the messages of {} exchanged": (
                one._replace(message=other.message),
                other._replace(message=one.message),
            ),
            "a byte moved between the messages of {}": (
                one._replace(message=joined[:cut]),
                other._replace(message=joined[cut:]),
            ),
        }
        if one.key != other.key:
            exchanged = one._replace(key=other.key), other._replace(key=one.key)
            changes["the keys of {} exchanged"] = exchanged
        for what, (first, second) in changes.items():
            names = f"members {left + 1} and {right + 1}"
            yield self._with(what.format(names), {left: first, right: second})

    def _of_signature(self, place: int) -> Iterator[ChangedGroup]:
        own, chooser = self.members[place], self.signer.trial.random
        changes = altered_signatures(own.signature, chooser, FEW_STRETCHES)
        ends, spread = changes[: TELLING_CHANGES - 2], changes[-FEW_STRETCHES:]
        for change in [*ends, *spread, *resized_signatures(own.signature, chooser, 0)[:3]]:
            changed = own._replace(signature=change.data)
            yield self._with(f"{change.what} for member {place + 1}", {place: changed})

    def _mixtures(self, one: bytes, other: bytes) -> Iterator[tuple[str, bytes, bytes]]:
        """Exchanged bytes keep the sum of two numbers, and exchanged parts that of two points."""
        yield "the signatures exchanged", other, one
        length = min(len(one), len(other))
        count = MOST_STRETCHES if self.thorough else FEW_STRETCHES
        starts = sorted({length * (2 * part + 1) // (2 * count) for part in range(count)})
        cuts = [length // 2, *(range(16, min(length, 256), 16) if self.thorough else ())]
        stretches = [edges for cut in cuts for edges in ((0, cut), (cut, length))]
        for start, end in dict.fromkeys([*stretches, *((at, at + 2) for at in starts)]):
            yield (
                f"bytes {start:,} to {end - 1:,} of the signatures exchanged",
                _patched(one, start, other[start:end]),
                _patched(other, start, one[start:end]),
            )
        # These cancel out under the coefficients 1 and 2.
        for start in starts:
            at = next((i for i in range(start, length) if one[i] < 254 and other[i] > 0), None)
            if at is not None:
                yield (
                    f"errors of 2 and -1 in byte {at:,} of the signatures, shared",
                    _patched(one, at, [one[at] + 2]),
                    _patched(other, at, [other[at] - 1]),
                )


def _patched(data: bytes, start: int, patch: Sequence[int]) -> bytes:
    return data[:start] + bytes(patch) + data[start + len(patch) :]
