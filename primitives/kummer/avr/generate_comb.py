"""Writes the base point's table for the AVR: 31 additions and 7 doublings for each scalar."""

import sys
from dataclasses import astuple
from pathlib import Path

from primitives.avr_assembly.small import SMALL
from primitives.avr_comb.comb import write_comb
from primitives.kummer.curve import GENERATOR, ORDER, Divisor
from primitives.tables.comb import Comb

COMB = Comb(teeth=(8, 8, 8, 8), spacing=8, order=ORDER)
if SMALL:
    # 3 KiB: 50 additions and 16 doublings.
    COMB = Comb(teeth=(5, 5, 5), spacing=17, order=ORDER)


def encode(divisor: Divisor) -> bytes:
    return b"".join(part.to_bytes(16, "little") for part in astuple(divisor))


if __name__ == "__main__":
    write_comb(Path(sys.argv[1], "kummer_comb"), COMB, GENERATOR, encode)
