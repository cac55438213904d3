"""Published against ours, cell by cell."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from sigbench.papers.published import Published
from sigbench.papers.schema import Exhibit
from sigbench.papers.sources import Ours
from sigbench.papers.syntax import Reference
from sigbench.papers.units import RATIO
from sigbench.papers.values import (
    NOT_COMPARABLE,
    NOT_MEASURED,
    NOT_PUBLISHED,
    Missing,
    Nature,
    Value,
)

MATCHES = "matches"
BETTER = "better"
WORSE = "worse"
DIFFERS = "differs"
ERRATUM = "erratum"
CELL_VERDICTS = (
    MATCHES,
    BETTER,
    WORSE,
    DIFFERS,
    ERRATUM,
    NOT_COMPARABLE,
    NOT_PUBLISHED,
    NOT_MEASURED,
)

CHIP_TOLERANCE = 0.05
OTHER_MACHINE = "A host time from another machine is judged only in a ratio."
NO_NOISE_FLOOR = "Its batch has no noise floor, so the host time is not judged."
LOST = "The paper has this cell, but its value is lost to us."
OTHER_MODEL = "Our figure uses a changed energy model."


@dataclass(frozen=True)
class Relative:
    """A host time as a multiple of the baseline's, in the paper and here."""

    published: float
    ours: Value


@dataclass(frozen=True)
class CellVerdict:
    row: str
    quantity: str
    published: Published | None
    ours: Value | Missing
    verdict: str
    reason: str = ""
    relative: Relative | None = None
    corrected: float | None = None


def judge_cells(
    ours: Ours, corrections: Mapping[Reference, float]
) -> Iterator[tuple[Exhibit, list[CellVerdict]]]:
    """Each exhibit that has published cells which no earlier one had, with their columns whole."""
    paper = ours.paper
    judged: set[Reference] = set()
    for exhibit in paper.exhibits:
        cells = [
            cell
            for cell in exhibit.cells
            if not (cell in judged or paper.rows[cell.row or ""].cited or paper.omits(cell))
        ]
        columns = {cell.name for cell in cells if cell in paper.published}
        cells = [cell for cell in cells if cell.name in columns]
        judged.update(cells)
        if cells:
            yield exhibit, [_judge(ours, cell, exhibit.baseline, corrections) for cell in cells]


def _judge(
    ours: Ours, cell: Reference, baseline: str, corrections: Mapping[Reference, float]
) -> CellVerdict:
    figure = ours.paper.published.get(cell)
    value = ours.value(cell)
    verdict = CellVerdict(cell.row or "", cell.name, figure, value, NOT_COMPARABLE)
    if figure is None or not figure.digits:
        return replace(verdict, verdict=NOT_PUBLISHED, reason=LOST if figure else "")
    if cell in corrections:
        return replace(verdict, verdict=ERRATUM, corrected=corrections[cell])
    if isinstance(value, Missing):
        return replace(verdict, verdict=NOT_MEASURED)
    if figure.not_comparable or value.other_energy_model:
        return replace(verdict, reason=figure.not_comparable or OTHER_MODEL)
    quantity = ours.paper.quantities[cell.name]
    if value.nature != Nature.HOST:
        return _judge_directly(verdict, figure, value, quantity.better)
    if quantity.unit != RATIO and not baseline:
        return replace(verdict, reason=OTHER_MACHINE)
    if math.isinf(ours.noise_floor(value)):
        return replace(verdict, reason=NO_NOISE_FLOOR)
    if quantity.unit == RATIO:
        side = _side(value, _rounding(figure), ours.noise_floor(value))
        return replace(verdict, verdict=_ranking(side, quantity.better))
    return _judge_relatively(ours, verdict, figure, Reference(baseline, cell.name), corrections)


def _judge_directly(
    verdict: CellVerdict, figure: Published, value: Value, better: str
) -> CellVerdict:
    if math.isclose(value.number, figure.number, rel_tol=1e-9):
        return replace(verdict, verdict=MATCHES)
    low, high = _rounding(figure)
    if figure.unit != "B" and low <= value.number <= high:
        reason = "To the digits that the paper prints." if not figure.decimals else ""
        return replace(verdict, verdict=MATCHES, reason=reason)
    tolerance = CHIP_TOLERANCE if value.nature == Nature.CHIP else 0
    side = _side(value, (figure.number * (1 - tolerance), figure.number * (1 + tolerance)), 0)
    return replace(verdict, verdict=_ranking(side, better))


def _judge_relatively(
    ours: Ours,
    verdict: CellVerdict,
    figure: Published,
    baseline: Reference,
    corrections: Mapping[Reference, float],
) -> CellVerdict:
    if baseline.row == verdict.row:
        return replace(verdict, reason=f"{OTHER_MACHINE} This row is the baseline of the ratios.")
    base = ours.paper.published.get(baseline)
    if base is None or not base.digits or base.not_comparable or baseline in corrections:
        return replace(verdict, reason=f"{OTHER_MACHINE} This column has no published baseline.")
    ratio = ours.ratio(Reference(verdict.row, verdict.quantity), baseline)
    (low, high), (base_low, base_high) = _rounding(figure), _rounding(base)
    if isinstance(ratio, Missing) or base_low <= 0:
        return replace(verdict, reason=f"{OTHER_MACHINE} There is no ratio to the baseline.")
    side = _side(ratio, (low / base_high, high / base_low), ours.noise_floor(ratio))
    return replace(
        verdict,
        verdict=_ranking(side, ours.paper.quantities[verdict.quantity].better),
        relative=Relative(figure.number / base.number, ratio),
    )


def _rounding(figure: Published) -> tuple[float, float]:
    """The numbers that round to the printed one."""
    return figure.number - figure.last_place / 2, figure.number + figure.last_place / 2


def _side(value: Value, published: tuple[float, float], noise: float) -> int:
    """-1 if the value is clearly below the published range, 1 if clearly above, else 0."""
    if value.high * (1 + noise) < published[0]:
        return -1
    return 1 if value.low / (1 + noise) > published[1] else 0


def _ranking(side: int, better: str) -> str:
    if side == 0:
        return MATCHES
    if better == "neither":
        return DIFFERS
    return BETTER if (side < 0) == (better == "lower") else WORSE
