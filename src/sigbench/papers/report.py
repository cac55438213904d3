"""Puts the tables, figures, verdicts and errata of a paper in the order of its report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sigbench.papers.claims import CLAIM_VERDICTS, ClaimVerdict, judge_claim
from sigbench.papers.document import (
    Block,
    Captioned,
    Document,
    Heading,
    Listing,
    Paragraph,
    Picture,
)
from sigbench.papers.errata import Finding, find_errata
from sigbench.papers.figures import explanation
from sigbench.papers.grid import sentence
from sigbench.papers.method import describe_method
from sigbench.papers.paper import Paper
from sigbench.papers.schema import Exhibit, Figure, Table
from sigbench.papers.sources import Ours
from sigbench.papers.tables import lay_out
from sigbench.papers.verdict_tables import cell_grid, claim_grid, erratum_grid
from sigbench.papers.verdicts import CELL_VERDICTS, CHIP_TOLERANCE, CellVerdict, judge_cells

INDEPENDENT = (
    "The code measured here is not the code that the paper measured. Tuning a scheme or its "
    "baseline can move a ratio either way without the paper's authors having been wrong."
)
CELL_RULES = (
    "A size matches if it is equal to the digits that the paper prints, and a figure from the "
    f"microcontroller if it is within {CHIP_TOLERANCE:.0%}. Better and worse say that our figure "
    "is better or worse than the published one. A host time is from another machine, so only its "
    "ratio to a baseline is judged: it matches if our 95% interval, widened by the noise floor, "
    "reaches the published ratio. An erratum contradicts the paper's own inputs. The basis of each "
    "published figure is model-labelled."
)
CLAIM_RULES = (
    "A claim holds if our figure is as good as the stated one or better. A ratio that falls short "
    "holds in direction if the same scheme still wins, and is undecided if its interval, widened "
    "by the noise floor, includes 1. Intervals are 95%. The claims are put in our words."
)
ERRATA_RULES = "The arithmetic uses only published figures, in seconds, joules, bytes and counts."


@dataclass(frozen=True)
class Judgement:
    errata: list[Finding]
    cells: list[tuple[Exhibit, list[CellVerdict]]]
    claims: list[ClaimVerdict]


def judge(ours: Ours) -> Judgement:
    errata = find_errata(ours.paper)
    corrections = {cell: value for one in errata for cell, value in one.corrections().items()}
    claims = [judge_claim(ours, claim) for claim in ours.paper.description.claims]
    return Judgement(errata, list(judge_cells(ours, corrections)), claims)


def compose(ours: Ours, judgement: Judgement) -> Document:
    paper = ours.paper
    blocks = [
        *_opening(paper, judgement),
        *_exhibits(ours),
        *_cells(ours, judgement),
        *_claims(ours, judgement),
        *_errata(judgement),
        *describe_method(ours),
    ]
    return Document(paper.name, paper.title, paper.description.citation, blocks)


def _numbers(paper: Paper) -> dict[str, str]:
    """Beside exhibits that keep a paper's numbers, the others are supplementary: S1, S2."""
    numbers: dict[str, str] = {}
    for exhibits in (paper.description.tables, paper.description.figures):
        prefix = "S" if any(exhibit.number for exhibit in exhibits) else ""
        unnumbered = [exhibit.name for exhibit in exhibits if not exhibit.number]
        numbers |= {name: f"{prefix}{place}" for place, name in enumerate(unnumbered, 1)}
    return numbers | {one.name: one.number for one in paper.exhibits if one.number}


def _tally(verdicts: list[str], order: Sequence[str]) -> str:
    counts = Counter(verdicts)
    return ", ".join(f"{verdict}\xa0({counts[verdict]})" for verdict in order if counts[verdict])


def _opening(paper: Paper, judgement: Judgement) -> Iterator[Block]:
    yield from map(Paragraph, paper.description.introduction)
    if judgement.cells or judgement.claims:
        yield Paragraph(INDEPENDENT, "These are independent implementations.")
    cells = [one.verdict for _, verdicts in judgement.cells for one in verdicts if one.published]
    if cells:
        yield Paragraph(f"{_tally(cells, CELL_VERDICTS)}.", "Published cells:")
    if claims := [one.verdict for one in judgement.claims]:
        yield Paragraph(f"{_tally(claims, CLAIM_VERDICTS)}.", "Claims:")


def _exhibits(ours: Ours) -> Iterator[Block]:
    numbers = _numbers(ours.paper)
    for exhibit in ours.paper.exhibits:
        if isinstance(exhibit, Figure):
            caption = f"{sentence(exhibit.caption or exhibit.name)} {explanation(ours, exhibit)}"
            wide = exhibit.panels > 1
            yield Picture(numbers[exhibit.name], exhibit.name, caption.strip(), wide)
        else:
            yield Captioned(numbers[exhibit.name], lay_out(ours, exhibit))


def _cells(ours: Ours, judgement: Judgement) -> Iterator[Block]:
    if judgement.cells:
        yield Heading("Published against ours, cell by cell")
        yield Paragraph(CELL_RULES)
    numbers = _numbers(ours.paper)
    for exhibit, verdicts in judgement.cells:
        kind = "Table" if isinstance(exhibit, Table) else "Figure"
        yield Heading(f"{kind} {numbers[exhibit.name]}: {exhibit.caption or exhibit.name}", 2)
        yield Listing(cell_grid(ours, exhibit, verdicts))


def _claims(ours: Ours, judgement: Judgement) -> Iterator[Block]:
    if judgement.claims:
        yield Heading("Claims")
        yield Paragraph(CLAIM_RULES)
        yield Listing(claim_grid(ours, judgement.claims))


def _errata(judgement: Judgement) -> Iterator[Block]:
    if judgement.errata:
        yield Heading("Errata")
        yield Paragraph(ERRATA_RULES)
    for finding in judgement.errata:
        yield Paragraph(finding.text, sentence(finding.title))
        yield Listing(erratum_grid(finding))
