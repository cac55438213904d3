"""Writes the arithmetic modulo q, FourQ's order, for the AVR.

The curve has 392 q points, which is close to p^2. So 1568 q = 2^256 - FOLD for a FOLD of only 131
bits, and the upper half of a product folds down with two 128-bit multiplications.
"""

import sys
from pathlib import Path

from primitives.avr_assembly import listing
from primitives.avr_assembly.integers import add, subtract, widen
from primitives.avr_assembly.kernel import Byte, Kernel, Number, function
from primitives.avr_assembly.modular import add_modulo, fold, reduce_once
from primitives.avr_assembly.products import multiply_add, multiply_compact, schoolbook
from primitives.avr_assembly.small import SMALL
from primitives.avr_residue.modulus import residue_table
from primitives.fourq.curve import COFACTOR, ORDER

MULTIPLE = 4 * COFACTOR
FOLD = 2**256 - MULTIPLE * ORDER
# FOLD < 5.61 * 2^128, so a product folded twice is below (6.61 * 5.61 + 1) * 2^256 < BIAS.
BIAS = 39 * MULTIPLE * ORDER
# Twice the order fits in this many bytes.
RESIDUE_BYTES = 31


def reduce_short(kernel: Kernel, a: Number) -> list[Byte]:
    """a mod q, for a below 41 * 2^256, whose quotient has two bytes.

    The estimate a * MULTIPLE / 2^256 is the quotient or one less.
    """
    quotient = schoolbook(kernel, kernel.number(MULTIPLE, 2), a[30:])[2:4]
    minus_order = kernel.number(256**RESIDUE_BYTES - ORDER, RESIDUE_BYTES)
    rest = list(a[:RESIDUE_BYTES])
    for shift, byte in enumerate(quotient):
        row = multiply_add(kernel, byte, minus_order[: RESIDUE_BYTES - shift], rest[shift:])
        rest[shift:] = row[:-1]
    return widen(kernel, reduce_once(kernel, rest, ORDER, RESIDUE_BYTES), 32)


def scalar_add(kernel: Kernel, a: Number, b: Number) -> list[Byte]:
    return widen(kernel, add_modulo(kernel, a, b, ORDER), 32)


def mul_sub(kernel: Kernel, r: Number, e: Number, y: Number) -> list[Byte]:
    product = multiply_compact(kernel, e, y)
    product[16:] = fold(kernel, product[16:], FOLD)
    product = fold(kernel, product, FOLD)
    negated = subtract(kernel, kernel.number(BIAS, 33), product)
    return reduce_short(kernel, add(kernel, negated, r))


if __name__ == "__main__":
    kernels = [
        function("sb_fourq_scalar_reduce", reduce_short, 32),
        function("sb_fourq_scalar_add", scalar_add, RESIDUE_BYTES, RESIDUE_BYTES),
        function("sb_fourq_scalar_mul_sub", mul_sub, 32, 32, 32),
    ]
    order = residue_table("sb_fourq_scalar_order", ORDER)
    (Path(sys.argv[1]) / "scalar.S").write_text(order if SMALL else listing.functions(kernels))
