"""The page's charts, as Plotly figures. A mark's `customdata` is the origin of its figure."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from sigbench.papers.rendering.figures.canvas import COLOURS
from sigbench.papers.values.levels import Offer
from sigbench.report.cells import figure_cell, whole_cell
from sigbench.report.subjects import Subjects
from sigbench.report.views import StoredFigure, View

Chart = dict[str, Any]
# Of a longer series, this many evenly spaced ranks are drawn, the extremes among them.
DRAWN_SAMPLES = 100
LINE_PIXELS = 38
GREY, RED = "#777777", "#b00020"
FRONT_COLOURS = (COLOURS[0], "#007a59", "#8e44ad", "#9a6700", "#000000", "#a8487f", "#00798c")
LOG_AXIS = {
    "type": "log",
    "exponentformat": "SI",
    "minexponent": 2,
    "minorloglabels": "complete",
    "automargin": True,
    "gridcolor": "#e5e5e5",
    "tickangle": 0,
}
# Each name stands above its box, which leaves a narrow screen's whole width to the boxes.
NAMES_AXIS = {
    "type": "category",
    "dtick": 1,
    "tickfont": {"size": 11},
    "ticklabelposition": "inside top",
    "ticklabelshift": -6,
    "ticklabeloverflow": "allow",
    "gridcolor": "#f0f0f0",
}


@dataclass(frozen=True)
class ChartPoint:
    timing: StoredFigure
    size: StoredFigure
    name: str
    level: Offer
    weakness: str


def points_of(view: View, subjects: Subjects) -> list[ChartPoint]:
    signing = (one for one in view.figures if one.row.operation == "sign")
    sizes = {one.label: one for one in signing if one.row.metric == "signature"}
    return [
        ChartPoint(
            timing, size, subjects.name(timing), _level(timing, subjects), subjects.weakness(timing)
        )
        for timing in view.timings("sign")
        if (size := sizes.get(timing.label))
        and size.cost
        and timing.cost
        and not timing.lacks_update
    ]


def _level(figure: StoredFigure, subjects: Subjects) -> Offer:
    return Offer.of(subjects.security_bits(figure), subjects.facts(figure))


def pareto_front(points: Sequence[ChartPoint]) -> list[ChartPoint]:
    """By rising size, the sound ones than which no other as secure is as small and cheaper."""
    sound = [point for point in points if not point.weakness]
    front = [point for point in sound if not any(_beats(other, point) for other in sound)]
    return sorted(front, key=lambda point: point.size.cost)


def _beats(one: ChartPoint, other: ChartPoint) -> bool:
    """A modelled cost is the lower one only beyond the model's error."""
    cost, other_cost = (
        point.timing.whole_cost * (1 + side * point.timing.model_error)
        for point, side in ((one, 1), (other, -1))
    )
    is_as_good = one.size.cost <= other.size.cost and cost <= other_cost
    is_better = one.size.cost < other.size.cost or cost < other_cost
    return is_as_good and is_better and one.level.covers(other.level)


def cost_against_size(view: View, subjects: Subjects) -> Chart | None:
    """The page labels the points where there is room, in the order of the traces."""
    points = points_of(view, subjects)
    if not points:
        return None
    front = pareto_front(points)
    traces = [
        _scatter(
            [point for point in front if point.level == level],
            str(level),
            {"color": FRONT_COLOURS[place % len(FRONT_COLOURS)]},
            mode="lines+markers",
            line={"shape": "hv", "width": 1},
        )
        for place, level in enumerate(sorted({point.level for point in front}))
    ]
    weak = [point for point in points if point.weakness]
    beaten = [point for point in points if point not in front and not point.weakness]
    traces += [_scatter(weak, "Weak", {"color": RED, "symbol": "x"})] if weak else []
    traces += [_scatter(beaten, "Dominated", {"color": GREY})] if beaten else []
    figure = go.Figure(traces)
    figure.update_layout(
        showlegend=True,
        legend={"orientation": "h", "y": -0.13, "yanchor": "top", "x": 0},
        margin={"t": 35, "r": 15, "l": 70, "b": 30},
        xaxis=LOG_AXIS | {"title": {"text": "Signature (bytes)", "standoff": 4}},
        yaxis=cost_axis(points[0].timing, f"Signing ({view.measure})"),
    )
    return as_chart(figure, 740)


def _scatter(
    points: Sequence[ChartPoint], name: str, marker: dict[str, str], **style: object
) -> go.Scatter:
    return go.Scatter(
        x=[point.size.cost for point in points],
        y=[point.timing.whole_cost * axis_scale(point.timing) for point in points],
        meta={"labels": [point.name for point in points]},
        hovertext=list(map(_hover, points)),
        customdata=[whole_cell(point.timing).origin for point in points],
        hovertemplate="%{hovertext}<extra></extra>",
        marker=marker | {"size": 9},
        cliponaxis=False,
        name=name,
        **{"mode": "markers"} | style,
    )


def _hover(point: ChartPoint) -> str:
    """Plotly reads tags in text, so it is escaped."""
    update = " with its key's update" if point.timing.update else ""
    figures = f"{whole_cell(point.timing).text}{update}, {figure_cell(point.size).text}"
    lines = filter(None, (point.timing.label, point.weakness, figures))
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def distributions(view: View, operation: str, subjects: Subjects) -> Chart:
    timings = sorted(view.timings(operation), key=lambda timing: -timing.cost)
    figure = go.Figure([_box(timing, subjects) for timing in timings])
    title = html.escape(f"{operation} ({view.metric}, {timings[0].row.basis})")
    figure.update_layout(
        showlegend=False,
        margin={"t": 85, "r": 15, "l": 15, "b": 10},
        xaxis=cost_axis(timings[0], title) | {"side": "top"},
        yaxis=NAMES_AXIS | {"range": [-0.5, len(timings) - 0.2]},
    )
    return as_chart(figure, 110 + LINE_PIXELS * len(timings))


def _box(timing: StoredFigure, subjects: Subjects) -> go.Box:
    assert timing.series
    values = np.sort(timing.series.values) * axis_scale(timing)
    ranks = np.linspace(0, len(values) - 1, min(len(values), DRAWN_SAMPLES)).round().astype(int)
    name, weakness = subjects.name(timing), subjects.weakness(timing)
    return go.Box(
        x=values[ranks].tolist(),
        name=html.escape(f"{name} ({weakness})" if weakness else name, quote=False),
        width=0.3,
        customdata=[timing.origin] * len(ranks),
        boxpoints="all",
        pointpos=0,
        marker={"size": 3, "opacity": 0.5, "color": RED if weakness else COLOURS[0]},
        line={"width": 1},
        hoveron="points",
    )


def axis_scale(timing: StoredFigure) -> float:
    """Times are drawn in seconds, so that the ticks read 10µs and 1ms."""
    return 1e-9 if timing.unit == "ns" else 1


def cost_axis(timing: StoredFigure, title: str) -> dict[str, object]:
    return LOG_AXIS | {
        "title": {"text": title, "standoff": 8},
        "ticksuffix": "s" if timing.unit == "ns" else "",
    }


def as_chart(figure: go.Figure, height: int) -> Chart:
    figure.update_layout(
        template="none",
        height=height,
        hovermode="closest",
    )
    chart: Chart = figure.to_plotly_json()
    return chart
