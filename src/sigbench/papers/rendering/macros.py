"""A LaTeX macro for each figure, so that the numbers in a paper's prose follow its tables."""

import math
import re
from dataclasses import dataclass

from sigbench.errors import InputError
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import CLOCK
from sigbench.papers.grid import Inline, rounded
from sigbench.papers.rendering.many import cell_words
from sigbench.papers.rendering.tables import described
from sigbench.papers.rendering.verdict_tables import claim_figure
from sigbench.papers.values.digits import digits, marked
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import Missing
from sigbench.papers.verdicts.claims import ClaimVerdict

DIGIT_WORDS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")


@dataclass(frozen=True)
class Macro:
    name: str
    content: tuple[Inline, ...]
    remark: str


def macro_name(*parts: str) -> str:
    """TeX's names have only letters."""
    words = re.findall("[A-Za-z]+|[0-9]", " ".join(parts))
    return "".join(
        DIGIT_WORDS[int(word)] if word.isdigit() else word[0].upper() + word[1:] for word in words
    )


def collect_macros(ours: Ours, claims: list[ClaimVerdict]) -> list[Macro]:
    paper = ours.paper
    cells = dict.fromkeys(cell for exhibit in paper.exhibits for cell in exhibit.cells)
    floor = ours.results.noise_floor
    macros = [
        Macro(macro_name(paper.name, "clock unit"), (ours.symbol(CLOCK),), "the host's counter"),
        Macro(
            macro_name(paper.name, "noise floor"),
            ("not measured" if math.isinf(floor) else rounded(100 * floor, 1),),
            "percent",
        ),
        *(_cell_macro(ours, cell) for cell in cells),
        *(macro for verdict in claims for macro in _claim_macros(paper.name, verdict)),
    ]
    names: set[str] = set()
    for macro in macros:
        if macro.name in names:
            raise InputError(
                f"{paper.folder / 'paper.toml'}: two figures would share the macro "
                f"\\{macro.name}; rename a row, a quantity or a claim"
            )
        names.add(macro.name)
    return macros


def _cell_macro(ours: Ours, cell: Reference) -> Macro:
    name = macro_name(ours.paper.name, str(cell))
    quantity = ours.paper.column(cell)
    if not quantity.is_figure:
        return Macro(name, described(ours, cell).content, "stated")
    value = ours.value(cell)
    if isinstance(value, Missing):
        return Macro(name, (value.status,), "no figure")
    remark = ", ".join(filter(None, [ours.cell_symbol(cell), value.basis, *cell_words(ours, cell)]))
    return Macro(name, marked(value, digits(value, quantity)), remark)


def _claim_macros(paper: str, verdict: ClaimVerdict) -> list[Macro]:
    name = macro_name(paper, "verdict on", verdict.claim.name)
    return [_claim_macro(paper, verdict), Macro(name, (verdict.summary,), "the verdict")]


def _claim_macro(paper: str, verdict: ClaimVerdict) -> Macro:
    name, value = macro_name(paper, "claim", verdict.claim.name), verdict.ours
    if isinstance(value, Missing):
        return Macro(name, (value.status,), "no figure")
    remark = ", ".join(filter(None, [verdict.claim.unit, value.basis]))
    return Macro(name, (claim_figure(verdict, value),), remark)
