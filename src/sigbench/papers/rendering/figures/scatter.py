"""Draws one quantity against another, and joins the rows of a scheme."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

from sigbench.papers.description.expansion import rows_by_target
from sigbench.papers.description.schema import Figure, Location, Row
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import UNITS
from sigbench.papers.note import NeededNote, Note, NoteKind
from sigbench.papers.rendering.escape import one_line
from sigbench.papers.rendering.figures.canvas import (
    axis_title,
    in_decades,
    line_style,
    mark_empty,
    plain_ticks,
)
from sigbench.papers.rendering.headings import headed, row_title
from sigbench.papers.rendering.many import with_manner
from sigbench.papers.values.digits import sign
from sigbench.papers.values.levels import levels
from sigbench.papers.values.ranking import PARETO_RULE, pareto_front
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import Value

# An axis whose ends are closer than this factor has labels between the powers of ten.
NARROW_RANGE = 100
# Its square exceeds 2.5, so that an axis holds 1, 2 or 5 times a power of ten.
MARGIN = 1.6
NAMED_ABSENT = 3
FRONT = NeededNote(
    f"Filled marks are on the Pareto front. {PARETO_RULE}",
    NoteKind.DRAWING,
    "Filled marks: on the Pareto front.",
)


@dataclass(frozen=True)
class ScatterPoint:
    row: Row
    x: Value
    y: Value


def _points(ours: Ours, figure: Figure) -> dict[str, ScatterPoint]:
    """By row. A logarithmic axis has no place for a figure that is not positive."""
    points = {}
    for name in figure.row_names:
        x, y = (ours.value(Reference(name, column)) for column in figure.columns)
        if not (isinstance(x, Value) and isinstance(y, Value)):
            continue
        axes = ((x, figure.x_scale), (y, figure.y_scale))
        if all(value.number > 0 or scale == "linear" for value, scale in axes):
            points[name] = ScatterPoint(ours.paper.rows[name], x, y)
    return points


def scatter_notes(ours: Ours, figure: Figure) -> Iterator[Note]:
    shown = _points(ours, figure)
    absent = [row_title(ours.paper, figure, one) for one in figure.row_names if one not in shown]
    if figure.pareto:
        yield FRONT
    if absent:
        names = "; ".join(absent)
        text = f"Not shown, for want of two positive figures: {names}."
        is_long = len(absent) > NAMED_ABSENT
        brief = f"{len(absent)} points have no figure." if is_long else f"Not shown: {names}."
        yield Note(text, NoteKind.DRAWING, brief)


def _family(row: Row) -> str:
    return row.family + " (cited)" * bool(row.cited)


def _tag(point: ScatterPoint) -> str:
    """What tells a point from the others of its line."""
    bound = "a bound" if sign(point.x) or sign(point.y) else ""
    return ", ".join(filter(None, [point.row.variant, point.row.detail, bound]))


def draw_scatter(ours: Ours, figure: Figure, *panels: Axes) -> None:
    """A panel for each target of its sweep. A scheme has the same mark in all of them."""
    points, security = _points(ours, figure), levels(ours, figure)
    # A line is a trade at one level of security, so a weaker variant has a line of its own.
    lines = {row: one_line(security.tagged(_family(one.row), row)) for row, one in points.items()}
    styles = {line: line_style(at) for at, line in enumerate(dict.fromkeys(lines.values()))}
    front = pareto_front(ours, figure, figure.columns) if figure.pareto else {}
    for panel, (target, rows) in zip(panels, rows_by_target(figure).items(), strict=True):
        own = {row: points[row] for row in rows if row in points}
        places = _lay_out_panel(ours, figure, panel, own)
        if target:
            panel.set_title(one_line(ours.paper.heading_of(Location(target))), size="medium")
        for line, (colour, marker) in styles.items():
            members = {row: at for row, at in places.items() if lines[row] == line}
            style: dict[str, Any] = {
                "c": colour,
                "marker": marker,
                "ms": 4.5 if figure.pareto else 3.5,
            }
            fill = "white" if figure.pareto else colour
            xs, ys = ([at[axis] for at in sorted(members.values())] for axis in (0, 1))
            panel.plot(xs, ys, lw=0.8, mfc=fill, gid=line, **style)
            for row in filter(front.get, members):
                panel.plot(*members[row], zorder=3, **style)


def _lay_out_panel(
    ours: Ours, figure: Figure, panel: Axes, points: dict[str, ScatterPoint]
) -> dict[str, tuple[float, float]]:
    """Sets its axes and tags, and returns where each row's point lies."""
    across, up = (headed(ours.paper, figure, column) for column in figure.columns)
    x_bases, y_bases = ({getattr(one, axis).basis for one in points.values()} for axis in "xy")
    panel.set_xlabel(axis_title(ours, across, x_bases, one_line("".join(figure.x_title))))
    panel.set_ylabel(axis_title(ours, up, y_bases, one_line("".join(figure.y_title))))
    if not points:
        panel.set_xticks([])
        mark_empty(panel)
        return {}
    places = {
        row: (one.x.number / UNITS[across.unit].scale, one.y.number / UNITS[up.unit].scale)
        for row, one in points.items()
    }
    for row, at in places.items():
        tag = one_line(with_manner(ours, figure, _tag(points[row]), [row]))
        panel.annotate(tag, at, (0, 4), textcoords="offset points", size=6, ha="center")
    xs, ys = zip(*places.values(), strict=True)
    _scale(panel, "x", list(xs), figure.x_scale != "linear")
    _scale(panel, "y", list(ys), figure.y_scale != "linear")
    return places


def _scale(panel: Axes, name: Literal["x", "y"], places: list[float], is_log: bool) -> None:
    axis = panel.xaxis if name == "x" else panel.yaxis
    low, high = min(places) / MARGIN, max(places) * MARGIN
    if not is_log:
        panel.set(**{f"{name}lim": (1.1 * min(0, *places), 1.1 * max(*places, 0) or 1)})
        plain_ticks(axis)
    elif high < NARROW_RANGE * low:
        panel.set(**{f"{name}scale": "log", f"{name}lim": (low, high)})
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set_minor_formatter(NullFormatter())
        plain_ticks(axis)
    else:
        in_decades(panel, name, min(places), max(places))
