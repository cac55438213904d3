"""Writes the functions of field.h."""

import sys
from functools import partial
from pathlib import Path

from primitives.avr_assembly.fields import field_functions, field_product
from primitives.avr_assembly.integers import add, double, masked, sign_mask, subtract
from primitives.avr_assembly.kernel import Byte, Kernel, Number, function
from primitives.avr_assembly.modular import subtract_modulo
from primitives.avr_assembly.products import multiply_add, square
from primitives.avr_inverse.modulus import modulus_table
from primitives.edwards25519.curve import P

SIZE = 32


def low_255_bits(kernel: Kernel, a: Number) -> list[Byte]:
    return [*a[: SIZE - 1], kernel.apply("and", a[SIZE - 1], kernel.constant(0x7F))]


def remove_19(kernel: Kernel, a: Number) -> list[Byte]:
    """(a - 19) mod p, for 19 <= a < 2p + 19. Bit 255 is set just if a - 19 has reached p."""
    is_reduced = kernel.apply("com", sign_mask(kernel, a))
    return subtract(
        kernel, low_255_bits(kernel, a), masked(kernel, kernel.number(19, 1), is_reduced)
    )


def reduce_product(kernel: Kernel, a: Number) -> list[Byte]:
    """2^256 is 38, and 2^255 is 19."""
    folded = multiply_add(kernel, kernel.constant(38), a[SIZE:], a[:SIZE])
    excess = double(kernel, folded[SIZE - 1 :])[1]
    nineteen = kernel.number(19, 1)
    addend = multiply_add(kernel, excess, nineteen, nineteen)
    return remove_19(kernel, add(kernel, low_255_bits(kernel, folded), addend))


def field_add(kernel: Kernel, a: Number, b: Number) -> list[Byte]:
    return remove_19(kernel, add(kernel, add(kernel, a, b), kernel.number(19, 1)))


def field_mul(kernel: Kernel, a: Number, b: Number) -> list[Byte]:
    return reduce_product(kernel, field_product(kernel, a, b))


def field_square(kernel: Kernel, a: Number) -> list[Byte]:
    return reduce_product(kernel, square(kernel, a))


if __name__ == "__main__":
    kernels = [
        function("sb_f25519_add", field_add, SIZE, SIZE),
        function("sb_f25519_sub", partial(subtract_modulo, modulus=P), SIZE, SIZE),
        function("sb_f25519_mul", field_mul, SIZE, SIZE),
        function("sb_f25519_square", field_square, SIZE),
    ]
    text = field_functions(kernels) + modulus_table("sb_f25519_modulus", P)
    (Path(sys.argv[1]) / "field.S").write_text(text)
