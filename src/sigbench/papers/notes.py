"""What is said under a table, or in a figure's caption, of its rows and its figures."""

from collections.abc import Iterable

from sigbench.papers.boards import board_notes
from sigbench.papers.digits import grouped, scaled
from sigbench.papers.grid import (
    sentence,
)
from sigbench.papers.origins import describe_machine
from sigbench.papers.paper import LOADING, is_time
from sigbench.papers.schema import Exhibit, Place, Row, Table
from sigbench.papers.sources import Ours
from sigbench.papers.syntax import Reference
from sigbench.papers.values import Value

LEGEND = {
    "simulated": "Simulated: run on a cycle-exact simulator, not on a board.",
    "derived": "Derived: computed by a formula, not measured.",
    "cited": "Cited: another's figure, not measured here.",
}
DERIVED_FROM_SIMULATED = "Derived: computed by a formula from simulated figures, not measured."
TICKS = "Ticks are those of a fixed-rate counter, and are not CPU cycles."
BOLD = "Bold: the best of the figures shown; a host time only if it wins by more than the noise."


def table_notes(ours: Ours, table: Table) -> list[str]:
    return [
        *table.notes,
        *_legend(ours, table),
        *machine_notes(ours, table),
        *_loading_notes(ours, table),
    ]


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


def _figures(ours: Ours, table: Exhibit) -> Iterable[tuple[Reference, Value]]:
    for cell in table.cells:
        if ours.paper.quantities[cell.name].is_figure and isinstance(
            one := ours.value(cell), Value
        ):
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
