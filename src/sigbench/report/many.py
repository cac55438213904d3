"""Time and bytes against the number of signatures that one call works on."""

import html
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from sigbench.operations import MANY_OPERATIONS
from sigbench.papers.description.fields import EACH
from sigbench.papers.description.workloads import Setting, key_words, signature_words
from sigbench.report.cells import RUN, PageCell, PageColumn, PageTable, count_cell, figure_cell
from sigbench.report.charts import FRONT_COLOURS, LOG_AXIS, Chart, as_chart, axis_scale, cost_axis
from sigbench.report.numbers import readable
from sigbench.report.subjects import Subjects
from sigbench.report.tables import OPERATION, TARGET
from sigbench.report.views import StoredFigure, figure_key, title_of

DASHES = dict(zip(MANY_OPERATIONS, ("dot", "solid", "dashdot", "dash"), strict=True))
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross")
# By title: the figure that is drawn, and whether it is divided by the number of signatures.
HEIGHTS = {
    "time of all": ("timing", False),
    "time per signature": ("timing", True),
    "bytes of all": ("size", False),
}


@dataclass(frozen=True)
class ManyCall:
    timing: StoredFigure
    size: StoredFigure

    @property
    def signatures(self) -> int:
        return self.timing.row.signatures

    @property
    def keys(self) -> int:
        return self.timing.row.keys


def _calls(figures: Sequence[StoredFigure]) -> list[ManyCall]:
    """A scheme's own step may have the name of such an operation, but it has no size."""
    found: dict[object, dict[str | None, StoredFigure]] = defaultdict(dict)
    for one in figures:
        if (row := one.row).operation in MANY_OPERATIONS:
            found[one.letter, figure_key(row.job, row, row.operation, None)][row.metric] = one
    whole = (own for own in found.values() if {"time", "signature"} <= own.keys())
    return sorted(
        (ManyCall(own["time"], own["signature"]) for own in whole),
        key=lambda call: (call.timing.letter, call.signatures, call.keys, call.timing.cost),
    )


def many_table(figures: Sequence[StoredFigure], subjects: Subjects) -> PageTable:
    columns = [
        *(PageColumn("Scheme"), RUN, TARGET, OPERATION),
        *(PageColumn(title, choice=True) for title in ("Signatures", "Keys")),
        *(PageColumn(title, "Median time") for title in ("All", "Per signature")),
        PageColumn("Size"),
    ]
    return PageTable(columns, [_row(call, subjects) for call in _calls(figures)])


def _row(call: ManyCall, subjects: Subjects) -> list[PageCell]:
    timing = call.timing
    share, error = (one / call.signatures for one in (timing.cost, timing.error("median")))
    return [
        subjects.name_cell(timing, with_count=False),
        PageCell(timing.letter),
        PageCell(timing.row.target, remark=timing.batch_title),
        PageCell(timing.row.operation),
        *map(count_cell, (call.signatures, call.keys)),
        figure_cell(timing),
        PageCell(readable(share, timing.unit, error), share, timing.origin),
        figure_cell(call.size),
    ]


def many_charts(figures: Sequence[StoredFigure], subjects: Subjects) -> list[Chart]:
    """For each batch and length of message that has several numbers of signatures."""
    batches: dict[tuple[str, str], list[ManyCall]] = defaultdict(list)
    for call in _calls(figures):
        batches[title_of(call.timing, with_count=False), call.timing.job.identity].append(call)
    return [
        _against_count(calls, height, subjects) | {"title": f"{title}: {height}"}
        for (title, _), calls in batches.items()
        if len({call.signatures for call in calls}) > 1
        for height in HEIGHTS
    ]


def _lines(calls: list[ManyCall]) -> Iterator[tuple[Setting, list[ManyCall]]]:
    """By the keys that were asked for, of which no more are used than there are signatures."""
    counts = sorted({call.keys for call in calls if call.keys < call.signatures})
    most = max(counts, default=1)
    for count in counts or [1] * all(call.keys == 1 for call in calls):
        yield count, [call for call in calls if call.keys == min(count, call.signatures)]
    if any(call.keys > most for call in calls):
        yield EACH, [call for call in calls if call.keys == call.signatures]


def _against_count(calls: list[ManyCall], height: str, subjects: Subjects) -> Chart:
    """A colour for each scheme, a kind of line for each operation, and a mark for the keys."""
    ways: dict[tuple[str, str], list[ManyCall]] = defaultdict(list)
    for call in calls:
        name, weakness = subjects.name(call.timing), subjects.weakness(call.timing)
        ways[f"{name} ({weakness})" if weakness else name, call.timing.row.operation].append(call)
    lines = [(*way, *line) for way in sorted(ways) for line in _lines(ways[way])]
    names, settings = ([*dict.fromkeys(line[at] for line in lines)] for at in (0, 2))
    figure = go.Figure()
    for name, operation, keys, own in lines:
        colour = FRONT_COLOURS[names.index(name) % len(FRONT_COLOURS)]
        trace = _trace(own, height, f"{name}, {operation}, {key_words(keys)}")
        trace.line = {"color": colour, "dash": DASHES[operation], "width": 1.5}
        trace.marker = {"size": 7, "symbol": SYMBOLS[settings.index(keys) % len(SYMBOLS)]}
        figure.add_trace(trace)
    drawn = getattr(calls[0], HEIGHTS[height][0])
    figure.update_layout(
        showlegend=True,
        legend={"orientation": "h", "y": -0.15, "yanchor": "top", "x": 0},
        margin={"t": 35, "r": 15, "l": 70, "b": 30},
        xaxis=LOG_AXIS | {"title": {"text": "Signatures at once", "standoff": 4}},
        yaxis=cost_axis(drawn, f"{height.capitalize()} ({drawn.statistic}, {drawn.row.basis})"),
    )
    return as_chart(figure, 600)


def _trace(calls: list[ManyCall], height: str, name: str) -> go.Scatter:
    """Plotly reads tags in text, so it is escaped."""
    which, is_share = HEIGHTS[height]
    drawn: list[StoredFigure] = [getattr(call, which) for call in calls]
    name = html.escape(name, quote=False)
    return go.Scatter(
        x=[call.signatures for call in calls],
        y=[one.cost * axis_scale(one) / (one.row.signatures if is_share else 1) for one in drawn],
        name=name,
        mode="lines+markers",
        hovertext=[
            f"{name}<br>{signature_words(call.signatures)}: "
            f"{figure_cell(call.timing).text}, {figure_cell(call.size).text}"
            for call in calls
        ],
        hovertemplate="%{hovertext}<extra></extra>",
        customdata=[one.origin for one in drawn],
    )
