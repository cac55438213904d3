"""Writes the arithmetic modulo N = 2^250 - GAP for the AVR. GAP has 186 bits."""

import sys
from pathlib import Path

from primitives.avr_assembly import listing
from primitives.avr_assembly.integers import add, double, halve, masked, negate_if, subtract, widen
from primitives.avr_assembly.kernel import Byte, Kernel, Number, function
from primitives.avr_assembly.modular import add_modulo, reduce_once
from primitives.avr_assembly.products import multiply_add, multiply_by_call, multiply_compact
from primitives.avr_assembly.small import SMALL
from primitives.avr_residue.modulus import residue_table
from primitives.kummer.curve import ORDER

GAP = 2**250 - ORDER
FOLD = 64 * GAP  # 2^256 mod N; below 0.81 * 2^192


def add_product(kernel: Kernel, a: Number, factor: Number, constant: int, size: int) -> list[Byte]:
    """a + factor * constant in `size` bytes, for a factor of 16 bytes and a constant of 32."""
    halves = kernel.number(constant, 32)
    total = add(kernel, widen(kernel, a, size), multiply_by_call(kernel, factor, halves[:16]))
    return [*total[:16], *add(kernel, total[16:], multiply_by_call(kernel, factor, halves[16:]))]


def reduce_wide(kernel: Kernel, a: Number) -> list[Byte]:
    total = add_product(kernel, a[:32], a[32:48], FOLD, 40)
    total = add_product(kernel, total, a[48:], 2**384 % ORDER, 48)  # < 2^379
    total = add_product(kernel, total[:32], total[32:], FOLD, 40)  # < 2^315
    total = add_product(kernel, total[:32], widen(kernel, total[32:], 16), FOLD, 33)  # < 2^257

    top = total[31:]
    for _ in range(6):
        top = double(kernel, top)
    low = [*total[:31], kernel.apply("and", total[31], kernel.constant(0x03))]
    row = multiply_add(kernel, top[1], kernel.number(GAP, 24), low[:24])
    return reduce_once(kernel, [*row[:24], *add(kernel, low[24:], row[24:])], ORDER, 32)


REDUCE_WIDE = function("sb_kummer_reduce_wide", reduce_wide, 64, public=False)


def scalar_reduce(kernel: Kernel, a: Number) -> list[Byte]:
    return kernel.call(REDUCE_WIDE, a)


def scalar_add(kernel: Kernel, a: Number, b: Number) -> list[Byte]:
    return add_modulo(kernel, a, b, ORDER)


def make_even(kernel: Kernel, a: Number) -> list[Byte]:
    halve(kernel, a[:1])
    odd = kernel.carry_mask()
    return add(kernel, negate_if(kernel, a, odd), masked(kernel, kernel.number(ORDER, 32), odd))


def mul_sub(kernel: Kernel, r: Number, h: Number, d: Number) -> list[Byte]:
    minus_h = subtract(kernel, kernel.number(ORDER, 32), h)
    return kernel.call(REDUCE_WIDE, add(kernel, multiply_compact(kernel, minus_h, d), r))


if __name__ == "__main__":
    even = function("sb_kummer_scalar_make_even", make_even, 32)
    kernels = [
        function("sb_kummer_scalar_reduce", scalar_reduce, 64),
        function("sb_kummer_scalar_add", scalar_add, 32, 32),
        even,
        function("sb_kummer_scalar_mul_sub", mul_sub, 32, 32, 32),
    ]
    order = residue_table("sb_kummer_scalar_order", ORDER)
    text = listing.functions([even]) + order if SMALL else listing.functions(kernels)
    (Path(sys.argv[1]) / "scalar.S").write_text(text)
