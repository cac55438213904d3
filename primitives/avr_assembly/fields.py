"""A field's products: in line, or in a small build by calls to one shared kernel."""

from primitives.avr_assembly import listing
from primitives.avr_assembly.kernel import Kernel
from primitives.avr_assembly.products import multiply, multiply_compact
from primitives.avr_assembly.small import SMALL

field_product = multiply_compact if SMALL else multiply


def field_functions(kernels: list[Kernel]) -> str:
    """The listing. In a small build NAME_square(out, a) is NAME_mul(out, a, a)."""
    squares = [kernel for kernel in kernels if SMALL and kernel.name.endswith("_square")]
    others = listing.functions(kernel for kernel in kernels if kernel not in squares)
    return others + "".join(_by_multiplying(kernel.name) for kernel in squares)


def _by_multiplying(name: str) -> str:
    directives = [f'.section .text.{name},"ax",@progbits', f".global {name}"]
    body = ["movw r20, r22", f"jmp {name.removesuffix('square')}mul"]
    return listing.symbol(name, directives, "function", body)
