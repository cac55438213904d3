"""A sentence that qualifies a table, a figure or one cell."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Self

from sigbench.papers.grid import Cite, Inline, plain_text, sentence


class NoteKind(StrEnum):
    """What `show_notes` and `hide_notes` call a note. Earlier kinds get room first."""

    # The author's own words.
    TABLE = auto()
    ROW = auto()
    COLUMN = auto()
    # Warnings: without them a reader would be misled.
    SECURITY = auto()
    UNIT = auto()
    BASIS = auto()
    BOARD = auto()
    EDITED = auto()
    MANY = auto()
    UPDATE = auto()
    LOADING = auto()
    ENERGY = auto()
    NOISE = auto()
    REMARK = auto()
    ERROR = auto()
    SKEW = auto()
    TICKS = auto()
    PLACE = auto()
    FLAGS = auto()
    SOURCE = auto()
    DRAWING = auto()
    # Help, where there is room for it.
    BOLD = auto()
    REASON = auto()
    LENGTH = auto()
    MACHINE = auto()


AUTHORS = (NoteKind.TABLE, NoteKind.ROW, NoteKind.COLUMN)
HELP = (NoteKind.BOLD, NoteKind.REASON, NoteKind.LENGTH, NoteKind.MACHINE)


class Note(str):
    """As a string it is the whole sentence, which is all that most readers of a note need.

    `brief` stands for it under a table. Without one, only the report's method section has it.
    """

    __slots__ = ("brief", "content", "kind")
    content: tuple[Inline, ...]
    kind: NoteKind
    brief: str

    def __new__(cls, text: str | tuple[Inline, ...], kind: NoteKind, brief: str = "") -> Self:
        content = (text,) if isinstance(text, str) else text
        note = super().__new__(cls, plain_text(content))
        note.content, note.kind, note.brief = content, kind, brief
        return note

    @classmethod
    def short(cls, text: str, kind: NoteKind) -> Self:
        """One that is its own brief."""
        return cls(text, kind, text)

    @classmethod
    def citing(cls, text: str, keys: Sequence[str], kind: NoteKind) -> Self:
        """The citation goes before the full stop."""
        if not keys:
            return cls(text, kind, text)
        whole = sentence(text) or "See."
        return cls((whole[:-1], Cite(tuple(keys)), whole[-1]), kind)

    def about(self, subject: str) -> Self:
        brief = self.brief and f"{subject}: {self.brief}"
        return type(self)((f"{subject}: ", *self.content), self.kind, brief)


class NeededNote(Note):
    """Its brief prints whatever room is left, unless the author hides it."""

    __slots__ = ()


def as_note(text: str, kind: NoteKind = NoteKind.REMARK) -> Note:
    """A plain string has no shorter form."""
    return text if isinstance(text, Note) else Note.short(text, kind)
