"""A comparison as tables, apart from the format that they are written in."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from sigbench.compare.changes import FigureChange
from sigbench.compare.comparison import Comparison, Side
from sigbench.compare.differences import Difference
from sigbench.compare.pairs import RunOutcome
from sigbench.compare.ranks import Swap
from sigbench.measure.records import TIMINGS, UNITS, Workload
from sigbench.papers.grid import Cell, Column, Grid, Number, Section, rounded, text_cell

# A baseline's entry, a metric, and a count, since one run may have several counterparts of it.
Line = tuple[RunOutcome, str, int]
ABSENT = Cell(("\N{EN DASH}",))


def overview(comparison: Comparison) -> list[Grid]:
    """One table for each of the baseline's targets. Sizes that are all the same are left out."""
    lines: dict[Line, dict[int, FigureChange]] = defaultdict(dict)
    for place, side in enumerate(comparison.sides):
        seen: Counter[tuple[RunOutcome, str]] = Counter()
        for change in side.changes:
            figure = (change.pair.before, change.metric)
            seen[figure] += 1
            lines[(*figure, seen[figure])][place] = change
    by_target: dict[str, dict[Line, dict[int, FigureChange]]] = defaultdict(dict)
    for line, found in lines.items():
        by_target[line[0].target][line] = found
    return [_table(comparison, target, found) for target, found in by_target.items()]


def _table(comparison: Comparison, target: str, lines: dict[Line, dict[int, FigureChange]]) -> Grid:
    places = sorted({place for found in lines.values() for place in found})
    columns = [*map(Column, ("Scheme", "Operation", "Metric")), Column(f"A: {target}", "right")]
    for side in (comparison.sides[place] for place in places):
        group = f"{comparison.letter(side.run)}: {side.target}"
        columns += [Column(title, "right", group) for title in ("Figure", "Ratio", "95% interval")]
        columns.append(Column("Verdict", group=group))
    sections: dict[str, list[list[Cell]]] = defaultdict(list)
    hidden = 0
    for (entry, metric, _), found in lines.items():
        if metric not in TIMINGS and all(one.verdict == "same" for one in found.values()):
            hidden += 1
            continue
        cells = [
            text_cell(text)
            for text in (entry.label, entry.outcome.operation, _metric(entry, metric))
        ]
        cells.append(_figure(next(iter(found.values())).before))
        for place in places:
            cells += _cells(found[place]) if place in found else [ABSENT] * 4
        sections[_heading(comparison, entry)].append(cells)
    legend = "; ".join(f"{letter} is {run.folder.name}" for letter, run in comparison.runs.items())
    notes = [f"{hidden:,} other figures, such as sizes, are the same."] if hidden else []
    caption = f"Against run A on {target}"
    parts = [Section(heading, rows) for heading, rows in sections.items()]
    return Grid(f"compare-{target}", caption, columns, parts, [f"{legend}.", *notes])


def _heading(comparison: Comparison, entry: RunOutcome) -> str:
    workload = entry.outcome.subject.workload
    in_a_batch = entry.job.kind == "host-batch" and len(comparison.baseline.manifest.groups) > 1
    parts = [f"batch of {', '.join(entry.groups)}"] if in_a_batch else []
    parts += [str(workload)] if workload != Workload() else []
    return ", ".join(parts)


def _metric(entry: RunOutcome, metric: str) -> str:
    series = entry.series(metric)
    if series is None:
        return "status"
    remarks = [UNITS[metric]] if UNITS[metric] != metric else []
    remarks += [series.basis] if series.basis != "measured" else []
    return f"{metric} ({', '.join(remarks)})" if remarks else metric


def _figure(value: float | None) -> Cell:
    if value is None:
        return ABSENT
    return Cell((rounded(value, 0 if value == int(value) else None),))


def _unlike(change: FigureChange) -> Iterator[str]:
    """Where the later figure is not what its line says, which describes the baseline's."""
    before, after = change.pair.before, change.pair.after
    old, new = before.series(change.metric), after.series(change.metric)
    if old and new and old.basis != new.basis:
        yield f"This figure is {new.basis}"
    if before.label != after.label:
        yield f"This figure is of {after.label}"
    among_batches = after.job.kind == "host-batch" and len(after.run.manifest.groups) > 1
    if among_batches and before.groups != after.groups:
        yield f"This figure is from the batch of {', '.join(after.groups)}"


def _cells(change: FigureChange) -> list[Cell]:
    figure = Cell(_figure(change.after).content, tuple(_unlike(change)))
    verdict = text_cell(change.verdict, change.method)
    if change.ratio is None:
        return [figure, ABSENT, ABSENT, verdict]
    value, low, high = (
        _ratio(x) for x in (change.ratio.value, change.ratio.low, change.ratio.high)
    )
    interval = Cell((low, " to ", high)) if change.ratio.low < change.ratio.high else ABSENT
    return [figure, Cell((value,)), interval, verdict]


def _ratio(value: float) -> Number:
    """An exact figure that moved at all never prints as 1.000."""
    return rounded(value, 6 if 0 < abs(value - 1) < 0.001 else 3)


def remarks(comparison: Comparison) -> Grid:
    """Changes of rank, what differed, and what only one run has."""
    sections = [
        Section(f"{comparison.letter(side.run)}: {side.target}", _remarks(side))
        for side in comparison.sides
    ]
    alone: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for entry in comparison.unpaired:
        subject = f"{entry.label} on {entry.target}"
        alone[comparison.letter(entry.run), subject][entry.outcome.operation] = None
    lines = [
        [text_cell(f"only in {letter}"), text_cell(f"{subject}: {', '.join(operations)}")]
        for (letter, subject), operations in alone.items()
    ]
    sections += [Section("Not compared", lines)] if lines else []
    columns = [Column("What", share=0.2), Column("Against run A", share=0.8)]
    return Grid("compare-remarks", "Changes of rank, and what differed", columns, sections)


def _remarks(side: Side) -> list[list[Cell]]:
    lines = [("rank", _overtaking(swap)) for swap in side.swaps]
    lines = lines or [("rank", "no change beyond the noise")]
    lines += difference_lines(side.differences) or [("differences", "none")]
    return [[text_cell(what), text_cell(text)] for what, text in lines]


def _overtaking(swap: Swap) -> str:
    riser, faller = swap.riser.after, swap.faller.after
    return f"{riser.label} overtook {faller.label} at {riser.outcome.operation}"


def difference_lines(differences: Sequence[Difference]) -> list[tuple[str, str]]:
    return [
        (one.what, f"{one.text} ({', '.join(one.subjects)})" if one.subjects else one.text)
        for one in differences
    ]
