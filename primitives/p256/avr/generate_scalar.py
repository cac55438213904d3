"""Writes the kernels and constants of the arithmetic modulo P-256's order n."""

import sys
from functools import partial
from pathlib import Path

from primitives.avr_assembly import listing
from primitives.avr_assembly.integers import add, subtract
from primitives.avr_assembly.kernel import Byte, Kernel, Number, function
from primitives.avr_assembly.modular import add_modulo, reduce_once
from primitives.avr_assembly.products import multiply_by_call
from primitives.avr_assembly.small import SMALL
from primitives.avr_inverse.modulus import modulus_table
from primitives.avr_residue.modulus import residue_table
from primitives.p256.curve import ORDER

SIZE = 32
RECIPROCAL = 2**512 // ORDER - 2**256


def scalar_mul(kernel: Kernel, a: Number, b: Number) -> list[Byte]:
    """Barrett's reduction. The estimate of the quotient is short by at most 2.

    The product's ignored half costs it at most 1.01, rounding down less than 1, and the rounding of
    RECIPROCAL less than 0.41.
    """
    product = multiply_by_call(kernel, a, b)
    scaled = multiply_by_call(kernel, product[SIZE:], kernel.number(RECIPROCAL, SIZE))
    quotient = add(kernel, scaled[SIZE:], product[SIZE:])
    multiple = multiply_by_call(kernel, quotient, kernel.number(ORDER, SIZE))
    rest = subtract(kernel, product[: SIZE + 1], multiple)
    return reduce_once(kernel, reduce_once(kernel, rest, ORDER, SIZE + 1), ORDER, SIZE)


if __name__ == "__main__":
    kernels = [
        function("sb_p256_scalar_reduce", partial(reduce_once, modulus=ORDER, size=SIZE), SIZE),
        function("sb_p256_scalar_add", partial(add_modulo, modulus=ORDER), SIZE, SIZE),
        function("sb_p256_scalar_mul", scalar_mul, SIZE, SIZE),
    ]
    text = residue_table("sb_p256_scalar_order", ORDER) if SMALL else listing.functions(kernels)
    text += modulus_table("sb_p256_scalar_modulus", ORDER)
    (Path(sys.argv[1]) / "scalar_kernels.S").write_text(text)
