"""The points of a signed comb (Hamburg, "Fast and compact elliptic-curve cryptography").

A recoded scalar's bit i stands for +2^i H if it is set and for -2^i H if not, where H = G / 2. Bit
`tooth * spacing + step` belongs to that tooth, and each comb looks up its teeth in one table.
"""

from dataclasses import dataclass
from typing import Protocol, Self, TypeVar


class Point(Protocol):
    def __add__(self, other: Self) -> Self: ...
    def __neg__(self) -> Self: ...
    def __rmul__(self, scalar: int) -> Self: ...


P = TypeVar("P", bound=Point)


@dataclass(frozen=True)
class Comb:
    teeth: tuple[int, ...]
    spacing: int
    order: int

    @property
    def bits(self) -> int:
        return sum(self.teeth) * self.spacing

    @property
    def offset(self) -> bytes:
        """What to add to a scalar, modulo the order, to recode it."""
        offset = ((1 << self.bits) - 1) * pow(2, -1, self.order) % self.order
        return offset.to_bytes(32, "little")

    def tables(self, generator: P) -> list[list[P]]:
        """For each comb, the sums whose last tooth is positive, indexed by the other teeth."""
        powers = spaced_powers(pow(2, -1, self.order) * generator, self.spacing, sum(self.teeth))
        tables = []
        for count in self.teeth:
            teeth, powers = powers[:count], powers[count:]
            sums = [teeth.pop()]
            for tooth in teeth:
                sums = [point + signed for signed in (-tooth, tooth) for point in sums]
            tables.append(sums)
        return tables

    def points(self, generator: P) -> list[P]:
        """The tables, one after another."""
        return [point for table in self.tables(generator) for point in table]


def spaced_powers(first: P, bits: int, count: int) -> list[P]:
    powers = [first]
    while len(powers) < count:
        powers.append(2**bits * powers[-1])
    return powers
