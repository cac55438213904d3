"""The tables of runs, machines, long jobs, rows without figures, and all figures."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sigbench.report.cells import (
    RUN,
    PageCell,
    PageColumn,
    PageTable,
    count_cell,
    figure_cell,
    interval_cell,
    needs_cell,
)
from sigbench.report.subjects import Subjects
from sigbench.report.views import StoredFigure, View
from sigbench.store.records import FEW_PROCESSES
from sigbench.store.runs import Run

LONG_METRICS = {"time": "Time", "cpu_time": "CPU time", "ram": "Peak RAM", "stored": "Output"}
TARGET = PageColumn("Target", choice=True)
OPERATION = PageColumn("Operation", choice=True)


def runs_table(runs: dict[str, Run]) -> PageTable:
    rows = []
    for letter, run in runs.items():
        manifest = run.manifest
        cpus = dict.fromkeys(job.machine.cpu for job in manifest.jobs)
        targets = dict.fromkeys(job.target for job in manifest.jobs)
        floors = ", ".join(f"{floor:.1%}" for floor in manifest.noise_floors.values())
        texts = (f"{letter}: {run.folder.name}", f"{manifest.created:%Y-%m-%d}", "; ".join(cpus))
        rows.append([PageCell(text) for text in (*texts, ", ".join(targets), floors)])
    titles = ("Run", "Date", "CPU", "Targets", "Noise floor of each batch")
    return PageTable(list(map(PageColumn, titles)), rows)


def figures_table(figures: Sequence[StoredFigure], subjects: Subjects) -> PageTable:
    columns = [
        *(PageColumn("Scheme"), RUN, TARGET, OPERATION, PageColumn("Metric", choice=True)),
        *(PageColumn(title, "Median") for title in ("Figure", "95% interval")),
        *(PageColumn(title, "Mean") for title in ("Figure", "95% interval")),
        *(PageColumn("Max"), PageColumn("Samples"), PageColumn("Basis", choice=True)),
    ]
    return PageTable(columns, [_figure_row(figure, subjects) for figure in figures])


def _figure_row(figure: StoredFigure, subjects: Subjects) -> list[PageCell]:
    row = figure.row
    target = PageCell(row.target, remark=figure.batch_title)
    names = (PageCell(figure.letter), target, PageCell(row.operation), PageCell(row.metric or ""))
    spread = [
        interval_cell(figure, "median"),
        figure_cell(figure, "mean"),
        interval_cell(figure, "mean"),
        figure_cell(figure, "max"),
    ]
    return [
        subjects.name_cell(figure),
        *names,
        figure_cell(figure, "median"),
        *(spread if (row.n or 0) > 1 else [PageCell()] * len(spread)),
        count_cell(row.n),
        PageCell(row.basis or ""),
    ]


def machines_table(views: Sequence[View], subjects: Subjects) -> PageTable:
    lines: dict[tuple[str, str], dict[int, StoredFigure]] = defaultdict(dict)
    for place, view in enumerate(views):
        for timing in view.timings():
            lines[subjects.name(timing), timing.row.operation][place] = timing
    rows = []
    for (name, operation), found in sorted(lines.items()):
        costs = [
            _machine_cell(found[place], found.values()) if place in found else PageCell()
            for place in range(len(views))
        ]
        weakness = subjects.weakness(next(iter(found.values())))
        rows.append([PageCell(name, flag=weakness), PageCell(operation), *costs])
    columns = [PageColumn(view.measure, view.title) for view in views]
    return PageTable([PageColumn("Scheme"), OPERATION, *columns], rows)


def _machine_cell(timing: StoredFigure, line: Iterable[StoredFigure]) -> PageCell:
    """It names its implementation if another machine of its kind ran another."""
    cell = figure_cell(timing, symbol=False)
    ran = {one.row.implementation for one in line if one.platform == timing.platform}
    remarks = [cell.remark, timing.row.implementation if len(ran) > 1 else ""]
    return replace(cell, remark=", ".join(filter(None, remarks)))


def long_jobs_table(figures: Sequence[StoredFigure], subjects: Subjects) -> PageTable:
    operations: dict[tuple[str, str, str], dict[str | None, StoredFigure]] = defaultdict(dict)
    for one in figures:
        if one.job.kind == "long" and one.row.status == "ok":
            operations[one.letter, one.job.identity, one.row.operation][one.row.metric] = one
    rows = []
    for (letter, _, operation), found in operations.items():
        first = found.get("time") or next(iter(found.values()))
        rows.append(
            [
                subjects.name_cell(first),
                *map(PageCell, (letter, operation)),
                *(figure_cell(found[one]) if one in found else PageCell() for one in LONG_METRICS),
                PageCell(first.row.note.removesuffix(FEW_PROCESSES).removesuffix("; ")),
            ]
        )
    columns = [PageColumn("Scheme"), RUN, OPERATION, *map(PageColumn, LONG_METRICS.values())]
    return PageTable([*columns, PageColumn("Note", wraps=True)], rows)


def absent_table(figures: Sequence[StoredFigure], subjects: Subjects) -> PageTable:
    """Operations that stopped for one reason share a row."""
    causes: dict[tuple[object, ...], list[StoredFigure]] = defaultdict(list)
    for one in figures:
        if (row := one.row).status != "ok":
            causes[one.letter, row.label, row.target, row.workload, row.reason].append(one)
    rows = [
        [
            subjects.name_cell(first),
            figure_cell(first),
            needs_cell(first),
            *map(PageCell, (first.letter, first.row.target)),
            PageCell(", ".join(dict.fromkeys(one.row.operation for one in (first, *others)))),
            PageCell(first.row.reason.partition("\n")[0]),
        ]
        for first, *others in causes.values()
    ]
    columns = [
        PageColumn("Scheme"),
        PageColumn("Status", choice=True),
        PageColumn("Memory"),
        RUN,
        TARGET,
    ]
    return PageTable([*columns, PageColumn("Operations"), PageColumn("Reason", wraps=True)], rows)
