"""Draws the cost of signing across a stateful key's life."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from sigbench.measure.records import Series
from sigbench.papers.description.schema import Figure
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import UNITS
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
from sigbench.papers.values.chips import clock_factor
from sigbench.papers.values.levels import levels
from sigbench.papers.values.sources import Ours, stored_scale
from sigbench.papers.values.value import Missing

LIFE_BINS = 32


@dataclass(frozen=True)
class LifeSamples:
    """The samples of one stateful row, in the unit of their quantity."""

    row: str
    quantity: str
    basis: str
    capacity: int
    indices: list[int]
    costs: list[float]


def lives(ours: Ours, figure: Figure) -> Iterator[LifeSamples]:
    for name in figure.columns:
        for key in figure.row_names:
            row, cell = ours.paper.rows[key], Reference(key, name)
            quantity, value = ours.paper.definition(cell), ours.value(cell)
            found = quantity and ours.finder.find(row, quantity)
            if not (quantity and found) or isinstance(value, Missing):
                continue
            summary = found.summary
            series = found.results.series(summary)
            capacity = int(found.results.facts(row.scheme, quantity.target).get("capacity", 0))
            if capacity and series.indices:
                scale = stored_scale(summary, quantity) / UNITS[quantity.unit].scale
                scale *= clock_factor(ours.paper, found, quantity)
                update = quantity.with_update and ours.finder.update(row, quantity)
                after = ours.finder.find(row, update) if update else None
                added = _nearest(after.results.series(after.summary), series) if after else 0
                costs = (scale * np.add(series.values, added)).tolist()
                yield LifeSamples(key, name, value.basis, capacity, series.indices, costs)


def _nearest(updates: Series, signing: Series) -> list[float]:
    """For each signature, the update that followed it, or else the one at the nearest index."""
    if updates.indices == signing.indices:
        return list(updates.values)
    indices = np.array(updates.indices or [0], dtype=float)
    return [updates.values[np.abs(indices - index).argmin()] for index in signing.indices]


def life_samples(ours: Ours, figure: Figure) -> Grid:
    lines = [
        [
            text_cell(ours.paper.rows[life.row].full_title),
            text_cell(life.quantity),
            Cell((Number(str(index)),)),
            Cell((Number(f"{cost:.12g}"),)),
            text_cell(ours.symbol(ours.paper.quantities[life.quantity].unit)),
            text_cell(life.basis),
        ]
        for life in lives(ours, figure)
        for index, cost in zip(life.indices, life.costs, strict=True)
    ]
    titles = ("scheme", "quantity", "index", "value", "unit", "basis")
    return Grid(figure.name, "", [Column(title) for title in titles], [Section("", lines)])


def life_notes(ours: Ours, figure: Figure) -> Iterator[Note]:
    drawn = {Reference(life.row, life.quantity) for life in lives(ours, figure)}
    yield Note(
        f"The life is cut into {LIFE_BINS} parts: a mark is the median of the samples in one, and "
        "the band runs from the least to the greatest.",
        NoteKind.DRAWING,
        "Marks are medians; bands span the samples.",
    )
    for name in figure.columns:
        cells = (Reference(row, name) for row in figure.row_names)
        if absent := [_why_not_drawn(ours, cell) for cell in cells if cell not in drawn]:
            place = ours.finder.place_title(ours.paper.quantities[name])
            yield Note.short(f"Not drawn ({place}): {'; '.join(absent)}.", NoteKind.DRAWING)


def _why_not_drawn(ours: Ours, cell: Reference) -> str:
    value = ours.value(cell)
    why = (
        value.status if isinstance(value, Missing) else "stateless, or not sampled across its life"
    )
    return f"{ours.paper.rows[cell.row or ''].full_title} ({why})"


def draw_lives(ours: Ours, figure: Figure, name: str, panel: Axes) -> None:
    drawn = [life for life in lives(ours, figure) if life.quantity == name]
    security = levels(ours, figure)
    for life in drawn:
        colour, marker = line_style(figure.row_names.index(life.row))
        used, costs = 100 * np.array(life.indices) / life.capacity, np.array(life.costs)
        bins = np.floor(used * LIFE_BINS / 100)
        parts = [bins == part for part in np.unique(bins)]
        places = [used[part].mean() for part in parts]
        least, median, greatest = np.transpose(
            [np.percentile(costs[p], [0, 50, 100]) for p in parts]
        )
        title = one_line(security.tagged(ours.paper.rows[life.row].full_title, life.row))
        panel.fill_between(places, least, greatest, color=colour, alpha=0.2, linewidth=0)
        panel.plot(places, median, color=colour, marker=marker, ms=2.5, linewidth=0.8, gid=title)
    scale_heights(panel, [one for life in drawn for one in life.costs], figure.y_scale != "linear")
    panel.set_xlim(-2, 102)
    panel.set_xlabel(
        own_title(figure, figure.x_title, name) or "Part of the key that is used up (%)"
    )
    bases, own = {life.basis for life in drawn}, own_title(figure, figure.y_title, name)
    panel.set_ylabel(axis_title(ours, headed(ours.paper, figure, name), bases, own))
