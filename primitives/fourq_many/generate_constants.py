"""Writes the Miller functions of subgroup.c, and declares the verifier's table of G."""

import sys
from itertools import accumulate
from pathlib import Path

from primitives.fourq.curve import GENERATOR, IDENTITY, ONE, ZERO, Element, Point
from primitives.fourq.endomorphisms import small_order_points
from primitives.fourq.generate_constants import BASE_SPAN, BASE_WINDOW, element
from primitives.tables.source import braces, macros, write_constants

Polynomial = list[Element]  # the constant term first


def multiples(point: Point, count: int) -> list[Point]:
    """From 0 to `count` times the point."""
    return list(accumulate([point] * count, initial=IDENTITY))


def montgomery(point: Point) -> tuple[Element, Element]:
    u = (ONE + point.y) / (ONE - point.y)
    return u, ZERO if u == ZERO else u / point.x


def miller(base: Point, order: int, at: Point) -> Element:
    """A function with `order` zeros at `base`, and as many poles at the identity."""
    steps = [montgomery(step) for step in multiples(base, order - 1)[1:]]
    (u, v), (base_u, base_v) = montgomery(at), steps[0]
    value = u - base_u
    for k in range(1, order - 1):
        # The line through the base and k times it. For k = 1 it is the tangent, and meets -2 times.
        other_u, other_v = steps[k - 1 if k > 1 else order - 3]
        line = v - base_v - (other_v - base_v) / (other_u - base_u) * (u - base_u)
        value *= line / (u - steps[k][0])
    return value


def interpolate(values: dict[Element, Element]) -> Polynomial:
    total = [ZERO] * len(values)
    for place, value in values.items():
        term = [value]
        for other in values.keys() - {place}:
            pairs = zip([ZERO, *term], [*term, ZERO], strict=True)
            term = [(lower - same * other) / (place - other) for lower, same in pairs]
        total = [a + b for a, b in zip(total, term, strict=True)]
    return total


def polynomials(base: Point, order: int) -> str:
    """a and b, from the function's even and odd parts. It is scaled to be 1 at G."""
    degree = order // 2
    a, b = {}, {}
    for point in multiples(GENERATOR, degree + 1)[1:]:
        scale = ONE / (Element(2) * miller(base, order, GENERATOR))
        for _ in range(degree):
            scale *= ONE - point.y
        here, opposite = miller(base, order, point), miller(base, order, -point)
        a[point.y] = (here + opposite) * scale
        b[point.y] = (here - opposite) * scale * point.x
    return braces(braces(map(element, interpolate(values))) for values in (a, b))


def main(folder: Path) -> None:
    points = small_order_points()
    eight = next(7 * point for point in points if 28 * point != IDENTITY)
    seven = next(8 * point for point in points if 8 * point != IDENTITY)
    other = next(8 * point for point in points if 8 * point not in multiples(seven, 6))
    constants = {
        "sb_fourq_element sb_fourq_miller_7[2][2][4]": braces(
            polynomials(base, 7) for base in (seven, other)
        ),
        "sb_fourq_element sb_fourq_miller_8[2][5]": polynomials(eight, 8),
    }
    preamble = [
        '#include "primitives/fourq/fourq.h"',
        *macros(SB_FOURQ_BASE_WINDOW=BASE_WINDOW, SB_FOURQ_BASE_SPAN=BASE_SPAN),
        f"extern const sb_fourq_entry sb_fourq_base_multiples[4][{2 ** (BASE_WINDOW - 2)}];",
    ]
    write_constants(folder / "fourq_many_constants", preamble, constants)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
