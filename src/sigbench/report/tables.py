"""The page's tables. A cell has the text to show, a number to sort by, and its provenance."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sigbench.papers.grid import needed_decimals
from sigbench.report.views import Figure, View
from sigbench.store.records import Number
from sigbench.store.runs import Run


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None = None
    origin: list[int] = field(default_factory=list)  # paragraphs of the page's Provenance


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[Cell]]


def number_cell(value: Number | None, origin: list[int], suffix: str = "") -> Cell:
    if value is None:
        return Cell("")
    decimals = 0 if value == int(value) else needed_decimals(value)
    return Cell(f"{value:,.{decimals}f} {suffix}".strip(), value, origin)


def runs_table(runs: dict[str, Run]) -> Table:
    rows = []
    for letter, run in runs.items():
        manifest = run.manifest
        cpus = dict.fromkeys(job.machine.cpu for job in manifest.jobs)
        targets = dict.fromkeys(job.target for job in manifest.jobs)
        floors = ", ".join(f"{floor:.1%}" for floor in manifest.noise_floors.values())
        texts = (letter, run.folder.name, f"{manifest.created:%Y-%m-%d}", "; ".join(cpus))
        rows.append([Cell(text) for text in (*texts, ", ".join(targets), floors)])
    return Table(["Run", "Name", "Date", "CPU", "Targets", "Noise floor of each batch"], rows)


def figures_table(figures: Sequence[Figure], origins: Sequence[list[int]]) -> Table:
    rows = []
    for figure in figures:
        row, origin = figure.row, origins[figure.number]
        names = (figure.letter, figure.label, row.target, row.operation, row.metric or "")
        varies = row.ci_low != row.ci_high
        rows.append(
            [
                *map(Cell, names),
                number_cell(row.median, origin)
                if row.status == "ok"
                else Cell(row.status, None, origin),
                Cell(row.unit or ""),
                *(
                    number_cell(end if varies else None, origin)
                    for end in (row.ci_low, row.ci_high)
                ),
                *(number_cell(value, origin) for value in (row.mean, row.max, row.n)),
                Cell(row.basis or ""),
                number_cell(row.message_bytes, []),
            ]
        )
    titles = "Run Scheme Target Operation Metric Median Unit From To Mean Max n Basis Message"
    return Table(titles.split(), rows)


def machines_table(views: Sequence[View], origins: Sequence[list[int]]) -> Table:
    """Each target chooses its own implementation, so a line leaves that open where it can."""
    lines: dict[tuple[str, str], dict[int, Figure]] = defaultdict(dict)
    for place, view in enumerate(views):
        for timing in view.timings():
            name = (
                timing.label.replace(f"@{timing.row.implementation}", "", 1),
                timing.row.operation,
            )
            taken = place in lines[name]
            lines[(timing.label, timing.row.operation) if taken else name][place] = timing
    rows = [
        [
            *map(Cell, name),
            *(
                number_cell(found[place].cost, origins[found[place].number])
                if place in found
                else Cell("")
                for place in range(len(views))
            ),
        ]
        for name, found in sorted(lines.items())
    ]
    return Table(["Scheme", "Operation", *(f"{view.title} ({view.unit})" for view in views)], rows)
