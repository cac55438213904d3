"""Draws a paper's figures, as vector PDFs."""

from pathlib import Path

from matplotlib.axes import Axes

from sigbench.papers.canvas import COLOURS, axis_title, drawing
from sigbench.papers.digits import digits, grouped
from sigbench.papers.escape import one_line
from sigbench.papers.grid import Grid
from sigbench.papers.lives import draw_lives, life_remarks, life_samples
from sigbench.papers.notes import machine_notes, row_notes
from sigbench.papers.scatter import draw_scatter, scatter_remarks
from sigbench.papers.schema import Figure
from sigbench.papers.sources import Ours
from sigbench.papers.sweeps import BARS, draw_sweep, sweep_points
from sigbench.papers.syntax import Reference
from sigbench.papers.tables import lay_out
from sigbench.papers.units import CLOCK, UNITS
from sigbench.papers.values import Missing, Nature, Value

PUBLISHED_COLOUR = "#BBBBBB"
PANEL_INCHES = 3.35
BAR_HEIGHT = 0.38
NAMED_IN_FULL = 2


def figure_data(ours: Ours, figure: Figure) -> Grid:
    if figure.sweep:
        return sweep_points(ours, figure, figure.sweep)
    return life_samples(ours, figure) if figure.kind == "life" else lay_out(ours, figure)


def explanation(ours: Ours, figure: Figure) -> str:
    """What the caption must add."""
    own = life_remarks(ours, figure) if figure.kind == "life" else _remarks(ours, figure)
    if figure.kind == "scatter":
        own += scatter_remarks(ours, figure)
    return " ".join([*own, *machine_notes(ours, figure)])


def _remarks(ours: Ours, figure: Figure) -> list[str]:
    """What a table would say in footnotes, each once, after the rows that it is about."""
    about: dict[str, dict[str, None]] = {}
    has_bars = False
    for name in figure.row_names:
        row = ours.paper.rows[name]
        notes = list(row_notes(row, row.full_title))
        for value in (ours.value(Reference(name, column)) for column in figure.columns):
            if isinstance(value, Value):
                notes += value.notes
                has_bars |= bool(figure.sweep) and value.low != value.high
            elif value.reason:
                notes.append(f"{value.status.capitalize()}. {value.reason.splitlines()[0]}")
        for note in notes:
            about.setdefault(note, {})[row.full_title] = None
    remarks = [f"{_named(list(titles))}: {note}" for note, titles in about.items()]
    return [BARS] * has_bars + remarks


def _named(titles: list[str]) -> str:
    """The points of a sweep share the start of their titles, which then stands for all."""
    starts = dict.fromkeys(title.rpartition(", ")[0] or title for title in titles)
    return "; ".join(titles if len(titles) <= NAMED_IN_FULL else starts)


def draw(ours: Ours, figure: Figure, path: Path) -> None:
    has_bars = figure.kind == "bars" and not figure.sweep
    height = 0.8 + 0.27 * len(figure.row_names) if has_bars else 2.9
    with drawing(path, PANEL_INCHES * figure.panels, height) as canvas:
        panels = canvas.subplots(1, figure.panels, squeeze=False, sharey=has_bars)
        _fill(ours, figure, list(panels[0]))
        entries = {
            artist.get_gid(): artist
            for panel in panels[0]
            for artist in panel.get_children()
            if artist.get_gid()
        }
        if len(entries) > 1 or (entries and not has_bars):
            columns = len(figure.columns) + 1
            canvas.legend(entries.values(), entries, loc="outside upper center", ncols=columns)
        for artist in canvas.findobj(lambda artist: bool(artist.get_gid())):
            artist.set_gid(None)


def _fill(ours: Ours, figure: Figure, panels: list[Axes]) -> None:
    if figure.kind == "scatter":
        draw_scatter(ours, figure, *panels)
        return
    draw_panel = draw_sweep if figure.sweep else _draw_bars if figure.kind == "bars" else draw_lives
    for panel, name in zip(panels, figure.columns, strict=True):
        draw_panel(ours, figure, name, panel)


def _draw_bars(ours: Ours, figure: Figure, name: str, panel: Axes) -> None:
    quantity = ours.paper.quantities[name]
    scale = UNITS[quantity.unit].scale
    values = [ours.value(Reference(row, name)) for row in figure.row_names]
    figures = [value for value in values if isinstance(value, Value)]
    # Another machine's time must not stand beside ours.
    on_host = any(value.nature == Nature.HOST for value in figures)
    for place, (row, value) in enumerate(zip(figure.row_names, values, strict=True)):
        printed = ours.paper.published.get(Reference(row, name))
        offset = 0.0
        if printed and printed.digits and not (on_host or ours.paper.rows[row].cited):
            offset = BAR_HEIGHT / 2
            label = f"{printed.number / scale:.12g}"
            _bar(panel, place - offset, printed.number / scale, label, "published", printed.source)
        if isinstance(value, Missing):
            _label(panel, place + offset, 0, value.status, "italic")
        else:
            label = grouped(digits(value, quantity))
            if quantity.unit == CLOCK and value.basis == "cited":
                label += f" {ours.cell_symbol(Reference(row, name))}"
            kind = "cited" if value.basis == "cited" else "ours"
            _bar(panel, place + offset, value.number / scale, label, kind)
    titles = [one_line(ours.paper.rows[row].full_title) for row in figure.row_names]
    panel.set_yticks(range(len(titles)), titles)
    panel.set_ylim(len(titles) - 0.4, -0.6)
    panel.margins(x=0.15)
    panel.set_xlim(left=0)
    panel.set_xlabel(axis_title(ours, quantity, {value.basis for value in figures}))


def _bar(panel: Axes, place: float, length: float, label: str, kind: str, source: str = "") -> None:
    colour = {"ours": COLOURS[0], "cited": COLOURS[4], "published": PUBLISHED_COLOUR}[kind]
    panel.barh(
        place,
        length,
        BAR_HEIGHT,
        color=colour,
        gid=one_line(f"{kind}: {source}") if source else kind,
    )
    _label(panel, place, length, label, "normal")


def _label(panel: Axes, place: float, at: float, text: str, style: str) -> None:
    panel.annotate(
        text, (at, place), (3, 0), textcoords="offset points", va="center", size=7, style=style
    )
