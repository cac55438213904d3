"""Writes the table and the macros that comb.h reads."""

from collections.abc import Callable
from pathlib import Path

from primitives.avr_assembly import listing
from primitives.avr_assembly.small import SMALL
from primitives.tables.comb import Comb, P
from primitives.tables.source import braces

# The same for every curve, so that their cycles can be compared.
TABLE_BUDGET = (3 if SMALL else 32) * 1024


def write_comb(stem: Path, comb: Comb, generator: P, encode: Callable[[P], bytes]) -> None:
    """Writes the table sb_STEM to STEM.S, and the comb's shape to STEM.h."""
    name = f"sb_{stem.name}"
    data = b"".join(map(encode, comb.points(generator)))
    if len(data) > TABLE_BUDGET or comb.bits < comb.order.bit_length():
        raise ValueError(f"{name}: the comb is over budget, or too short for the order")
    stem.with_suffix(".S").write_text(listing.table(name, data))
    stem.with_suffix(".h").write_text(
        f"extern const uint8_t {name}[];\n"
        f"#define COMB_TABLE {name}\n"
        f"#define COMB_COUNT {len(comb.teeth)}\n"
        f"#define COMB_SPACING {comb.spacing}\n"
        f"#define COMB_SCALAR_BYTES {(comb.bits + 7) // 8}\n"
        f"#define COMB_TEETH {braces(comb.teeth)}\n"
        f"#define COMB_OFFSET {braces(comb.offset)}\n"
    )
