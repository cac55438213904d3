"""Draws one quantity against another, on logarithmic axes, and joins the rows of a scheme."""

from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from sigbench.papers.canvas import axis_title, in_decades, line_style, mark_empty
from sigbench.papers.escape import one_line
from sigbench.papers.schema import Figure, Row
from sigbench.papers.sources import Ours
from sigbench.papers.syntax import Reference
from sigbench.papers.units import UNITS
from sigbench.papers.values import Value
from sigbench.plugins.parameters import split_spec

# An axis whose ends are closer than this factor has labels between the powers of ten.
NARROW_RANGE = 100
# Its square exceeds 2.5, so that an axis holds 1, 2 or 5 times a power of ten.
MARGIN = 1.6


@dataclass(frozen=True)
class Point:
    row: Row
    x: Value
    y: Value


def _points(ours: Ours, figure: Figure) -> dict[str, Point]:
    """By row. A logarithmic axis has no place for a figure that is not positive."""
    points = {}
    for name in figure.row_names:
        x, y = (ours.value(Reference(name, column)) for column in figure.columns)
        if isinstance(x, Value) and isinstance(y, Value) and min(x.number, y.number) > 0:
            points[name] = Point(ours.paper.rows[name], x, y)
    return points


def scatter_remarks(ours: Ours, figure: Figure) -> list[str]:
    shown = _points(ours, figure)
    absent = [ours.paper.rows[name].full_title for name in figure.row_names if name not in shown]
    return [f"Not shown, for want of two positive figures: {'; '.join(absent)}."] * bool(absent)


def _family(row: Row) -> str:
    title = row.label or row.cited or split_spec(row.scheme).name
    return one_line(title + " (cited)" * bool(row.cited))


def _tag(row: Row) -> str:
    """What tells a point from the others of its line."""
    if row.detail or row.label or row.cited:
        return one_line(row.detail)
    return row.scheme.strip()[len(split_spec(row.scheme).name) :].lstrip(":@")


def draw_scatter(ours: Ours, figure: Figure, panel: Axes) -> None:
    across, up = (ours.paper.quantities[column] for column in figure.columns)
    points = _points(ours, figure).values()
    panel.set_xlabel(axis_title(ours, across, {point.x.basis for point in points}))
    panel.set_ylabel(axis_title(ours, up, {point.y.basis for point in points}))
    if not points:
        panel.set_xticks([])
        mark_empty(panel)
        return
    lines: dict[str, list[tuple[float, float]]] = {}
    for point in points:
        at = (point.x.number / UNITS[across.unit].scale, point.y.number / UNITS[up.unit].scale)
        lines.setdefault(_family(point.row), []).append(at)
        panel.annotate(_tag(point.row), at, (0, 4), textcoords="offset points", size=6, ha="center")
    for position, (title, places) in enumerate(lines.items()):
        colour, marker = line_style(position)
        panel.plot(
            *zip(*sorted(places), strict=True), c=colour, marker=marker, ms=3.5, lw=0.8, gid=title
        )
    _scale_across(panel, [x for places in lines.values() for x, _ in places])
    in_decades(panel)


def _scale_across(panel: Axes, places: list[float]) -> None:
    panel.set_xscale("log")
    low, high = min(places) / MARGIN, max(places) * MARGIN
    panel.set_xlim(low, high)
    if high < NARROW_RANGE * low:
        panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    panel.xaxis.set_major_formatter(FuncFormatter(lambda at, _: f"{at:,.12g}".replace(",", " ")))
    panel.xaxis.set_minor_formatter(NullFormatter())
