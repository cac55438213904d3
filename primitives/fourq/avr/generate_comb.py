"""Writes FourQ's fixed-base table for the AVR: 35 additions and 8 doublings for each scalar."""

import sys
from pathlib import Path

from primitives.avr_assembly.small import SMALL
from primitives.avr_comb.comb import write_comb
from primitives.fourq.curve import GENERATOR, ORDER, Element, Point
from primitives.tables.comb import Comb

# 24 KiB. Five combs with a spacing of 8 would fit, but trade one doubling for four additions.
COMB = Comb(teeth=(7, 7, 7, 7), spacing=9, order=ORDER)
if SMALL:
    # 3 KiB: 49 additions and 24 doublings.
    COMB = Comb(teeth=(5, 5), spacing=25, order=ORDER)


def encode(point: Point) -> bytes:
    return b"".join((part / Element(2)).to_bytes() for part in point.entry())


if __name__ == "__main__":
    write_comb(Path(sys.argv[1], "fourq_comb"), COMB, GENERATOR, encode)
