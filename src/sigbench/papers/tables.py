"""Lays out a paper's table with our figures."""

from dataclasses import replace

from sigbench.measure.records import LEAKS
from sigbench.papers.digits import digits
from sigbench.papers.grid import (
    Cell,
    Column,
    Grid,
    Number,
    Section,
    plain,
    with_unit,
)
from sigbench.papers.notes import LEGEND, row_notes, table_notes
from sigbench.papers.schema import Exhibit, Quantity, Table
from sigbench.papers.sources import Ours
from sigbench.papers.syntax import Reference
from sigbench.papers.typeset import typeset
from sigbench.papers.values import NOT_APPLICABLE, Missing, Nature, Value

# A table with more columns than this spans both columns of a page.
NARROW_COLUMNS = 3
# A column of words or formulas longer than this wraps, in this share of the line.
WRAP_ABOVE = 28
WRAPPED_SHARE = 0.19
INSIDE_NOISE = "The difference from the baseline is inside the noise."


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
        notes=table_notes(ours, table),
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


def _column(ours: Ours, table: Table, name: str) -> tuple[Column, dict[str, Cell]]:
    quantity = ours.paper.quantities[name]
    notes = (quantity.note,) if quantity.note else ()
    if not quantity.is_figure:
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
    symbol = ours.cell_symbol(cell)
    if symbol != ours.symbol(ours.paper.quantities[cell.name].unit):
        return Cell(with_unit(number, symbol), notes)
    return Cell((number,), notes)


def _is_inside_noise(ours: Ours, ratio: Value) -> bool:
    widening = 1 + ours.noise_floor(ratio)
    return ratio.batch is not None and ratio.low / widening <= 1 <= ratio.high * widening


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
