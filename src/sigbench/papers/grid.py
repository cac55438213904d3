"""What a table says, apart from the format that it is written in."""

from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cached_property
from string import ascii_lowercase
from typing import Literal


@dataclass(frozen=True)
class Number:
    digits: str


@dataclass(frozen=True)
class Math:
    latex: str
    plain: str


# A plain string is always text, whatever it holds.
Inline = str | Number | Math
SIGNIFICANT_DIGITS = 3
DECIMALS_LIMIT = 9


def needed_decimals(number: float) -> int:
    """Enough for three significant digits."""
    magnitude = int(f"{number:.{SIGNIFICANT_DIGITS - 1}e}".partition("e")[2])
    return min(max(SIGNIFICANT_DIGITS - 1 - magnitude, 0), DECIMALS_LIMIT)


def rounded(number: float, decimals: int | None = None) -> Number:
    """A half goes up, as in print."""
    places = needed_decimals(number) if decimals is None else decimals
    with localcontext(rounding=ROUND_HALF_UP):
        return Number(f"{Decimal(number):.{places}f}")


def with_unit(number: Number, symbol: str) -> tuple[Inline, ...]:
    return (number, symbol if symbol in ("", "×", "%", "/s") else f"\N{NO-BREAK SPACE}{symbol}")


@dataclass(frozen=True)
class Cell:
    content: tuple[Inline, ...] = ()
    notes: tuple[str, ...] = ()
    bold: bool = False
    absent: bool = False  # it says why there is no figure
    repeated: bool = False  # it equals the cell above, so print may leave it out


def plain(cell: Cell) -> str:
    return "".join(map(_plain, cell.content)).replace("\N{NO-BREAK SPACE}", " ")


def _plain(piece: Inline) -> str:
    match piece:
        case Number(digits):
            return digits
        case Math(_, text):
            return text
    return piece


def text_cell(text: str, *notes: str) -> Cell:
    return Cell((text,), tuple(filter(None, notes)))


@dataclass(frozen=True)
class Column:
    title: str
    align: Literal["left", "right", "centre"] = "left"
    group: str = ""
    unit: str = ""
    basis: str = ""
    notes: tuple[str, ...] = ()
    # The part of the line's width that it takes, where text is to wrap.
    share: float = 0


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[list[Cell]]


@dataclass(frozen=True)
class Grid:
    name: str
    caption: str
    columns: list[Column]
    sections: list[Section]
    notes: list[str] = field(default_factory=list)
    wide: bool = True

    @cached_property
    def marks(self) -> dict[str, str]:
        """Each footnote's letter, in reading order."""
        cells = [cell for section in self.sections for line in section.lines for cell in line]
        owners: list[Column | Cell] = [*self.columns, *cells]
        notes = dict.fromkeys(note for owner in owners for note in owner.notes)
        return {note: _letters(position) for position, note in enumerate(notes)}

    def marks_of(self, owner: Column | Cell) -> str:
        marks = {self.marks[note] for note in owner.notes}
        return ",".join(sorted(marks, key=lambda mark: (len(mark), mark)))


def _letters(position: int) -> str:
    """a to z, then aa, ab and so on."""
    before, last = divmod(position, len(ascii_lowercase))
    return (_letters(before - 1) if before else "") + ascii_lowercase[last]


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text[-1] in ".!?" else f"{text}."
