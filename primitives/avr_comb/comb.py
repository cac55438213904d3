"""Tables for the signed comb of comb.h (Hamburg, "Fast and compact elliptic-curve cryptography").

A recoded scalar's bit i stands for +2^i H if it is set and for -2^i H if not, where H = G / 2. Bit
`tooth * spacing + step` belongs to that tooth, and each comb looks up its teeth in one table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

from primitives.avr_assembly import listing
from primitives.avr_assembly.small import SMALL

# The same for every curve, so that their cycles can be compared.
TABLE_BUDGET = (3 if SMALL else 32) * 1024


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
    def offset(self) -> int:
        """What to add to a scalar, modulo the order, to recode it."""
        return ((1 << self.bits) - 1) * pow(2, -1, self.order) % self.order

    def points(self, generator: P) -> list[P]:
        """For each comb, the sums whose last tooth is positive, indexed by the other teeth."""
        powers = [pow(2, -1, self.order) * generator]
        while len(powers) < sum(self.teeth):
            powers.append(2**self.spacing * powers[-1])
        table = []
        for count in self.teeth:
            teeth, powers = powers[:count], powers[count:]
            sums = [teeth.pop()]
            for tooth in teeth:
                sums = [point + signed for signed in (-tooth, tooth) for point in sums]
            table += sums
        return table

    def table(self, name: str, generator: P, encode: Callable[[P], bytes]) -> str:
        """The assembly listing of the table."""
        data = b"".join(map(encode, self.points(generator)))
        if len(data) > TABLE_BUDGET or self.bits < self.order.bit_length():
            raise ValueError(f"{name}: the comb is over budget, or too short for the order")
        return listing.table(name, data)

    def header(self, name: str) -> str:
        """The C definitions of the comb's shape, and the declaration of its table."""
        offset = ", ".join(map(str, self.offset.to_bytes(32, "little")))
        teeth = ", ".join(map(str, self.teeth))
        return (
            f"extern const uint8_t {name}[];\n"
            f"#define COMB_TABLE {name}\n"
            f"#define COMB_COUNT {len(self.teeth)}\n"
            f"#define COMB_SPACING {self.spacing}\n"
            f"#define COMB_SCALAR_BYTES {(self.bits + 7) // 8}\n"
            f"#define COMB_TEETH {{{teeth}}}\n"
            f"#define COMB_OFFSET {{{offset}}}\n"
        )
