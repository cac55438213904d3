"""Draws a bar for each row, beside the published one."""

from collections.abc import Iterator

from matplotlib.axes import Axes

from sigbench.papers.description.published import Published
from sigbench.papers.description.schema import Figure
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import CLOCK, UNITS
from sigbench.papers.note import Note, NoteKind
from sigbench.papers.rendering.escape import one_line
from sigbench.papers.rendering.exhibit_notes import MINOR_ERROR
from sigbench.papers.rendering.figures.canvas import (
    COLOURS,
    axis_title,
    in_decades,
    own_title,
    plain_ticks,
    wrapped,
)
from sigbench.papers.rendering.headings import headed
from sigbench.papers.rendering.many import with_manner
from sigbench.papers.rendering.tables import in_readable_unit
from sigbench.papers.values.digits import digits, grouped, sign
from sigbench.papers.values.levels import levels
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import Missing, Nature, Value

COLOURS_BY_KIND = {"ours": COLOURS[0], "cited": COLOURS[4], "published": "#BBBBBB"}
BAR_HEIGHT = 0.38
# Bars that differ by more than this factor get a logarithmic axis.
WIDE_RANGE = 1000
# What fits under the bars, in one panel and in several, which share the rows' names.
TITLE_LETTERS = (30, 46)
NAME_LETTERS = 30
WHISKERS = Note.short("Whiskers are 95% intervals.", NoteKind.DRAWING)
MODEL_WHISKERS = Note.short("Whiskers are 95% intervals plus the model's error.", NoteKind.DRAWING)


def _lines_of(figure: Figure) -> list[tuple[str, str]]:
    """From the top: a heading or a row, and an empty string for the other."""
    lines = []
    for group in figure.row_groups:
        lines += [(group.heading, "")] * bool(group.heading) + [("", row) for row in group.rows]
    return lines


def bar_notes(ours: Ours, figure: Figure) -> Iterator[Note]:
    values = [one for one in map(ours.value, figure.cells) if isinstance(one, Value)]
    if whiskered := list(filter(_has_whisker, values)):
        yield MODEL_WHISKERS if any(one.model_errors for one in whiskered) else WHISKERS


def _has_whisker(value: Value) -> bool:
    low, high = value.span
    return value.has_interval and high - low > 2 * MINOR_ERROR * abs(value.number)


def draw_bars(ours: Ours, figure: Figure, name: str, panel: Axes) -> None:
    places = {row: place for place, (_, row) in enumerate(_lines_of(figure)) if row}
    values = {row: ours.value(Reference(row, name)) for row in places}
    figures = [value for value in values.values() if isinstance(value, Value)]
    quantity = in_readable_unit(headed(ours.paper, figure, name), figures)
    scale = UNITS[quantity.unit].scale
    published = _published(ours, name, values)
    lengths = [one.number / scale for one in figures]
    lengths += [one.number / scale for one in published.values()]
    start = _scale_lengths(panel, figure, lengths)
    for row, value in values.items():
        place: float = places[row]
        if printed := published.get(row):
            length = printed.number / scale
            _bar(panel, place - BAR_HEIGHT / 2, length, "published", printed.source)
            _label(panel, place - BAR_HEIGHT / 2, max(length, start), f"{length:.12g}")
            place += BAR_HEIGHT / 2
        if isinstance(value, Missing):
            _label(panel, place, start, value.status, "italic")
            continue
        label = sign(value) + grouped(digits(value, quantity)).replace(
            "\N{NARROW NO-BREAK SPACE}", " "
        )
        if quantity.unit == CLOCK and value.basis == "cited":
            label += f" {ours.cell_symbol(Reference(row, name))}"
        _bar(panel, place, value.number / scale, "cited" if value.basis == "cited" else "ours")
        low, high = value.span
        end = high if _has_whisker(value) else value.number
        if _has_whisker(value):
            panel.hlines(place, low / scale, high / scale, "black", linewidth=0.7)
        _label(panel, place, max(end / scale, start), label)
    _name_rows(ours, figure, panel)
    bases = {value.basis for value in figures}
    # The legend tells cited bars from ours.
    title = axis_title(
        ours, quantity, bases - {"cited"} or bases, own_title(figure, figure.x_title, name)
    )
    panel.set_xlabel(wrapped(title, TITLE_LETTERS[figure.panels > 1]))
    panel.set_ylabel(own_title(figure, figure.y_title, name))


def _published(ours: Ours, name: str, values: dict[str, Value | Missing]) -> dict[str, Published]:
    """Another machine's time must not stand beside ours."""
    if any(isinstance(one, Value) and one.nature == Nature.HOST for one in values.values()):
        return {}
    own = (row for row in values if not ours.paper.rows[row].cited)
    figures = {row: ours.paper.published.get(Reference(row, name)) for row in own}
    return {row: one for row, one in figures.items() if one and one.digits}


def _scale_lengths(panel: Axes, figure: Figure, lengths: list[float]) -> float:
    """Leaves room for the labels, and returns where the bars start."""
    positive = [one for one in lengths if one > 0]
    least, most = min(positive, default=1), max(positive, default=1)
    is_wide = most > WIDE_RANGE * least and min(lengths) >= 0
    if figure.x_scale == "log" or (is_wide and not figure.x_scale):
        in_decades(panel, "x", least / 1.5, most)
        start = panel.get_xlim()[0]
        panel.set_xlim(start, most * (most / start) ** 0.3)
        return start
    panel.set_xlim(min(0, 1.05 * min(lengths, default=0)), 1.25 * most)
    plain_ticks(panel.xaxis)
    return 0


def line_titles(ours: Ours, figure: Figure) -> list[str]:
    security = levels(ours, figure)

    def title(row: str) -> str:
        own = with_manner(ours, figure, ours.paper.rows[row].full_title, [row])
        return security.tagged(own, row)

    return [
        wrapped(one_line(heading or title(row)), NAME_LETTERS) for heading, row in _lines_of(figure)
    ]


def _name_rows(ours: Ours, figure: Figure, panel: Axes) -> None:
    lines = _lines_of(figure)
    panel.set_yticks(range(len(lines)), line_titles(ours, figure))
    for label, (heading, _) in zip(panel.get_yticklabels(), lines, strict=False):
        label.set_fontstyle("italic" if heading else "normal")
    panel.tick_params("y", length=0)
    panel.set_ylim(len(lines) - 0.4, -0.6)


def _bar(panel: Axes, place: float, length: float, kind: str, source: str = "") -> None:
    title = one_line(f"{kind}: {source}") if source else kind
    panel.barh(place, length, BAR_HEIGHT, color=COLOURS_BY_KIND[kind], gid=title)


def _label(panel: Axes, place: float, at: float, text: str, style: str = "normal") -> None:
    panel.annotate(
        text, (at, place), (3, 0), textcoords="offset points", va="center", size=7, style=style
    )
