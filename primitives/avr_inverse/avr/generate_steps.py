"""Writes the kernels of inverse.c. All numbers here are signed, in two's complement."""

import sys
from pathlib import Path

from primitives.avr_assembly import listing
from primitives.avr_assembly.integers import (
    add,
    double,
    flipped,
    halve,
    masked,
    negate_if,
    sign_mask,
    subtract,
)
from primitives.avr_assembly.kernel import Byte, Kernel, Number, function
from primitives.avr_assembly.products import schoolbook
from primitives.avr_assembly.small import SMALL

STEPS = 30
WORD = 4
SIZE = 33

Pair = tuple[Number, Number]


def bytes_for(bits: int) -> int:
    return -(-bits // 8)


def eliminate(kernel: Kernel, pair: Pair, odd: Byte, swap: Byte) -> Pair:
    """(f, g) becomes (g, g - f) on a swap, else (f, g + f) if g is odd, and else stays."""
    f, g = pair
    kernel.set_carry(swap)
    g = add(kernel, g, flipped(kernel, masked(kernel, f, odd), swap), carry=True)
    return add(kernel, f, masked(kernel, g, swap)), g


def sign_extend(kernel: Kernel, a: Number, size: int) -> Number:
    return a if len(a) == size else [*a, sign_mask(kernel, a)]


def steps(kernel: Kernel, zeta: Number, f: Number, g: Number) -> list[Byte]:
    """The next zeta, and 2^STEPS times the matrix of as many division steps, row by row.

    With each step one bit less of f and g matters, and the matrix's entries grow by one bit.
    """
    one, zero = [kernel.constant(1)], [kernel.zero]
    columns: list[Pair] = [(one, zero), (zero, one)]
    for step in range(STEPS):
        delta_is_positive = sign_mask(kernel, zeta)
        halve(kernel, g[:1])
        odd = kernel.carry_mask()
        swap = kernel.apply("and", delta_is_positive, odd)
        zeta = subtract(kernel, list(flipped(kernel, zeta, swap)), one)

        if step < STEPS - 1:
            size = bytes_for(STEPS - step)
            f, g = eliminate(kernel, (f[:size], g[:size]), odd, swap)
            g = halve(kernel, g)
        for index, column in enumerate(columns):
            upper, lower = (sign_extend(kernel, entry, bytes_for(step + 3)) for entry in column)
            upper, lower = eliminate(kernel, (upper, lower), odd, swap)
            columns[index] = (double(kernel, upper), lower)
    return [*zeta, *(byte for row in (0, 1) for column in columns for byte in column[row])]


def signed_product(kernel: Kernel, a: Number, word: Number) -> list[Byte]:
    """For a negative word, a * word = ~a * |word| + |word|."""
    negative = sign_mask(kernel, word)
    magnitude = negate_if(kernel, word, negative)
    addend = list(masked(kernel, magnitude, negative))
    product = schoolbook(kernel, flipped(kernel, a, negative), magnitude, addend)
    factor_is_negative = kernel.apply("eor", sign_mask(kernel, a), negative)
    correction = masked(kernel, magnitude, factor_is_negative)
    return [*product[:SIZE], *subtract(kernel, product[SIZE:], correction)]


SIGNED_PRODUCT = function("sb_inverse_product", signed_product, SIZE, WORD, public=False)


def combine(kernel: Kernel, a: Number, b: Number, row: Number) -> list[Byte]:
    left = kernel.call(SIGNED_PRODUCT, a, row[:WORD])
    return add(kernel, left, kernel.call(SIGNED_PRODUCT, b, row[WORD:]))


def map_exactly(kernel: Kernel, f: Number, g: Number, row: Number) -> list[Byte]:
    """row . (f, g) / 2^STEPS, which leaves no remainder."""
    total = combine(kernel, f, g, row)[WORD - 1 :]
    for _ in range(8 * WORD - STEPS):
        total = double(kernel, total)
    return total[1:]


def map_modulo(kernel: Kernel, d: Number, e: Number, row: Number, modulus: Number) -> list[Byte]:
    """row . (d, e) / 2^32 mod m. If |d| and |e| are below m, the result is below m/4 + m/2."""
    total = combine(kernel, d, e, row)
    multiple = schoolbook(kernel, total[:WORD], modulus[SIZE:])[:WORD]
    return add(kernel, total, kernel.call(SIGNED_PRODUCT, modulus[:SIZE], multiple))[WORD:]


def finish(kernel: Kernel, f: Number, d: Number, modulus: Number) -> list[Byte]:
    """d / f as a residue, for f = 1 or -1."""
    inverse = negate_if(kernel, d, sign_mask(kernel, f))
    return add(kernel, inverse[:-1], masked(kernel, modulus, sign_mask(kernel, inverse)))


if __name__ == "__main__":
    # A small build has the loop of rolled_steps.S.
    kernels = [] if SMALL else [function("sb_inverse_steps", steps, 2, WORD, WORD)]
    kernels += [
        function("sb_inverse_map", map_exactly, SIZE, SIZE, 2 * WORD),
        function("sb_inverse_map_modulo", map_modulo, SIZE, SIZE, 2 * WORD, SIZE + WORD),
        function("sb_inverse_finish", finish, SIZE, SIZE, SIZE),
    ]
    (Path(sys.argv[1]) / "steps.S").write_text(listing.functions(kernels))
