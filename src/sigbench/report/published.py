"""The table of published figures and claims against ours."""

from collections.abc import Iterator, Sequence

from sigbench.papers.claims import ClaimVerdict, stated_digits
from sigbench.papers.explain import CLAIM, Explainer
from sigbench.papers.sources import Ours
from sigbench.papers.units import CLOCK, UNITS
from sigbench.papers.values import Missing, Value
from sigbench.papers.verdicts import CellVerdict
from sigbench.report.provenance import Provenance
from sigbench.report.tables import Cell, Table, number_cell

TITLES = ["Run", "Paper", "Row", "Quantity", "Published", "Ours", "Basis", "Verdict", "Source"]


def published_table(papers: Sequence[tuple[str, Ours]], provenance: Provenance) -> Table:
    """Takes each paper with the letter of its run."""
    rows = [
        [Cell(letter), Cell(ours.paper.name), *cells]
        for letter, ours in papers
        for cells in _Paper(ours, provenance).lines()
    ]
    return Table(TITLES, rows)


class _Paper:
    def __init__(self, ours: Ours, provenance: Provenance) -> None:
        self._ours = ours
        self._provenance = provenance
        self._explainer = Explainer(ours)

    def lines(self) -> Iterator[list[Cell]]:
        judgement = self._explainer.judgement
        yield from map(self._claim, judgement.claims)
        for _, verdicts in judgement.cells:
            yield from (
                self._cell(one) for one in verdicts if one.published and one.published.digits
            )

    def _cell(self, verdict: CellVerdict) -> list[Cell]:
        published, origin = verdict.published, self._origin(f"{verdict.row}.{verdict.quantity}")
        assert published
        unit = self._ours.paper.quantities[verdict.quantity].unit
        if UNITS[unit].dimension == UNITS[published.unit].dimension and unit != CLOCK:
            unit = published.unit
        text = f"{published.digits} {UNITS[published.unit].symbol}"
        return [
            *map(Cell, (verdict.row, verdict.quantity)),
            Cell(text, float(published.digits), origin),
            *self._value(verdict.ours, unit, origin),
            *map(Cell, (verdict.verdict, published.source)),
        ]

    def _claim(self, verdict: ClaimVerdict) -> list[Cell]:
        claim, origin = verdict.claim, self._origin(f"{CLAIM}.{verdict.claim.name}")
        text = f"{claim.relation} {stated_digits(claim)} {UNITS[claim.unit].symbol}"
        return [
            *map(Cell, (CLAIM, claim.text)),
            Cell(text, float(stated_digits(claim)), origin),
            *self._value(verdict.ours, claim.unit, origin),
            *map(Cell, (verdict.verdict, claim.source)),
        ]

    def _value(self, value: Value | Missing, unit: str, origin: list[int]) -> list[Cell]:
        if isinstance(value, Missing):
            return [Cell(value.status, None, origin), Cell("")]
        number = value.number / UNITS[unit].scale
        return [number_cell(number, origin, self._ours.symbol(unit)), Cell(value.basis)]

    def _origin(self, name: str) -> list[int]:
        """The page is made to be shared, so a run goes by its name and not by its path."""
        text = "\n".join(self._explainer.trace(name).lines())
        return self._provenance.of(text.replace(f"{self._ours.results.run.folder.parent}/", ""))
