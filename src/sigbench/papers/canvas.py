"""What every kind of figure looks like."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from sigbench.papers.escape import one_line
from sigbench.papers.notes import LEGEND
from sigbench.papers.schema import Quantity
from sigbench.papers.sources import Ours

# Okabe and Ito's palette, which readers who are colour-blind can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "os^Dv<>P"
PLAIN_TICKS_BELOW = 10_000
STYLE: dict[Any, Any] = {
    "font.family": ["STIXGeneral", "DejaVu Serif"],
    "font.size": 8.5,
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


@contextmanager
def drawing(path: Path, width: float, height: float) -> Iterator[Figure]:
    """A blank figure of this size in inches, which is saved when the block ends."""
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure((width, height), layout="constrained")
        yield figure
        figure.savefig(path, metadata={"CreationDate": None})


def line_style(position: int) -> tuple[str, str]:
    """A colour and a marker."""
    return COLOURS[position % len(COLOURS)], MARKERS[position % len(MARKERS)]


def axis_title(ours: Ours, quantity: Quantity, bases: set[str]) -> str:
    remarks = [ours.symbol(quantity.unit), *sorted(bases & LEGEND.keys())]
    text = ", ".join(filter(None, remarks))
    return one_line(f"{quantity.full_title} ({text})" if text else quantity.full_title)


def power(base: str, exponent: str) -> str:
    return base + exponent.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _tick(at: float, _place: int) -> str:
    if at >= PLAIN_TICKS_BELOW:
        return power("10", str(round(np.log10(at))))
    return np.format_float_positional(at, precision=9, trim="-")


def in_decades(panel: Axes) -> None:
    """Whole decades, so that a flat cost looks flat and the axis has labels."""
    panel.set_yscale("log")
    low, high = panel.get_ylim()
    panel.set_ylim(10 ** np.floor(np.log10(low)), 10 ** np.ceil(np.log10(high)))
    panel.yaxis.set_major_formatter(FuncFormatter(_tick))
    panel.yaxis.set_minor_formatter(NullFormatter())


def mark_empty(panel: Axes) -> None:
    panel.set_yticks([])
    panel.text(0.5, 0.5, "not measured", ha="center", style="italic", transform=panel.transAxes)
