"""Draws a sweep: one line a row, over message lengths, a parameter's values or compiler flags."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from sigbench.papers.canvas import axis_title, in_decades, line_style, mark_empty, power
from sigbench.papers.escape import one_line
from sigbench.papers.expansion import point_name, swept_rows
from sigbench.papers.grid import Cell, Column, Grid, Number, Section, text_cell
from sigbench.papers.schema import Figure, Sweep
from sigbench.papers.sources import Ours
from sigbench.papers.syntax import Reference
from sigbench.papers.units import UNITS
from sigbench.papers.values import Missing, Value
from sigbench.plugins.parameters import NUMBER

# An axis whose ends are further apart than this factor is logarithmic.
WIDE_RANGE = 30
# Labels with more characters than this, together, are slanted.
LEVEL_CHARACTERS = 32
DODGE = 0.4
BARS = "A bar through a host time is the median's 95% interval, or else the samples' range."


@dataclass(frozen=True)
class Line:
    row: str
    title: str
    values: list[Value | Missing]  # one a point


def _lines(ours: Ours, figure: Figure, sweep: Sweep, column: str) -> Iterator[Line]:
    for row in swept_rows(figure, sweep):
        cells = (Reference(point_name(row, sweep, point), column) for point in sweep.points)
        yield Line(row, ours.paper.rows[row].full_title, list(map(ours.value, cells)))


def sweep_points(ours: Ours, figure: Figure, sweep: Sweep) -> Grid:
    """The figure's data, a point a line."""
    titles = ("scheme", sweep.subject, "quantity", "value", "low", "high", "unit", "basis", "note")
    lines = [
        [text_cell(line.title), text_cell(point), text_cell(column), *_fields(ours, column, value)]
        for column in figure.columns
        for line in _lines(ours, figure, sweep, column)
        for point, value in zip(sweep.points, line.values, strict=True)
    ]
    return Grid(figure.name, "", [Column(title) for title in titles], [Section("", lines)])


def _fields(ours: Ours, column: str, value: Value | Missing) -> list[Cell]:
    if isinstance(value, Missing):
        return [*[Cell()] * 5, text_cell(f"{value.status}: {value.reason}".strip(": "))]
    unit = ours.paper.quantities[column].unit
    numbers = (number / UNITS[unit].scale for number in (value.number, value.low, value.high))
    return [
        *(Cell((Number(f"{number:.12g}"),)) for number in numbers),
        *map(text_cell, (ours.symbol(unit), value.basis, " ".join(value.notes))),
    ]


def _numbers(sweep: Sweep) -> list[float] | None:
    """None unless every point is a number."""
    found = [match for point in sweep.points if (match := NUMBER.fullmatch(point))]
    if len(found) < len(sweep.points):
        return None
    return [float(min(int(match[1]) ** int(match[2] or 1), 2**63)) for match in found]


def draw_sweep(ours: Ours, figure: Figure, column: str, panel: Axes) -> None:
    assert figure.sweep
    sweep, quantity = figure.sweep, ours.paper.quantities[column]
    lines, numbers = list(_lines(ours, figure, sweep, column)), _numbers(sweep)
    places = np.array(numbers or range(len(sweep.points)), dtype=float)
    for position, line in enumerate(lines):
        # Points without an order stand side by side, and no line joins them.
        shift = 0 if numbers else DODGE * ((position + 0.5) / len(lines) - 0.5)
        style = "" if not numbers else "--" if line.row in sweep.fixed else "-"
        _draw_line(panel, line, places + shift, UNITS[quantity.unit].scale, position, style)
    values = [value for line in lines for value in line.values if isinstance(value, Value)]
    _scale_heights(panel, [value.number for value in values])
    _label_points(panel, sweep, list(places), bool(numbers))
    panel.set_ylabel(axis_title(ours, quantity, {value.basis for value in values}))


def _draw_line(
    panel: Axes, line: Line, places: np.ndarray, scale: float, position: int, style: str
) -> None:
    """A point without a figure leaves a gap."""
    ends = [
        (value.low, value.number, value.high) if isinstance(value, Value) else (math.nan,) * 3
        for value in line.values
    ]
    order = np.argsort(places)
    low, middle, high = np.transpose(np.array(ends)[order]) / scale
    if np.isnan(middle).all():
        return
    colour, marker = line_style(position)
    cited = any(isinstance(value, Value) and value.basis == "cited" for value in line.values)
    title = one_line(line.title + " (cited)" * cited)
    panel.vlines(places[order], low, high, colour, linewidth=0.8)
    panel.plot(
        places[order], middle, color=colour, marker=marker, ms=3, lw=0.8, ls=style, gid=title
    )


def _scale_heights(panel: Axes, heights: list[float]) -> None:
    if not heights:
        mark_empty(panel)
    elif min(heights) > 0 and max(heights) > WIDE_RANGE * min(heights):
        in_decades(panel)
    else:
        low, high = panel.get_ylim()
        panel.set_ylim(low if min(heights) < 0 else 0, high + abs(high) / 20)
        panel.yaxis.set_major_formatter(FuncFormatter(lambda at, _: f"{at:.12g}"))


def _label_points(panel: Axes, sweep: Sweep, places: list[float], numeric: bool) -> None:
    least = min(filter(None, places), default=1)
    if not numeric:
        panel.set_xlim(-0.5, len(places) - 0.5)
    elif max(places) > WIDE_RANGE * least:
        # Linear up to the least point above 0, so that 0 has a place.
        panel.set_xscale("symlog", linthresh=least, linscale=0.5)
        panel.set_xlim(min(places) / 1.3 or -least / 4, max(places) * 1.3)
        panel.set_xticks([], minor=True)
    labels = [power(*point.partition("^")[::2]) or "default" for point in sweep.points]
    slanted = sum(map(len, labels)) > LEVEL_CHARACTERS
    panel.set_xticks(places, labels, rotation=35 * slanted, ha="right" if slanted else "center")
    titles = {"message_bytes": "Message (B)", "flags": "Compiler flags"}
    panel.set_xlabel(sweep.parameter or titles[sweep.subject])
