"""Lays out a paper's table with our figures, and with all that there is to note of them."""

import math
from dataclasses import replace

from sigbench.measure.records import LEAKS
from sigbench.papers.description.expansion import rows_by_target
from sigbench.papers.description.schema import (
    SECURITY_BITS,
    Exhibit,
    Location,
    Quantity,
    RowGroup,
    Table,
)
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import readable_unit
from sigbench.papers.grid import (
    Cell,
    Cite,
    Column,
    Grid,
    Inline,
    Number,
    Section,
    plain,
    with_unit,
)
from sigbench.papers.note import NeededNote, Note, NoteKind, as_note
from sigbench.papers.rendering.exhibit_notes import (
    BASES,
    exhibit_notes,
    row_notes,
    value_notes,
    written,
)
from sigbench.papers.rendering.headings import headed
from sigbench.papers.rendering.many import with_manner
from sigbench.papers.rendering.mathematics import typeset
from sigbench.papers.values.chips import meterings
from sigbench.papers.values.digits import digits, marked
from sigbench.papers.values.levels import Levels, level_notes, levels
from sigbench.papers.values.ranking import PARETO_RULE, best, contests, pareto_front
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import NOT_APPLICABLE, NOT_STATED, Missing, Value
from sigbench.plugins.security import level_of

# A table with more columns than this spans both columns of a page.
NARROW_COLUMNS = 3
# A column of words or formulas longer than this wraps, in this share of the line.
WRAP_ABOVE = 28
WRAPPED_SHARE = 0.19
YES_OR_NO = (
    *("stateful", "post_quantum", "forward_secure"),
    *("constant_time", "needs_servers", "designated_verifier"),
)
INSIDE_NOISE = Note(
    "The difference from the baseline is inside the noise.",
    NoteKind.NOISE,
    "Not significantly different from 1.",
)
BOLD = Note(
    "Bold: the best of a column, if it wins by more than the errors and the noise.",
    NoteKind.BOLD,
    "Bold: best, beyond measurement error.",
)
SECURITY = Note(
    "Security is stated, not measured: classical, against chosen messages, over a key's life.",
    NoteKind.SECURITY,
)


def absent_cell(missing: Missing) -> Cell:
    notes = (as_note(missing.reason, NoteKind.REASON),) if missing.reason else ()
    return Cell((missing.status,), notes, absent=missing.status != NOT_APPLICABLE)


def lay_out(ours: Ours, exhibit: Exhibit) -> Grid:
    """A figure is laid out as a table too, for its CSV twin."""
    table = exhibit if isinstance(exhibit, Table) else _as_table(exhibit)
    security = levels(ours, table)
    parts = [(Column("Scheme"), _labels(ours, table, security))]
    if security.are_added:
        parts.append(_security_column(security))
    parts += [_column(ours, table, name, security) for name in table.columns]
    if table.pareto:
        parts.append(_pareto_column(ours, table))
    notes: list[str] = [*exhibit_notes(ours, table)]
    if any(cell.bold for _, cells in parts for cell in cells.values()):
        notes.append(_bold_among(security) if security.are_mixed else BOLD)
    return Grid(
        name=table.name,
        caption=table.title,
        columns=[column for column, _ in parts],
        sections=[
            Section(
                _heading(ours, table, group),
                [[cells[row] for _, cells in parts] for row in group.rows],
            )
            for group in table.row_groups
        ],
        notes=notes,
        wide=len(parts) - 1 > NARROW_COLUMNS if table.wide is None else table.wide,
    )


def _heading(ours: Ours, table: Table, group: RowGroup) -> str:
    """In a sweep of targets it names the target, and the bases that its cells then need not."""
    target = next(one for one, rows in rows_by_target(table).items() if group.rows[0] in rows)
    if not target:
        return group.heading
    title = ours.paper.heading_of(Location(target))
    if ours.paper.chip(target):
        [used] = meterings(ours.paper, ours.results.manifest, [], group.rows[0])
        title += f" at {used.model.chip.megahertz:g} MHz"
    title = ", ".join(filter(None, [title, _section_bases(ours, table)[group.rows[0]]]))
    return ": ".join(filter(None, [title, group.heading]))


def _section_bases(ours: Ours, table: Table) -> dict[str, str]:
    """By row: how the times of its target were found, if a heading says so."""
    bases: dict[str, str] = {}
    for target, rows in rows_by_target(table).items():
        columns = [one for one in table.columns if target and ours.paper.quantities[one].is_figure]
        values = (ours.value(Reference(row, one)) for row in rows for one in columns)
        timed = {
            basis
            for one in values
            if isinstance(one, Value) and one.timed_on
            for basis in one.bases
        }
        own = timed & {"modelled", "simulated"}
        bases |= dict.fromkeys(rows, min(own) if len(own) == 1 and "measured" not in timed else "")
    return bases


def _pareto_column(ours: Ours, table: Table) -> tuple[Column, dict[str, Cell]]:
    front = pareto_front(ours, table, table.pareto)
    words = {True: "yes", False: "no", None: NOT_APPLICABLE}
    cells = {row: Cell((words[front.get(row)],)) for row in table.row_names}
    over = [ours.paper.quantities[one] for one in table.pareto]
    whole = " and ".join(f"“{one.full_title}”" for one in over)
    is_distinct = len({one.title for one in over}) == len(over)
    short = " and ".join(f"“{one.title}”" for one in over) if is_distinct else whole
    note = NeededNote(
        f"The front is over {whole}. {PARETO_RULE}",
        NoteKind.SECURITY,
        f"Over {short}, against rows that offer as much.",
    )
    return Column("Pareto front", "centre", notes=(note,), name="pareto-front"), cells


def _bold_among(security: Levels) -> Note:
    level = min(level_of(security.stated[row]) for row in security.strong)
    among = f"at the {level:.0f}-bit level"
    return Note(f"{BOLD[:-1]}, among the rows {among}.", NoteKind.SECURITY, f"Bold: best {among}.")


def _as_table(figure: Exhibit) -> Table:
    shared = {"name": figure.name, "columns": figure.columns, "show_security": figure.show_security}
    parts = rows_by_target(figure).values() if figure.swept_targets else ()
    groups = [RowGroup(rows=tuple(rows)) for rows in parts] or figure.row_groups
    table = Table.model_validate(shared | {"groups": groups, "pareto": figure.pareto_columns})
    return table.model_copy(update={"sweep": figure.sweep})


def _labels(ours: Ours, table: Table, security: Levels) -> dict[str, Cell]:
    labels = {}
    for group in table.row_groups:
        above = None
        for name in group.rows:
            row = ours.paper.rows[name]
            title = with_manner(ours, table, row.full_title if table.details else row.title, [name])
            content = (title, Cite(row.cite)) if row.cite else (title,)
            cell = Cell(
                content, (*row_notes(ours, table, name, title), *level_notes(security, name))
            )
            data = title if row.label or row.cited else title.replace(row.title, row.scheme, 1)
            labels[name] = replace(cell, repeated=cell == above, data=data)
            above = cell
    return labels


def _security_column(security: Levels) -> tuple[Column, dict[str, Cell]]:
    cells = {
        row: absent_cell(Missing(NOT_STATED)) if bits is None else Cell((_whole_bits(bits),))
        for row, bits in security.bits.items()
    }
    return Column("Security", "right", unit="bits", notes=(SECURITY,), name=SECURITY_BITS), cells


def _whole_bits(bits: float) -> Number:
    """A level is never rounded up."""
    return Number(str(math.floor(bits)))


def _column(
    ours: Ours, table: Table, name: str, security: Levels
) -> tuple[Column, dict[str, Cell]]:
    quantity = headed(ours.paper, table, name)
    notes = written(quantity.note, NoteKind.COLUMN)
    column = Column(quantity.title, "right", quantity.group, notes=notes, name=name)
    references = {row: Reference(row, name) for row in table.row_names}
    if quantity.is_figure:
        column, cells = _figures(ours, column, references, _section_bases(ours, table))
    else:
        cells = {row: described(ours, cell) for row, cell in references.items()}
        column = _for_descriptions(replace(column, unit=ours.symbol(quantity.unit)), cells)
    if table.bold_best and quantity.is_ranked:
        figures = {row: ours.value(cell) for row, cell in references.items()}
        values = {row: value for row, value in figures.items() if isinstance(value, Value)}
        if quantity.fact == "capacity":
            values = {
                row: one if one.number else Value.point(math.inf) for row, one in values.items()
            }
        for rows in contests(ours.paper, table, [name]):
            own = {row: values[row] for row in rows if row in values}
            for row in best(ours, name, own, security.strong):
                cells[row] = replace(cells[row], bold=True)
    return column, cells


def _for_descriptions(column: Column, cells: dict[str, Cell]) -> Column:
    if any(isinstance(cell.content[0], Number) for cell in cells.values()):
        return column
    longest = max(len(plain(cell)) for cell in cells.values())
    return replace(column, align="centre", share=WRAPPED_SHARE if longest > WRAP_ABOVE else 0)


def described(ours: Ours, cell: Reference) -> Cell:
    """A fact, or a typeset term."""
    paper = ours.paper
    row, quantity = paper.rows[cell.row or ""], paper.quantities[cell.name]
    if quantity.typeset:
        term = row.terms.get(cell.name) or row.terms.get(quantity.typeset)
        if not term or paper.omits(cell):
            return absent_cell(Missing(NOT_APPLICABLE))
        return Cell((typeset(term, paper.description.symbols),))
    fact = ours.fact(row, quantity)
    if isinstance(fact, str) and cell.name not in row.terms and not paper.omits(cell):
        return Cell((fact,))
    value = ours.value(cell)
    if isinstance(value, Missing):
        return absent_cell(value)
    if isinstance(fact, bool) or quantity.fact in YES_OR_NO:
        return Cell(("yes" if value.number else "no",))
    if quantity.fact == "capacity" and not value.number:
        return Cell(("unlimited",))
    if quantity.decimals is not None:
        return Cell((digits(value, quantity),))
    is_level = quantity.fact == SECURITY_BITS
    return Cell((_whole_bits(value.number) if is_level else Number(repr(value.number)),))


def figure(ours: Ours, cell: Reference, value: Value) -> tuple[Inline, ...]:
    """By itself, so with its unit."""
    quantity = in_readable_unit(ours.paper.column(cell), [value])
    return _with_symbol(value, quantity, _symbol(ours, cell, quantity))


def in_readable_unit(quantity: Quantity, values: list[Value]) -> Quantity:
    unit = readable_unit(quantity.unit, [value.number for value in values])
    changes = {} if unit == quantity.unit else {"unit": unit, "decimals": None}
    return quantity.model_copy(update=changes)


def _symbol(ours: Ours, cell: Reference, printed: Quantity) -> str:
    is_own = printed.unit == ours.paper.column(cell).unit
    return ours.cell_symbol(cell) if is_own else ours.symbol(printed.unit)


def _with_symbol(value: Value, quantity: Quantity, symbol: str) -> tuple[Inline, ...]:
    *sign, _ = marked(value, number := digits(value, quantity))
    return (*sign, *with_unit(number, symbol)) if symbol else (*sign, number)


def _figures(
    ours: Ours, column: Column, references: dict[str, Reference], section_bases: dict[str, str]
) -> tuple[Column, dict[str, Cell]]:
    """The header has the unit if all cells share it. Otherwise each has its own."""
    paper = ours.paper
    figures = {row: ours.value(cell) for row, cell in references.items()}
    values = {row: value for row, value in figures.items() if isinstance(value, Value)}
    own_unit = [row for row in values if column.name in paper.rows[row].units]
    usual = in_readable_unit(
        paper.quantities[column.name], [one for row, one in values.items() if row not in own_unit]
    )
    printed = {row: paper.column(references[row]) if row in own_unit else usual for row in values}
    symbols = {row: _symbol(ours, references[row], printed[row]) for row in values}
    usual_symbol, is_mixed = ours.symbol(usual.unit), len(set(symbols.values())) > 1
    bases = {value.basis for value in values.values()} - {"cited"}
    is_derived = all("derived" in one.bases for one in values.values() if one.basis != "cited")
    basis = min(bases) if len(bases) == 1 else "derived" if bases and is_derived else ""
    cells = {}
    for row, value in figures.items():
        if isinstance(value, Missing):
            cells[row] = absent_cell(value)
            continue
        notes = _cell_notes(ours, references[row], value, (basis, section_bases[row]))
        if is_mixed and symbols[row] != usual_symbol and usual_symbol in symbols.values():
            notes += (Note.short(f"In {symbols[row]}, not {usual_symbol}.", NoteKind.UNIT),)
        content = _with_symbol(value, printed[row], symbols[row] * is_mixed)
        if usual.metric == LEAKS:
            content = ("found" if value.number else "none found",)
        cells[row] = Cell(content, notes)
    unit = "" if is_mixed else next(iter(symbols.values()), usual_symbol)
    return replace(column, unit=unit, basis=basis if basis in BASES else ""), cells


def _cell_notes(
    ours: Ours, cell: Reference, value: Value, stated_bases: tuple[str, ...]
) -> tuple[str, ...]:
    notes = value_notes(value)
    if ours.paper.quantities[cell.name].over not in ("", cell.row) and _may_be_1(ours, value):
        notes += (INSIDE_NOISE,)
    if value.basis not in stated_bases and value.basis in BASES:
        notes += (BASES[value.basis],)
    return notes


def _may_be_1(ours: Ours, ratio: Value) -> bool:
    widening = 1 + ours.noise_floor(ratio)
    low, high = ratio.span
    return (ratio.batch is not None or low < high) and low / widening <= 1 <= high * widening
