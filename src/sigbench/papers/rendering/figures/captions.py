"""What a figure's caption adds: all that a table would say in its notes."""

from collections.abc import Iterator
from functools import partial

from sigbench.papers.description.schema import Figure
from sigbench.papers.description.syntax import Reference
from sigbench.papers.grid import Cite
from sigbench.papers.note import NeededNote, Note, NoteKind, as_note
from sigbench.papers.rendering.exhibit_notes import exhibit_notes, row_notes, written
from sigbench.papers.rendering.figures.bars import bar_notes
from sigbench.papers.rendering.figures.lives import life_notes
from sigbench.papers.rendering.figures.scatter import scatter_notes
from sigbench.papers.rendering.figures.sweeps import sweep_notes
from sigbench.papers.rendering.headings import row_title
from sigbench.papers.rendering.note_choice import NoteChoice, Placed, choose
from sigbench.papers.values.levels import level_notes, levels
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import NOT_OFFERED, Value

# Three lines of a caption, whose type is larger than that of a table's notes.
ROOM = 175
NAMED_IN_FULL = 2
NAMED = 4


def caption_notes(ours: Ours, figure: Figure) -> tuple[list[Note], NoteChoice]:
    worded = partial(_worded, ours, figure)
    choice = choose(figure, list(dict.fromkeys(_notes(ours, figure))), ROOM, worded)
    return worded(choice.printed), choice


def _notes(ours: Ours, figure: Figure) -> Iterator[Placed]:
    kinds = {"bars": bar_notes, "life": life_notes, "scatter": scatter_notes}
    own = sweep_notes if figure.drawn_sweep else kinds[figure.kind]
    yield from map(Placed, (*exhibit_notes(ours, figure), *own(ours, figure)))
    for column in figure.columns:
        quantity = ours.paper.quantities[column]
        for note in written(quantity.note, NoteKind.COLUMN):
            yield Placed(note.about(quantity.full_title), column=column)
    security = levels(ours, figure)
    for name in figure.row_names:
        row = ours.paper.rows[name]
        if row.cite:
            yield Placed(Note((row.family, Cite(row.cite), "."), NoteKind.TABLE))
        for note in (*row_notes(ours, figure, name, row.full_title), *level_notes(security, name)):
            yield Placed(note, name)
        for column in figure.columns:
            value = ours.value(Reference(name, column))
            if isinstance(value, Value):
                yield from (Placed(as_note(note), name, column) for note in value.notes)
            elif value.reason:
                reason, status = as_note(value.reason, NoteKind.REASON), value.status.capitalize()
                kind = NeededNote if value.status == NOT_OFFERED else Note
                note = kind(f"{status}. {reason}", reason.kind, f"{status}. {reason.brief}")
                yield Placed(note, name, column)


def _worded(ours: Ours, figure: Figure, notes: dict[Placed, Note]) -> list[Note]:
    """Each note once, after the rows that it is about."""
    rows: dict[Note, dict[str, None]] = {}
    for placed, note in notes.items():
        rows.setdefault(note, {})[placed.row] = None
    return [
        note if "" in own else note.about(_named(ours, figure, list(own)))
        for note, own in rows.items()
    ]


def _named(ours: Ours, figure: Figure, names: list[str]) -> str:
    rows = [ours.paper.rows[name] for name in names]
    if len(rows) <= NAMED_IN_FULL:
        return "; ".join(row_title(ours.paper, figure, name) for name in names)
    if len(rows) == len(figure.row_names):
        return "All"
    families = dict.fromkeys(row.family for row in rows)
    return "; ".join(families) if len(families) <= NAMED else "Several schemes"
