"""Names the chip and the workload in headings, where a reader could take them for others."""

import re

from sigbench.papers.description.paper import Paper
from sigbench.papers.description.quantities import label_of
from sigbench.papers.description.schema import Exhibit, Quantity
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.workloads import PARTS


def headed(paper: Paper, exhibit: Exhibit, column: str) -> Quantity:
    """The column, under its own numbers of signatures and keys, and under its chip's title."""
    quantity = paper.quantities[column]
    cells = (Reference(row, column) for row in exhibit.row_names)
    leaves = [one for cell in cells for _, one in paper.leaves(cell)]
    for part in ("signatures", "keys"):
        points = dict.fromkeys(filter(None, (getattr(one, part) for one in leaves)))
        words = " and ".join(map(PARTS[part].heading, points))
        if words and not re.search(rf"\b{words}\b", quantity.full_title, re.IGNORECASE):
            quantity = _under(words, quantity)
    return _on_chip(paper, exhibit, column, quantity)


def _under(heading: str, quantity: Quantity) -> Quantity:
    group = f"{heading}: {quantity.group}" if quantity.group else heading
    return quantity.model_copy(update={"group": group})


def _on_chip(paper: Paper, exhibit: Exhibit, column: str, quantity: Quantity) -> Quantity:
    """The chip goes unnamed if the whole exhibit is on the usual one."""
    own = paper.chips_of(Reference(row, column) for row in exhibit.row_names)
    if len(own) != 1 or exhibit.swept_targets:
        return quantity
    chip = paper.chips[min(own)]
    is_plain = chip == paper.usual_chip and paper.chips_of(exhibit.cells) == own
    if is_plain or any(name in quantity.full_title for name in (chip.title, label_of(chip))):
        return quantity
    return _under(chip.title, quantity)


def row_title(paper: Paper, exhibit: Exhibit, name: str) -> str:
    """For a row that is named away from the heading of its target."""
    row = paper.rows[name]
    if exhibit.swept_targets and row.place:
        return f"{row.full_title} on {paper.title_of(row.place)}"
    return row.full_title
