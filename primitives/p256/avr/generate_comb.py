"""Writes P-256's fixed-base table: 31 additions and 7 doublings for each scalar."""

import sys
from pathlib import Path

from primitives.avr_assembly.small import SMALL
from primitives.avr_comb.comb import write_comb
from primitives.p256.curve import GENERATOR, ORDER, Point
from primitives.tables.comb import Comb

COMB = Comb(teeth=(8, 8, 8, 8), spacing=8, order=ORDER)  # 32 KiB
if SMALL:
    # 2 KiB: 63 additions and 15 doublings. base.c needs exactly 256 bits.
    COMB = Comb(teeth=(4, 4, 4, 4), spacing=16, order=ORDER)

if __name__ == "__main__":
    write_comb(Path(sys.argv[1], "p256_comb"), COMB, GENERATOR, Point.entry)
