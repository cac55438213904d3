"""What the page calls each measured scheme, and what it knows of its security."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from sigbench.plugins.parameters import join_spec, split_spec
from sigbench.plugins.security import MOST_BITS, SOUND_BITS
from sigbench.report.cells import PageCell
from sigbench.report.views import StoredFigure, workload_words
from sigbench.store.records import Fact, Resolution, SummaryRow
from sigbench.store.runs import Run

Facts = Mapping[str, Fact]
FactFinder = Callable[[Run, SummaryRow], Facts]
# From here on, a power of two is written as one.
LEAST_POWER = 4096


class Subjects:
    def __init__(self, figures: Sequence[StoredFigure], find_facts: FactFinder) -> None:
        self._facts: dict[tuple[str, str, str], Facts] = {}
        self._sets: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
        self._usual: dict[tuple[str, str, str, str], str] = {}
        for figure in figures:
            row = figure.row
            if (key := (figure.letter, row.spec, row.target)) in self._facts:
                continue
            self._facts[key] = find_facts(figure.run, row)
            self._sets[row.scheme][row.parameters] = _parameters(row)
            if not _was_chosen(figure):
                self._usual.setdefault(_set_key(figure), row.implementation)

    def facts(self, figure: StoredFigure) -> Facts:
        return self._facts[figure.letter, figure.row.spec, figure.row.target]

    def security_bits(self, figure: StoredFigure) -> float | None:
        bits = self.facts(figure).get("security_bits")
        if bits is None or isinstance(bits, str | bool):
            return None
        return bits if 0 <= bits <= MOST_BITS else None

    def weakness(self, figure: StoredFigure) -> str:
        bits = self.security_bits(figure)
        return f"weak: {int(bits)} bits" if bits is not None and bits < SOUND_BITS else ""

    def name(self, figure: StoredFigure) -> str:
        """With only what tells it from the page's other rows of its scheme."""
        row = figure.row
        telling = self._settings(row, differing=True)
        is_usual = self._usual.get(_set_key(figure)) == row.implementation
        spec = join_spec(row.scheme, ",".join(telling), "" if is_usual else row.implementation)
        return f"{spec} {row.flags}".rstrip()

    def name_cell(self, figure: StoredFigure, with_count: bool = True) -> PageCell:
        """The small print has the parameters that the name leaves out, and the workload."""
        row = figure.row
        rest = self._settings(row, differing=False)
        rest += workload_words(row, with_count)
        return PageCell(self.name(figure), remark=", ".join(rest), flag=self.weakness(figure))

    def _settings(self, row: SummaryRow, differing: bool) -> list[str]:
        """The parameters in which the scheme's sets on this page differ, or else the others."""
        sets = self._sets[row.scheme].values()
        return [
            f"{name}={_short(value)}"
            for name, value in _parameters(row).items()
            if any(other.get(name) != value for other in sets) == differing
        ]


def resolutions_of(run: Run, row: SummaryRow) -> list[Resolution]:
    """The names that the run was given for the row's subject."""
    meant = (row.scheme, row.parameters, row.implementation)
    targets = {
        row.target,
        *(one for one, board in run.manifest.stand_ins.items() if board == row.target),
    }
    return [
        one
        for one in run.manifest.resolutions
        if (one.scheme, one.parameters, one.implementation) == meant and one.target in targets
    ]


def _set_key(figure: StoredFigure) -> tuple[str, str, str, str]:
    return figure.letter, figure.row.scheme, figure.row.parameters, figure.row.target


def _parameters(row: SummaryRow) -> dict[str, str]:
    items = (item.partition("=") for item in row.parameters.split(",") if item)
    return {name: value for name, _, value in items}


def _short(value: str) -> str:
    if value.isdecimal() and int(value) >= LEAST_POWER and int(value).bit_count() == 1:
        return f"2^{int(value).bit_length() - 1}"
    return value


def _was_chosen(figure: StoredFigure) -> bool:
    """Whether the run has this implementation only because a name asked for it."""
    names = [one.spec for one in resolutions_of(figure.run, figure.row)]
    return bool(names) and all(split_spec(name).implementation for name in names)
