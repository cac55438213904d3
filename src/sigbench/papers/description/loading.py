"""Reads a paper's folder, and refuses what does not fit together before anything is measured."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from sigbench.derive.energy import EnergySettings
from sigbench.errors import InputError, located, require_known, suggestion
from sigbench.files import read_toml
from sigbench.papers.description.citations import read_bibliography
from sigbench.papers.description.claim_schema import ErrataFile, Step
from sigbench.papers.description.expansion import expanded
from sigbench.papers.description.fillable import refuse_empty_columns
from sigbench.papers.description.idle_keys import (
    check_note_names,
    check_workloads,
    refuse_idle_keys,
)
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.published import Published, read_published
from sigbench.papers.description.quantities import all_quantities, check_quantity
from sigbench.papers.description.schema import Exhibit, Figure, Location, PaperFile, Quantity, Row
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import CLOCK, UNITS, suits
from sigbench.platforms import EVERY_CHIP, HOST_PLATFORM, Platform, readable_platforms
from sigbench.plugins.manifest import NAME_PATTERN
from sigbench.plugins.parameters import split_spec
from sigbench.targets import HOST
from sigbench.workspace import Workspace

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}")
# The stems of the files that every paper has.
RESERVED_NAMES = ("macros", "verdicts", "claims")


def load_paper(folder: Path) -> Paper:
    if not NAME.fullmatch(folder.name):
        raise InputError(f"{folder}: a paper's name has only letters, digits, '-' and '_'")
    description = read_toml(folder / "paper.toml", PaperFile)
    errata = folder / "errata.toml"
    chips = {one.name: one for one in readable_platforms(Workspace(folder.parent.parent))[0]}
    with located(folder / "paper.toml", "energy"):
        _check_chips(description.energy, chips)
    paper = Paper(
        folder=folder,
        description=description,
        rows=_rows(description),
        quantities=all_quantities(
            description.quantities,
            [*chips.values()],
            description.energy.sensors,
            description.constants,
        ),
        published=_published(folder / "published.csv"),
        errata=read_toml(errata, ErrataFile).errata if errata.exists() else (),
        energy=_energy(folder / "energy.toml", description.energy, chips),
        chips=chips,
        bibliography=read_bibliography(folder, description),
    )
    with located(folder / "paper.toml"):
        _check_quantities(paper)
        written, paper = paper, expanded(paper)
        _check_description(paper)
    for figure in paper.published.values():
        with located(folder / "published.csv", f"line {figure.line}"):
            _check_published(paper, figure)
    for position, erratum in enumerate(paper.errata):
        with located(errata, f"errata.{position}"):
            for step in erratum.steps:
                _check_step(paper, step)
            for name in erratum.claims:
                require_known("claim", name, [claim.name for claim in description.claims])
    with located(folder / "paper.toml"):
        refuse_idle_keys(written)
        check_workloads(paper)
        refuse_empty_columns(paper)
    return paper


def runs_only_when_named(folder: Path) -> bool:
    """Without checking the rest, which may need chips or schemes that are not here."""
    return read_toml(folder / "paper.toml", PaperFile).only_when_named


def _rows(description: PaperFile) -> dict[str, Row]:
    """A row that has no entry in [rows] is a scheme, named as on the command line."""
    exhibits: list[Exhibit] = [*description.tables, *description.figures]
    named = {name: Row(scheme=name) for one in exhibits for name in one.row_names if name}
    return named | description.rows


def _published(path: Path) -> dict[Reference, Published]:
    figures: dict[Reference, Published] = {}
    for figure in read_published(path) if path.exists() else ():
        cell = Reference(figure.row, figure.quantity)
        if cell in figures:
            raise InputError(
                f"{path}: line {figure.line}: line {figures[cell].line} has {cell} too"
            )
        figures[cell] = figure
    return figures


class _EnergyFile(EnergySettings):
    format: Literal[1] = 1


def _energy(path: Path, own: EnergySettings, chips: dict[str, Platform]) -> EnergySettings:
    """The paper's model, with the user's changes."""
    if not path.exists():
        return own
    changes = read_toml(path, _EnergyFile)
    with located(path):
        _check_chips(changes, chips)
        for name in changes.sensors:
            require_known("sensor", name, own.sensors)
    return own.changed_by(changes, chips.values())


def _check_chips(settings: EnergySettings, chips: dict[str, Platform]) -> None:
    for name in settings.chips:
        with located("chips"):
            require_known("platform", name, chips)


def _require_distinct(kind: str, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"the {kind} '{name}' is used twice")


def _check_quantities(paper: Paper) -> None:
    for name, quantity in paper.quantities.items():
        with located(f"quantities.{name}"):
            check_quantity(quantity)
            paper.target(quantity.target)
            if quantity.over:
                require_known("row", quantity.over, paper.rows)


def _check_description(paper: Paper) -> None:
    description = paper.description
    for name in paper.quantities.keys() & paper.constant_names:
        raise InputError(f"'{name}' is both a constant and a quantity")
    for name, row in paper.rows.items():
        with located(f"rows.{name}"):
            _check_row(paper, name, row)
    names = [exhibit.name for exhibit in paper.exhibits]
    _require_distinct("file name", names)
    for name in set(names) & {*RESERVED_NAMES, paper.name.lower()}:
        owner = "every paper has" if name in RESERVED_NAMES else "the paper's report has"
        raise InputError(f"{name}: {owner} files of this name; give the table or figure another")
    for kind, exhibits in (("table", description.tables), ("figure", description.figures)):
        _require_distinct(f"{kind} number", [one.number for one in exhibits if one.number])
    _require_distinct("claim name", [claim.name for claim in description.claims])
    for exhibit in paper.exhibits:
        with located(exhibit.name):
            _check_exhibit(paper, exhibit)
    for claim in description.claims:
        with located(f"claim {claim.name}"):
            for formula in claim.formulas:
                _check_counter(claim.unit, paper.formula_leaves(formula))


def _check_row(paper: Paper, name: str, row: Row) -> None:
    if row.scheme and not re.fullmatch(NAME_PATTERN, split_spec(row.scheme).name):
        hint = suggestion(row.scheme, paper.description.rows.keys() - {name})
        raise InputError(f"'{row.scheme}' is neither a scheme's name nor a row; {hint}")
    if row.target:
        paper.target(row.target)
    for platform in row.unimplemented:
        with located("unimplemented"):
            require_known("platform", platform, [HOST_PLATFORM, EVERY_CHIP, *paper.chips])
    for quantity in (*row.omit, *row.needs_full, *row.units):
        require_known("quantity", quantity, paper.quantities)
    for quantity, unit in row.units.items():
        usual = paper.quantities[quantity].unit
        if CLOCK in (unit, usual) or not suits(usual, UNITS[unit].dimension):
            raise InputError(f"units.{quantity}: '{unit}' cannot stand for '{usual}'")
    for term in row.terms:
        list(paper.leaves(Reference(name, term)))


def _check_exhibit(paper: Paper, exhibit: Exhibit) -> None:
    _require_distinct("column", list(exhibit.columns))
    check_note_names(exhibit)
    _check_pareto(paper, exhibit)
    for column in exhibit.columns:
        quantity = paper.quantities[column]
        if quantity.typeset:
            terms = {term for row in paper.rows.values() for term in row.terms}
            require_known("term", quantity.typeset, terms)
        if isinstance(exhibit, Figure) and not _can_plot(exhibit, quantity):
            raise InputError(f"a '{exhibit.kind}' figure cannot show '{column}'")
        for row in exhibit.row_names:
            leaves = list(paper.leaves(Reference(row, column)))
            _check_counter(quantity.unit, leaves)
            if exhibit.sweep and any(one != paper.rows[row] for one, _ in leaves):
                raise InputError(f"'{column}' uses another row, which the sweep would not vary")


def _check_pareto(paper: Paper, exhibit: Exhibit) -> None:
    columns = exhibit.pareto_columns
    with located("pareto"):
        if len(set(columns)) == 1:
            raise InputError("a front needs two columns or more; for one, use bold_best")
        for column in columns:
            require_known("column", column, exhibit.columns)
            quantity = paper.quantities[column]
            if quantity.better == "neither" or not quantity.is_ranked:
                raise InputError(f"'{column}' does not say whether lower or higher is better")


def _check_counter(unit: str, leaves: Iterable[tuple[Row, Quantity]]) -> None:
    """Ticks are never printed as cycles."""
    quantities = [quantity for _, quantity in leaves]
    if any(one.metric == CLOCK and one.place != Location(HOST.name) for one in quantities):
        raise InputError(f"'{CLOCK}' is this host's counter; on another machine use a time")
    metrics = {quantity.metric for quantity in quantities}
    if unit != CLOCK and UNITS[unit].dimension == "cycles" and metrics & {CLOCK, "ticks"}:
        raise InputError(f"the host's counter may count ticks, so use '{CLOCK}', not '{unit}'")


def _can_plot(figure: Figure, quantity: Quantity) -> bool:
    return bool(quantity.metric or (not quantity.typeset and figure.kind != "life"))


def _check_published(paper: Paper, figure: Published) -> None:
    require_known("row", figure.row, paper.rows)
    require_known("quantity", figure.quantity, paper.quantities)
    unit = paper.quantities[figure.quantity].unit
    if figure.digits and (figure.unit == CLOCK or not suits(unit, UNITS[figure.unit].dimension)):
        wanted = f"a unit such as '{'cycles' if unit == CLOCK else unit}'" if unit else "no unit"
        raise InputError(f"{figure.quantity} takes {wanted}, not '{figure.unit}'")


def _check_step(paper: Paper, step: Step) -> None:
    row = None
    if step.cell:
        printed = [str(cell) for cell, figure in paper.published.items() if figure.digits]
        require_known("published cell", step.cell, printed)
        row = step.cell.rpartition(".")[0]
    list(paper.formula_leaves(step.formula or "0", row))
