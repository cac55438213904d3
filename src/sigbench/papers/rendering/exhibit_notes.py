"""What there is to say of a whole table or figure, and of its rows."""

import math
from collections.abc import Iterable, Iterator

from sigbench.papers.description.paper import is_time
from sigbench.papers.description.quantities import LOADING, label_of
from sigbench.papers.description.schema import Exhibit, Location, Quantity, WrittenNote
from sigbench.papers.description.syntax import Reference
from sigbench.papers.grid import sentence
from sigbench.papers.note import NeededNote, Note, NoteKind
from sigbench.papers.rendering.many import many_notes
from sigbench.papers.values.chips import board_notes
from sigbench.papers.values.digits import grouped, scaled, sign
from sigbench.papers.values.finder import Found
from sigbench.papers.values.origins import describe_machine
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import Nature, Value

# For a cell whose column does not say so in its header.
BASES = {
    "simulated": Note(
        "Simulated: run on a cycle-exact simulator, not on a board.", NoteKind.BASIS, "Simulated."
    ),
    "modelled": Note(
        "Modelled: from cycles that a timing model gives to emulated code, not measured.",
        NoteKind.BASIS,
        "Modelled, not measured.",
    ),
    "derived": Note(
        "Derived: computed by a formula, not measured.", NoteKind.BASIS, "Derived, not measured."
    ),
    "cited": Note(
        "Cited: another's figure, not measured here.", NoteKind.BASIS, "Cited, not measured here."
    ),
}
DERIVED_FROM_SIMULATED = "Derived: computed by a formula from simulated figures, not measured."
TICKS = Note(
    "Ticks are those of a fixed-rate counter, and are not CPU cycles.",
    NoteKind.TICKS,
    "Ticks are not CPU cycles.",
)
NO_INTERVAL = Note("Too few samples for a 95% interval.", NoteKind.ERROR, "Few samples.")
BOUND = Note("≥ marks a lower bound, ≤ an upper one, and ≈ a figure from both.", NoteKind.ERROR)
# Loading a key is minor if it takes less than this part of one call.
MINOR_LOAD = 0.25
# From this many calls on, the brief names the scheme.
LARGE_LOAD = 3
# A mean whose interval reaches further than this says so.
MINOR_ERROR = 0.01


def written(note: WrittenNote, kind: NoteKind) -> tuple[Note, ...]:
    return (Note.citing(note.text, note.cite, kind),) if note.text or note.cite else ()


def exhibit_notes(ours: Ours, exhibit: Exhibit) -> list[Note]:
    return [
        *(note for one in exhibit.notes for note in written(one, NoteKind.TABLE)),
        *_legend(ours, exhibit),
        *many_notes(ours, exhibit),
        *_machine_notes(ours, exhibit),
        *_loading_notes(ours, exhibit),
    ]


def row_notes(ours: Ours, exhibit: Exhibit, name: str, title: str) -> tuple[Note, ...]:
    """What sets a row apart, unless its printed title says so."""
    row = ours.paper.rows[name]
    notes = list(written(row.note, NoteKind.ROW))
    if row.cited and not row.cite and row.cited not in title:
        notes.append(Note.short(sentence(f"Cited from {row.cited}"), NoteKind.SOURCE))
    cells = (Reference(name, column) for column in exhibit.columns)
    places = {quantity.place for cell in cells for _, quantity in ours.paper.leaves(cell)}
    if row.place and row.place in places and not exhibit.swept_targets:
        place = ours.paper.title_of(row.place)
        notes += [] if place in title else [Note.short(f"On {place}.", NoteKind.PLACE)]
    if row.flags not in title:
        notes.append(Note.short(f"Compiled with {row.flags}.", NoteKind.FLAGS))
    return tuple(notes)


def value_notes(value: Value) -> tuple[str, ...]:
    """Its own, and how far it can be trusted. No host time is singled out for its error."""
    if not value.has_interval:
        return value.notes if sign(value) else (*value.notes, NO_INTERVAL)
    reach = max(value.high - value.number, value.number - value.low)
    if value.nature == Nature.HOST or not 0 < MINOR_ERROR * abs(value.number) < reach:
        return value.notes
    percent = math.ceil(100 * reach / abs(value.number))
    text = f"Rests on a mean of samples; its 95% interval is within ±{percent}%."
    return (*value.notes, Note(text, NoteKind.ERROR, f"Sample mean, ±{percent}%."))


def _figures(ours: Ours, exhibit: Exhibit) -> Iterable[tuple[Reference, Value]]:
    for cell in exhibit.cells:
        if ours.paper.quantities[cell.name].is_figure and isinstance(
            one := ours.value(cell), Value
        ):
            yield cell, one


def _legend(ours: Ours, exhibit: Exhibit) -> Iterator[Note]:
    """Headers and axes name the basis, so only the method section need explain it."""
    figures = list(_figures(ours, exhibit))
    if any(value.basis == "simulated" for _, value in figures):
        yield Note(BASES["simulated"], NoteKind.BASIS)
    if any(value.basis == "modelled" for _, value in figures):
        yield _model_note(ours, exhibit)
    if derived := [value for _, value in figures if value.basis == "derived"]:
        simulated = all("simulated" in value.bases for value in derived)
        yield Note(DERIVED_FROM_SIMULATED if simulated else BASES["derived"], NoteKind.BASIS)
    if any(ours.symbol(ours.paper.quantities[cell.name].unit) == "ticks" for cell, _ in figures):
        yield TICKS
    if any(value.at_least or value.at_most for _, value in figures):
        yield BOUND


def _found(ours: Ours, exhibit: Exhibit) -> Iterator[tuple[Quantity, Found]]:
    for cell, _ in _figures(ours, exhibit):
        for row, quantity in ours.paper.leaves(cell):
            if found := ours.finder.find(row, quantity):
                yield quantity, found


def _model_note(ours: Ours, exhibit: Exhibit) -> Note:
    chips: dict[float, dict[str, None]] = {}
    for quantity, found in _found(ours, exhibit):
        if found.model_error and (chip := ours.paper.chip(quantity.target)):
            chips.setdefault(found.model_error, {})[label_of(chip)] = None
    errors = ", ".join(f"±{100 * error:g}% ({', '.join(on)})" for error, on in chips.items())
    text = f"{BASES['modelled']} The model's stated error is {errors}."
    return NeededNote(text, NoteKind.BASIS, f"Modelled, not measured: {errors}.")


def _machine_notes(ours: Ours, exhibit: Exhibit) -> Iterator[Note]:
    """Names each board, and each host batch's machine once any is not the paper's own host."""
    rows = list(_found(ours, exhibit))
    machines = {
        quantity.place: found.job.machine
        for quantity, found in rows
        if found.job.kind == "host-batch" and (quantity.machine or is_time(quantity))
    }
    for place, machine in machines.items() if machines.keys() - {Location()} else ():
        heading = ours.paper.heading_of(place)
        text = f"{heading}: {describe_machine(machine)}."
        yield Note(text, NoteKind.MACHINE, f"{heading}: {machine.cpu}.")
    yield from board_notes(ours.paper, (found for _, found in rows))


def _loading_notes(ours: Ours, exhibit: Exhibit) -> Iterator[Note]:
    """One for each kind of one-time work that the timings leave out. They share their brief."""
    costs: dict[tuple[str, str], dict[str, str]] = {}
    worst = (0.0, "")
    for cell, _ in _figures(ours, exhibit):
        for row, quantity in ours.paper.leaves(cell):
            if loading := ours.loading(row, quantity):
                load, calls = loading
                worst = max(worst, (calls, row.full_title))
                holder = LOADING[quantity.operation].removeprefix("load-")
                cost = f"{grouped(scaled(load, quantity.unit))}\xa0{ours.symbol(quantity.unit)}"
                entry = "" if calls < MINOR_LOAD else f"{cost} for {row.full_title}"
                costs.setdefault((holder, ours.finder.place_title(quantity)), {}).setdefault(
                    row.full_title, entry
                )
    calls, title = worst
    most = f"{calls:.1f}× a call" if calls < LARGE_LOAD else f"{calls:.0f}× a call, for {title}"
    brief = f"Excludes key loading (up to {most})."
    for (holder, place), entries in costs.items():
        parts = [entry for entry in entries.values() if entry]
        is_major = bool(parts)
        if len(parts) < len(entries):
            parts.append(f"{'otherwise ' if parts else ''}under a quarter of one call")
        opening = f"Not included, done once when the {holder} loads its key ({place})"
        yield Note(f"{opening}: {'; '.join(parts)}.", NoteKind.LOADING, brief * is_major)
