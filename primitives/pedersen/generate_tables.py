"""Derives the second generator H from a hash, and writes its tables into the given folder."""

import hashlib
import math
import sys
from itertools import accumulate, count
from pathlib import Path

from primitives.fourq.curve import COFACTOR, Element, Point, lift
from primitives.fourq.generate_constants import (
    WINDOW_BITS,
    entries,
    entry_tables,
    window_tables,
    windows,
)
from primitives.tables.source import write_constants

LABEL = b"sigbench Pedersen generator"
WINDOWS = math.ceil(128 / WINDOW_BITS)


def decode(encoded: bytes) -> Point | None:
    y = Element(*(int.from_bytes(half, "little") % 2**127 for half in (encoded[:16], encoded[16:])))
    found = lift(y)
    candidates = (found, -found) if found else ()
    return next((point for point in candidates if point.encode() == encoded), None)


def second_generator() -> Point:
    """The cofactor times the first digest that is the encoding of a point."""
    digests = (hashlib.blake2s(LABEL + n.to_bytes(4, "little")).digest() for n in count())
    return COFACTOR * next(filter(None, map(decode, digests)))


def main(folder: Path) -> None:
    tables = windows(WINDOWS).tables(second_generator())
    # A table's last entry has every tooth positive, so these sums make up for the signed reading.
    offsets = list(accumulate(table[-1] for table in tables))
    preamble = [
        '#include "primitives/fourq/fourq.h"',
        f"#define SB_PEDERSEN_WINDOW_BITS {WINDOW_BITS}",
        f"#define SB_PEDERSEN_WINDOWS {WINDOWS}",
    ]
    host = {
        **entry_tables("sb_pedersen_entries", tables),
        **window_tables("sb_pedersen_windows", tables),
        f"sb_fourq_entry sb_pedersen_offsets[{WINDOWS}]": entries(offsets),
    }
    write_constants(folder / "pedersen_tables", preamble, host)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
