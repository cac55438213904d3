"""Writes the arithmetic modulo L = 2^252 + EXCESS.

Bits from 252 up fold down with a minus sign. To stay unsigned, a part x of n bits is complemented
first: -x = ~x - (2^n - 1). The constants that this leaves out add up to CORRECTION.
"""

import sys
from pathlib import Path

from primitives.avr_assembly import listing
from primitives.avr_assembly.integers import add, double, widen
from primitives.avr_assembly.kernel import Byte, Kernel, Number, function
from primitives.avr_assembly.modular import fold, reduce_once
from primitives.avr_assembly.products import multiply_add, multiply_compact
from primitives.avr_assembly.small import SMALL
from primitives.avr_residue.modulus import residue_table
from primitives.edwards25519.curve import ORDER

EXCESS = ORDER - 2**252
FOLD = 16 * EXCESS  # -2^256 mod L; below 1.31 * 2^128
CORRECTION = -((2**128 - 1) * 2**128 * FOLD + (2**130 - 1) * FOLD + (2**7 - 1) * EXCESS) % ORDER


def complement(kernel: Kernel, a: Number, bits: int) -> list[Byte]:
    ones = kernel.number((1 << bits) - 1, len(a))
    return [kernel.apply("eor", byte, mask) for byte, mask in zip(a, ones, strict=True)]


def reduce_wide(kernel: Kernel, a: Number) -> list[Byte]:
    upper = fold(kernel, [*a[16:48], *complement(kernel, a[48:], 128)], FOLD)  # < 2.31 * 2^256
    total = fold(kernel, [*a[:16], *upper[:16], *complement(kernel, upper[16:], 130)], FOLD)
    total = add(kernel, total, kernel.number(CORRECTION, 32))  # < 6.31 * 2^256

    top = total[31:]
    for _ in range(4):
        top = double(kernel, top)
    low = [*total[:31], kernel.apply("and", total[31], kernel.constant(0x0F))]
    (factor,) = complement(kernel, top[1:], 7)
    row = multiply_add(kernel, factor, kernel.number(EXCESS, 16), low[:16])
    return reduce_once(kernel, [*row[:16], *add(kernel, low[16:], row[16:])], ORDER, 32)


REDUCE_WIDE = function("sb_edwards25519_reduce_wide", reduce_wide, 64, public=False)


def scalar_reduce(kernel: Kernel, a: Number) -> list[Byte]:
    return kernel.call(REDUCE_WIDE, a)


def scalar_mul_add(kernel: Kernel, r: Number, k: Number, s: Number) -> list[Byte]:
    return kernel.call(REDUCE_WIDE, add(kernel, multiply_compact(kernel, k, s), r))


def scalar_add(kernel: Kernel, a: Number, b: Number) -> list[Byte]:
    return kernel.call(REDUCE_WIDE, widen(kernel, add(kernel, widen(kernel, a, 33), b), 64))


if __name__ == "__main__":
    kernels = [
        function("sb_edwards25519_scalar_reduce", scalar_reduce, 64),
        function("sb_edwards25519_scalar_mul_add", scalar_mul_add, 32, 32, 32),
        function("sb_edwards25519_scalar_add", scalar_add, 32, 32),
    ]
    order = residue_table("sb_edwards25519_scalar_order", ORDER)
    (Path(sys.argv[1]) / "scalar.S").write_text(order if SMALL else listing.functions(kernels))
