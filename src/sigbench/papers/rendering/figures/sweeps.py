"""Draws a sweep: one line a row, over workloads, a parameter's values or compiler flags."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes

from sigbench.papers.description.expansion import point_name, swept_rows
from sigbench.papers.description.schema import Figure, Location, Scale, Sweep
from sigbench.papers.description.spec_words import raised
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import UNITS
from sigbench.papers.description.workloads import PARTS
from sigbench.papers.grid import Cell, Column, Grid, Number, Section, text_cell
from sigbench.papers.note import Note, NoteKind
from sigbench.papers.rendering.escape import one_line
from sigbench.papers.rendering.figures.canvas import (
    axis_title,
    line_style,
    own_title,
    scale_heights,
)
from sigbench.papers.rendering.headings import headed
from sigbench.papers.rendering.many import with_manner
from sigbench.papers.values.levels import levels
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import NOT_OFFERED, Missing, Value

# An axis whose ends are further apart than this factor is logarithmic.
WIDE_RANGE = 30
# Labels with more characters than this, together, are slanted.
LEVEL_CHARACTERS = 32
DODGE = 0.4
BARS = Note.short("Bars are 95% intervals.", NoteKind.DRAWING)
MODEL_BARS = Note.short("Bars include the model's error.", NoteKind.DRAWING)
NOT_POSITIVE = Note.short("The logarithmic axis omits what is not positive.", NoteKind.DRAWING)
GAPS = Note.short("A missing point was not measured.", NoteKind.DRAWING)


@dataclass(frozen=True)
class SweepLine:
    row: str
    title: str
    values: list[Value | Missing]  # one a point


def _lines(ours: Ours, figure: Figure, sweep: Sweep, column: str) -> Iterator[SweepLine]:
    for row in swept_rows(figure, sweep):
        points = [point_name(row, sweep, point) for point in sweep.points]
        title = with_manner(ours, figure, ours.paper.rows[row].full_title, points)
        yield SweepLine(row, title, [ours.value(Reference(one, column)) for one in points])


def sweep_notes(ours: Ours, figure: Figure) -> Iterator[Note]:
    cells = list(map(ours.value, figure.cells))
    values = [value for value in cells if isinstance(value, Value)]
    if any(value.has_interval and value.low != value.high for value in values):
        yield BARS
    if any(value.model_errors for value in values):
        yield MODEL_BARS
    if figure.y_scale == "log" and any(value.number <= 0 for value in values):
        yield NOT_POSITIVE
    if any(isinstance(one, Missing) and one.status != NOT_OFFERED for one in cells):
        yield GAPS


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
    numbers = [value.number, *value.span][: 3 if value.has_interval else 1]
    return [
        *(Cell((Number(f"{number / UNITS[unit].scale:.12g}"),)) for number in numbers),
        *[Cell()] * (3 - len(numbers)),
        *map(text_cell, (ours.symbol(unit), value.basis, " ".join(value.notes))),
    ]


def draw_sweep(ours: Ours, figure: Figure, column: str, panel: Axes) -> None:
    assert figure.sweep
    sweep, quantity = figure.sweep, headed(ours.paper, figure, column)
    lines, numbers = list(_lines(ours, figure, sweep, column)), sweep.numbers
    security = levels(ours, figure)
    places = np.array(numbers or range(len(sweep.points)), dtype=float)
    for position, line in enumerate(lines):
        # Points without an order stand side by side, and no line joins them.
        shift = 0 if numbers else DODGE * ((position + 0.5) / len(lines) - 0.5)
        style = "" if not numbers else "--" if line.row in sweep.fixed else "-"
        rows = (point_name(line.row, sweep, point) for point in sweep.points)
        line = replace(line, title=security.tagged(line.title, *rows))
        _draw_line(panel, line, places + shift, UNITS[quantity.unit].scale, position, style)
    values = [value for line in lines for value in line.values if isinstance(value, Value)]
    heights = [end / UNITS[quantity.unit].scale for value in values for end in _ends(value)]
    is_wide = bool(heights) and 0 < WIDE_RANGE * min(heights) < max(heights)
    scale_heights(panel, heights, figure.y_scale == "log" if figure.y_scale else is_wide)
    labels = [ours.paper.heading_of(Location(one)) for one in sweep.targets]
    labels = labels or [raised(point) or "default" for point in sweep.points]
    _label_points(panel, sweep, dict(zip(places, labels, strict=True)), figure.x_scale)
    titles = {name: part.axis for name, part in PARTS.items()}
    titles |= {"flags": "Compiler flags", "target": ""}
    usual = sweep.parameter.replace("_", " ") or titles[sweep.subject]
    panel.set_xlabel(own_title(figure, figure.x_title, column) or usual)
    bases, own = {value.basis for value in values}, own_title(figure, figure.y_title, column)
    panel.set_ylabel(axis_title(ours, quantity, bases, own))


def _ends(value: Value | Missing) -> tuple[float, ...]:
    """The bottom of its bar, the point and the top."""
    if isinstance(value, Missing):
        return (math.nan,) * 3
    low, high = value.span
    return (low, value.number, high) if value.has_interval else (value.number,) * 3


def _draw_line(
    panel: Axes, line: SweepLine, places: np.ndarray, scale: float, position: int, style: str
) -> None:
    """A point without a figure leaves a gap."""
    ends = list(map(_ends, line.values))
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


def _label_points(panel: Axes, sweep: Sweep, labels: dict[float, str], scale: Scale | None) -> None:
    places = list(labels)
    least = min(filter(None, places), default=1)
    if not sweep.numbers:
        panel.set_xlim(-0.5, len(places) - 0.5)
    elif scale == "log" or (not scale and max(places) > WIDE_RANGE * least):
        # Linear up to the least point above 0, so that 0 has a place.
        panel.set_xscale("symlog", linthresh=least, linscale=0.5)
        panel.set_xlim(min(places) / 1.3 or -least / 4, max(places) * 1.3)
        panel.set_xticks([], minor=True)
    slanted = sum(map(len, labels.values())) > LEVEL_CHARACTERS
    panel.set_xticks(
        places, labels.values(), rotation=35 * slanted, ha="right" if slanted else "center"
    )
