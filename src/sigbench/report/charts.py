"""The page's charts, as Plotly figures. Each mark's `customdata` is the number of its figure."""

import html
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from sigbench.papers.canvas import COLOURS
from sigbench.report.views import Figure, View

Chart = dict[str, Any]
# Of a longer series, this many evenly spaced ranks are drawn, the extremes among them.
DRAWN_SAMPLES = 100
LINE_PIXELS = 30
LOG_AXIS = {
    "type": "log",
    "exponentformat": "SI",
    "minorloglabels": "complete",
    "automargin": True,
    "gridcolor": "#e5e5e5",
}


@dataclass(frozen=True)
class Point:
    timing: Figure
    signature_bytes: float


def points_of(view: View) -> list[Point]:
    sizes = {one.label: one.row.mean for one in view.figures if one.row.metric == "signature"}
    return [
        Point(timing, float(size))
        for timing in view.timings("sign")
        if (size := sizes.get(timing.label)) and timing.cost
    ]


def pareto_front(points: Sequence[Point]) -> list[Point]:
    """By rising size, those than which no other is both as small and cheaper."""
    front: list[Point] = []
    for point in sorted(points, key=lambda one: (one.signature_bytes, one.timing.cost)):
        if point.timing.cost < (front[-1].timing.cost if front else math.inf):
            front.append(point)
    return front


def cost_against_size(view: View) -> Chart | None:
    points = points_of(view)
    if not points:
        return None
    front = pareto_front(points)
    names = _short_names([point.timing for point in points])
    others = [point for point in points if point not in front]
    steps = {"mode": "lines+markers+text", "line": {"shape": "hv"}, "textposition": "bottom center"}
    faint = {"mode": "markers+text", "textposition": "middle right", "textfont": {"size": 10}}
    figure = go.Figure(
        [
            _scatter(others, names, "Dominated", "#777777", **faint),
            _scatter(front, names, "Pareto front", COLOURS[0], **steps),
        ]
    )
    titles = {"xaxis": "Signature (bytes)", "yaxis": f"Signing ({view.unit})"}
    figure.update_layout({axis: LOG_AXIS | {"title": text} for axis, text in titles.items()})
    return _chart(figure, 520)


def _scatter(
    points: Sequence[Point], names: dict[Figure, str], name: str, colour: str, **style: object
) -> go.Scatter:
    return go.Scatter(
        x=[point.signature_bytes for point in points],
        y=[point.timing.cost for point in points],
        text=[names[point.timing] for point in points],
        hovertext=[html.escape(point.timing.label) for point in points],
        customdata=[point.timing.number for point in points],
        hovertemplate="%{hovertext}<br>%{y:,.0f} for %{x:,.0f} bytes<extra></extra>",
        marker={"color": colour, "size": 9},
        cliponaxis=False,
        name=name,
        **style,
    )


def distributions(view: View, operation: str) -> Chart:
    timings = sorted(view.timings(operation), key=lambda timing: -timing.cost)
    names = _short_names(timings)
    figure = go.Figure([_box(timing, names[timing]) for timing in timings])
    unit = f"{timings[0].row.unit}, {timings[0].row.basis}"
    figure.update_layout(
        showlegend=False,
        xaxis=LOG_AXIS | {"title": html.escape(f"{operation} ({unit})"), "dtick": "D2"},
        yaxis={"automargin": True, "type": "category"},
    )
    return _chart(figure, 110 + LINE_PIXELS * len(timings))


def _box(timing: Figure, name: str) -> go.Box:
    assert timing.series
    values = np.sort(timing.series.values)
    ranks = np.linspace(0, len(values) - 1, min(len(values), DRAWN_SAMPLES)).round().astype(int)
    return go.Box(
        x=values[ranks].tolist(),
        name=name,
        customdata=[timing.number] * len(ranks),
        boxpoints="all",
        pointpos=0,
        marker={"size": 3, "opacity": 0.5, "color": COLOURS[0]},
        line={"width": 1},
        hoveron="points",
    )


def _short_names(timings: Sequence[Figure]) -> dict[Figure, str]:
    """The scheme alone, where that is enough. Plotly reads tags in text, so they are escaped."""
    counts = Counter(timing.row.scheme for timing in timings)
    return {
        timing: html.escape(timing.row.scheme if counts[timing.row.scheme] == 1 else timing.label)
        for timing in timings
    }


def _chart(figure: go.Figure, height: int) -> Chart:
    figure.update_layout(
        template="none",
        height=height,
        margin={"t": 30, "r": 50},
        legend={"orientation": "h", "y": 1.08},
        hovermode="closest",
    )
    chart: Chart = figure.to_plotly_json()
    return chart
