"""The digits that a figure is printed with."""

import math

from sigbench.papers.grid import (
    Number,
    rounded,
)
from sigbench.papers.schema import Quantity
from sigbench.papers.units import UNITS
from sigbench.papers.values import Nature, Value


def digits(value: Value, quantity: Quantity) -> Number:
    return scaled(value, quantity.unit, quantity.decimals)


def scaled(value: Value, unit: str, decimals: int | None = None) -> Number:
    number = value.number / UNITS[unit].scale
    is_noisy = value.nature == Nature.HOST and value.basis != "cited"
    if decimals is None and not is_noisy and math.isclose(number, round(number)):
        decimals = 0
    return rounded(number, decimals)


def grouped(number: Number) -> str:
    """A number inside running text, with its digits in threes as siunitx sets them."""
    whole, point, decimals = number.digits.partition(".")
    if len(whole) > 4:
        whole = f"{int(whole):,}".replace(",", "\N{NARROW NO-BREAK SPACE}")
    return whole + point + decimals
