"""Lays out a paper's table with our figures."""

import math
from collections.abc import Iterable
from dataclasses import replace

from sigbench.measure.records import LEAKS
from sigbench.papers.boards import board_notes
from sigbench.papers.finding import describe_machine
from sigbench.papers.grid import (
    Cell,
    Column,
    Grid,
    Number,
    Section,
    plain,
    rounded,
    sentence,
    with_unit,
)
from sigbench.papers.paper import LOADING, is_time
from sigbench.papers.schema import Exhibit, Place, Quantity, Row, Table
from sigbench.papers.sources import Ours
from sigbench.papers.syntax import Reference
from sigbench.papers.typeset import typeset
from sigbench.papers.units import CLOCK, UNITS
from sigbench.papers.values import NOT_APPLICABLE, Missing, Nature, Value

# A table with more columns than this spans both columns of a page.
NARROW_COLUMNS = 3
# A column of words or formulas longer than this wraps, in this share of the line.
WRAP_ABOVE = 28
WRAPPED_SHARE = 0.19
LEGEND = {
    "simulated": "Simulated: run on a cycle-exact simulator, not on a board.",
    "derived": "Derived: computed by a formula, not measured.",
    "cited": "Cited: another's figure, not measured here.",
}
DERIVED_FROM_SIMULATED = "Derived: computed by a formula from simulated figures, not measured."
TICKS = "Ticks are those of a fixed-rate counter, and are not CPU cycles."
INSIDE_NOISE = "The difference from the baseline is inside the noise."
BOLD = "Bold: the best of the figures shown; a host time only if it wins by more than the noise."


def digits(value: Value, quantity: Quantity) -> Number:
    return scaled(value, quantity.unit, quantity.decimals)


def scaled(value: Value, unit: str, decimals: int | None = None) -> Number:
    number = value.number / UNITS[unit].scale
    is_noisy = value.nature == Nature.HOST and value.basis != "cited"
    if decimals is None and not is_noisy and math.isclose(number, round(number)):
        decimals = 0
    return rounded(number, decimals)


def absent_cell(missing: Missing) -> Cell:
    notes = (missing.reason,) if missing.reason else ()
    return Cell((missing.status,), notes, absent=missing.status != NOT_APPLICABLE)


def lay_out(ours: Ours, exhibit: Exhibit) -> Grid:
    """A figure is laid out as a table too, for its CSV twin."""
    table = exhibit if isinstance(exhibit, Table) else _as_table(exhibit)
    columns = [Column("Scheme")]
    cells = {row: [label] for row, label in _labels(ours, table).items()}
    for name in table.columns:
        column, entries = _column(ours, table, name)
        columns.append(column)
        for row, entry in entries.items():
            cells[row].append(entry)
    return Grid(
        name=table.name,
        caption=table.caption or table.name,
        columns=columns,
        sections=[
            Section(group.heading, [cells[row] for row in group.rows]) for group in table.row_groups
        ],
        notes=[
            *table.notes,
            *_legend(ours, table),
            *machine_notes(ours, table),
            *_loading_notes(ours, table),
        ],
        wide=len(table.columns) > NARROW_COLUMNS if table.wide is None else table.wide,
    )


def _as_table(figure: Exhibit) -> Table:
    return Table(name=figure.name, groups=figure.row_groups, columns=figure.columns)


def _labels(ours: Ours, table: Table) -> dict[str, Cell]:
    labels = {}
    for group in table.row_groups:
        above = None
        for name in group.rows:
            row = ours.paper.rows[name]
            title = row.full_title if table.details else row.title
            cell = Cell((title,), row_notes(row, title))
            labels[name] = replace(cell, repeated=cell == above)
            above = cell
    return labels


def row_notes(row: Row, title: str) -> tuple[str, ...]:
    """What sets a row apart, unless its printed title says so."""
    place = row.place.title if row.place else ""
    notes = (
        row.note,
        row.cited and sentence(f"Cited from {row.cited}"),
        f"On {place}." if place not in title else "",
        f"Compiled with {row.flags}." if row.flags not in title else "",
    )
    return tuple(filter(None, notes))


def _column(ours: Ours, table: Table, name: str) -> tuple[Column, dict[str, Cell]]:
    quantity = ours.paper.quantities[name]
    notes = (quantity.note,) if quantity.note else ()
    if quantity.typeset or quantity.fact:
        cells = {row: described(ours, row, quantity) for row in table.row_names}
        longest = max(len(plain(cell)) for cell in cells.values())
        share = WRAPPED_SHARE if longest > WRAP_ABOVE else 0
        return Column(quantity.title, "centre", quantity.group, notes=notes, share=share), cells
    figures = {row: ours.value(Reference(row, name)) for row in table.row_names}
    values = {row: value for row, value in figures.items() if isinstance(value, Value)}
    bases = {value.basis for value in values.values()} - {"cited"}
    shared = bases.pop() if len(bases) == 1 else ""
    best = _best(ours, name, values) if table.bold_best else []
    cells = {
        row: replace(_figure(ours, Reference(row, name), value, shared), bold=row in best)
        if isinstance(value, Value)
        else absent_cell(value)
        for row, value in figures.items()
    }
    basis = shared if shared in LEGEND else ""
    column = Column(
        quantity.title, "right", quantity.group, ours.symbol(quantity.unit), basis, notes
    )
    return column, cells


def described(ours: Ours, name: str, quantity: Quantity) -> Cell:
    row = ours.paper.rows[name]
    if quantity.typeset:
        if quantity.typeset not in row.terms:
            return absent_cell(Missing(NOT_APPLICABLE))
        return Cell((typeset(row.terms[quantity.typeset], ours.paper.description.symbols),))
    fact = ours.fact(row, quantity)
    if isinstance(fact, Missing):
        return absent_cell(fact)
    if isinstance(fact, bool):
        return Cell(("yes" if fact else "no",))
    return Cell((fact if isinstance(fact, str) else Number(repr(fact)),))


def _figure(ours: Ours, cell: Reference, value: Value, column_basis: str) -> Cell:
    quantity = ours.paper.column(cell)
    notes = value.notes
    if quantity.over not in ("", cell.row) and _is_inside_noise(ours, value):
        notes += (INSIDE_NOISE,)
    if value.basis != column_basis and value.basis in LEGEND:
        notes += (LEGEND[value.basis],)
    if quantity.metric == LEAKS:
        return Cell(("found" if value.number else "none found",), notes)
    number = digits(value, quantity)
    if quantity.unit == CLOCK and value.basis == "cited":
        # Its counter is not ours, so it cannot stand under our unit alone.
        return Cell(with_unit(number, _cited_counter(ours, cell)), notes)
    if quantity.unit != ours.paper.quantities[cell.name].unit:
        return Cell(with_unit(number, ours.symbol(quantity.unit)), notes)
    return Cell((number,), notes)


def _is_inside_noise(ours: Ours, ratio: Value) -> bool:
    widening = 1 + ours.noise_floor(ratio)
    return ratio.batch is not None and ratio.low / widening <= 1 <= ratio.high * widening


def _cited_counter(ours: Ours, cell: Reference) -> str:
    figures = ours.paper.published.values()
    in_ticks = any(figure.row == cell.row and figure.unit == "ticks" for figure in figures)
    return "ticks" if in_ticks else "cycles"


def _best(ours: Ours, column: str, values: dict[str, Value]) -> list[str]:
    better = ours.paper.quantities[column].better
    rivals = {
        row: value
        for row, value in values.items()
        if not (value.nature == Nature.HOST and value.basis == "cited")
    }
    if better == "neither" or len(rivals) < 2:
        return []
    leader = (min if better == "lower" else max)(rivals, key=lambda row: rivals[row].number)
    if rivals[leader].nature != Nature.HOST:
        tied = [row for row, value in rivals.items() if value.number == rivals[leader].number]
        return tied if len(tied) < len(rivals) else []
    for row in rivals.keys() - {leader}:
        larger, smaller = (row, leader) if better == "lower" else (leader, row)
        ratio = ours.ratio(Reference(larger, column), Reference(smaller, column))
        if isinstance(ratio, Missing) or ratio.low <= 1 + ours.noise_floor(ratio):
            return []
    return [leader]


def _figures(ours: Ours, table: Exhibit) -> Iterable[tuple[Reference, Value]]:
    for row in table.row_names:
        for name in table.columns:
            quantity, cell = ours.paper.quantities[name], Reference(row, name)
            if (quantity.metric or quantity.formula) and isinstance(one := ours.value(cell), Value):
                yield cell, one


def _legend(ours: Ours, table: Table) -> list[str]:
    figures = list(_figures(ours, table))
    bases = {value.basis for _, value in figures}
    legend = [LEGEND["simulated"]] if "simulated" in bases else []
    if derived := [value for _, value in figures if value.basis == "derived"]:
        simulated = all("simulated" in value.bases for value in derived)
        legend.append(DERIVED_FROM_SIMULATED if simulated else LEGEND["derived"])
    if any(ours.symbol(ours.paper.quantities[cell.name].unit) == "ticks" for cell, _ in figures):
        legend.append(TICKS)
    return [*legend, BOLD] if table.bold_best else legend


def machine_notes(ours: Ours, exhibit: Exhibit) -> list[str]:
    """Names each board, and each host batch's machine once any is not the paper's own host."""
    notes = {}
    rows = []
    for cell, _ in _figures(ours, exhibit):
        for row, quantity in ours.paper.leaves(cell):
            found = ours.finder.find(row, quantity)
            rows += [found] if found else []
            if found and found.job.kind == "host-batch" and (quantity.machine or is_time(quantity)):
                place, run = quantity.place, found.results.manifest.name
                notes[place] = f"{place.title}: {describe_machine(found.job.machine)} (run {run})."
    hosts = [] if notes.keys() <= {Place()} else [f"Machine of {note}" for note in notes.values()]
    return [*hosts, *board_notes(rows)]


def _loading_notes(ours: Ours, table: Table) -> list[str]:
    """One note for each kind of one-time work that the table's timings leave out."""
    costs: dict[tuple[str, str], dict[str, str]] = {}
    for cell, _ in _figures(ours, table):
        for row, quantity in ours.paper.leaves(cell):
            if load := ours.loading(row, quantity):
                holder = LOADING[quantity.operation].removeprefix("load-")
                cost = f"{grouped(scaled(load, quantity.unit))}\xa0{ours.symbol(quantity.unit)}"
                entry = "" if ours.is_minor(load, row, quantity) else f"{cost} for {row.full_title}"
                costs.setdefault((holder, ours.finder.place_title(quantity)), {}).setdefault(
                    row.full_title, entry
                )
    notes = []
    for (holder, target), entries in costs.items():
        parts = [entry for entry in entries.values() if entry]
        if len(parts) < len(entries):
            parts.append(f"{'otherwise ' if parts else ''}under a quarter of one call")
        opening = f"Not included, done once when the {holder} loads its key ({target})"
        notes.append(f"{opening}: {'; '.join(parts)}.")
    return notes


def grouped(number: Number) -> str:
    """A number inside running text, with its digits in threes as siunitx sets them."""
    whole, point, decimals = number.digits.partition(".")
    if len(whole) > 4:
        whole = f"{int(whole):,}".replace(",", "\N{NARROW NO-BREAK SPACE}")
    return whole + point + decimals
