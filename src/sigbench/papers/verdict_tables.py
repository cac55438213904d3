"""Lays out the verdicts and the errata."""

import math

from sigbench.papers.claims import ClaimVerdict, stated_digits
from sigbench.papers.digits import digits, scaled
from sigbench.papers.errata import Finding, Working
from sigbench.papers.grid import (
    Cell,
    Column,
    Grid,
    Inline,
    Math,
    Number,
    Section,
    needed_decimals,
    rounded,
    text_cell,
    with_unit,
)
from sigbench.papers.published import Published, attribution
from sigbench.papers.schema import Exhibit
from sigbench.papers.sources import Ours
from sigbench.papers.syntax import Reference
from sigbench.papers.tables import absent_cell
from sigbench.papers.typeset import typeset
from sigbench.papers.units import UNITS
from sigbench.papers.values import NOT_APPLICABLE, Missing, Nature, Value
from sigbench.papers.verdicts import MATCHES, CellVerdict

GROUNDS = {"cited": "citation", "simulated": "simulation", "measured": "measurement"}


def _printed(figure: Published | None) -> Cell:
    if figure is None or not figure.digits:
        return Cell((NOT_APPLICABLE,), figure.notes if figure else ())
    return Cell(with_unit(Number(figure.digits), UNITS[figure.unit].symbol), figure.notes)


def _interval(value: Value) -> tuple[Inline, ...]:
    """How far the interval reaches on each side, in percent. The CSV files have its ends."""
    if value.nature != Nature.HOST or value.number == 0 or value.low == value.high:
        return ()
    sides = (value.high - value.number, value.number - value.low)
    above, below = (math.ceil(100 * side / abs(value.number)) for side in sides)
    # The rule keeps the intervals of neighbouring lines apart.
    stacked = f"^{{+{above}}}_{{-{below}}}\\rule[-0.5em]{{0pt}}{{1.55em}}"
    return (" ", Math(stacked, f"+{above}/−{below}"), "%")


def cell_grid(ours: Ours, exhibit: Exhibit, verdicts: list[CellVerdict]) -> Grid:
    lines: dict[str, list[list[Cell]]] = {}
    published = {verdict.row for verdict in verdicts if verdict.published}
    others = {
        ours.paper.rows[one.row].full_title: None for one in verdicts if one.row not in published
    }
    for verdict in verdicts:
        if verdict.row in published:
            lines.setdefault(verdict.row, []).append(_cell_line(ours, verdict))
    has_ratio = any(len(_comparison(verdict)) == 1 for verdict in verdicts)
    notes = ["A lone number is ours divided by the published figure."] if has_ratio else []
    if any(verdict.relative for verdict in verdicts):
        baseline = ours.paper.rows[exhibit.baseline].full_title
        notes.append(
            f"A host time is compared as a multiple of that of {baseline} in the same column: the "
            "paper's multiple → ours, with its 95% interval. Better and worse speak of that "
            "multiple, so a slower baseline also makes a row better."
        )
    if others:
        notes.append(f"No published figure to compare with: {'; '.join(others)}.")
    return Grid(
        name=f"verdicts-{exhibit.name}",
        caption="",
        columns=[
            Column("Quantity", share=0.192),
            Column("Published", "right", share=0.16),
            Column("Basis", share=0.083),
            Column("Ours", "right", share=0.16),
            Column("Basis", share=0.083),
            Column("Comparison", share=0.184),
            Column("Verdict", share=0.138),
        ],
        sections=[Section(ours.paper.rows[row].full_title, lines[row]) for row in lines],
        notes=notes,
    )


def _cell_line(ours: Ours, verdict: CellVerdict) -> list[Cell]:
    quantity, value = ours.paper.column(Reference(verdict.row, verdict.quantity)), verdict.ours
    if isinstance(value, Missing):
        our_cells = [absent_cell(value), Cell()]
    else:
        content = with_unit(digits(value, quantity), ours.symbol(quantity.unit))
        our_cells = [Cell(content, value.notes), text_cell(value.basis)]
    return [
        text_cell(quantity.full_title),
        _printed(verdict.published),
        text_cell(verdict.published.basis if verdict.published else ""),
        *our_cells,
        Cell(_comparison(verdict)),
        text_cell(verdict.verdict, verdict.reason),
    ]


def _comparison(verdict: CellVerdict) -> tuple[Inline, ...]:
    figure, value = verdict.published, verdict.ours
    if figure and verdict.corrected is not None:
        return ("should be ", *_in_printed_unit(verdict.corrected, figure))
    if relative := verdict.relative:
        ours = relative.ours
        return (rounded(relative.published), " → ", rounded(ours.number), *_interval(ours))
    if figure is None or isinstance(value, Missing) or not (figure.digits and figure.number):
        return ()
    if figure.not_comparable or value.nature == Nature.HOST or value.other_energy_model:
        return ()
    ratio = value.number / figure.number
    looks_equal = rounded(ratio) == rounded(1) and verdict.verdict != MATCHES
    return (rounded(ratio, 5 if looks_equal else None),)


def _in_printed_unit(number: float, figure: Published) -> tuple[Inline, ...]:
    """With the printed decimals, or with more if they would leave it under two digits."""
    unit = UNITS[figure.unit]
    decimals = max(figure.decimals, needed_decimals(number / unit.scale) - 1)
    return with_unit(rounded(number / unit.scale, decimals), unit.symbol)


def claim_grid(ours: Ours, verdicts: list[ClaimVerdict]) -> Grid:
    columns = [
        Column("Claim", share=0.45),
        Column("Stated", "right", share=0.13),
        Column("Ours", "right", share=0.16),
        Column("Rests on", share=0.11),
        Column("Verdict", share=0.15),
    ]
    return Grid("claims", "", columns, [Section("", [_claim_line(ours, one) for one in verdicts])])


def _claim_line(ours: Ours, verdict: ClaimVerdict) -> list[Cell]:
    claim, value = verdict.claim, verdict.ours
    symbol = UNITS[claim.unit].symbol
    stated = with_unit(Number(stated_digits(claim)), symbol)
    if isinstance(value, Missing):
        our_cells = [absent_cell(value), Cell()]
    else:
        content = (*with_unit(claim_digits(verdict, value), symbol), *_interval(value))
        our_cells = [
            Cell(content, value.notes),
            text_cell(next((GROUNDS[one] for one in GROUNDS if one in value.bases), "arithmetic")),
        ]
    return [
        text_cell(claim.text, attribution(claim.source), claim.note),
        Cell(("over ", *stated) if claim.relation == "more than" else stated),
        *our_cells,
        text_cell(verdict.verdict, verdict.reason),
    ]


def claim_digits(verdict: ClaimVerdict, value: Value) -> Number:
    """With more decimals where it is so close to the stated figure that rounding would mislead."""
    claim = verdict.claim
    exact = value.number / UNITS[claim.unit].scale
    if value.nature != Nature.HOST and 1e-9 < abs(exact / (claim.stated or 1) - 1) < 0.005:
        return rounded(exact, 0 if abs(exact) >= 1000 else needed_decimals(exact) + 2)
    return scaled(value, claim.unit)


def erratum_grid(finding: Finding) -> Grid:
    columns = [
        Column("", share=0.36),
        Column("Arithmetic", share=0.34),
        Column("Gives", "right", share=0.15),
        Column("Printed" if finding.corrections() else "", "right", share=0.15),
    ]
    lines = [_working_line(working) for working in finding.workings]
    return Grid("erratum", "", columns, [Section("", lines)])


def _working_line(working: Working) -> list[Cell]:
    if working.printed:
        result = _in_printed_unit(working.result, working.printed)
    else:
        number = working.result / UNITS[working.unit].scale
        decimals = 0 if number == round(number) else max(needed_decimals(number), 2)
        result = with_unit(rounded(number, decimals), UNITS[working.unit].symbol)
    return [
        text_cell(working.text),
        Cell((typeset(working.arithmetic, {}),)),
        Cell(result),
        _printed(working.printed) if working.printed else Cell(),
    ]
