"""Writes edwards25519's fixed-base table: 35 additions and 8 doublings for each scalar."""

import sys
from pathlib import Path

from primitives.avr_assembly.small import SMALL
from primitives.avr_comb.comb import Comb
from primitives.edwards25519.curve import GENERATOR, ORDER, D, P, Point

NAME = "sb_edwards25519_comb"
# 30 KiB. The order has one bit more than four combs of seven teeth would cover.
COMB = Comb(teeth=(7, 7, 7, 8), spacing=9, order=ORDER)
if SMALL:
    # 3 KiB: 51 additions and 25 doublings.
    COMB = Comb(teeth=(5, 5), spacing=26, order=ORDER)
HALF = pow(2, -1, P)


def encode(point: Point) -> bytes:
    parts = ((point.y + point.x) * HALF, (point.y - point.x) * HALF, D * point.x * point.y)
    return b"".join((part % P).to_bytes(32, "little") for part in parts)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "edwards25519_comb.S").write_text(COMB.table(NAME, GENERATOR, encode))
    (folder / "edwards25519_comb.h").write_text(COMB.header(NAME))
