"""A run's rows as people read them in a terminal."""

import math
from collections import defaultdict
from collections.abc import Sequence

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from sigbench.measure.records import TIMINGS
from sigbench.store.records import Number, SummaryRow
from sigbench.store.runs import Run

# Wide enough that no figure is ever cut short.
WIDTH = 1000
SAMPLED = (*TIMINGS, "cpu_time", "rate")
TIME_UNITS = (("s", 1e9), ("ms", 1e6), ("µs", 1e3))


def print_rows(run: Run) -> None:
    subjects: dict[str, list[SummaryRow]] = defaultdict(list)
    for row in run.rows:
        subjects[f"{row.spec} on {row.target}, {row.workload}"].append(row)
    for title, rows in subjects.items():
        typer.secho(title, bold=True)
        _print_timings([row for row in rows if row.metric in SAMPLED])
        _print_rest([row for row in rows if row.metric not in SAMPLED])
        for row in rows:
            _print_profile(row)
        for note in dict.fromkeys(row.note for row in rows if row.note):
            typer.echo(f"  note: {note}")
        typer.echo()
    for target, clock in run.manifest.clocks.items():
        typer.echo(f"Clock on {target}: {clock}.")
    for job in run.manifest.jobs:
        if (floor := run.manifest.noise_floors.get(job.identity)) is not None:
            where = "the host" if job.target == "host" else job.target
            typer.echo(f"Noise floor on {where}, from one plugin under two names: {floor:.1%}.")
    typer.echo(f"Stored as {run.folder}")


def _print_timings(rows: Sequence[SummaryRow]) -> None:
    if not rows:
        return
    table = Table("operation", "unit", "basis", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("median", "95% interval", "mean", "max", "n"):
        table.add_column(heading, justify="right")
    for row in rows:
        unit, scale = _unit(row)
        median = _number(row.median, scale, row.ci_low, row.ci_high)
        ends = [_number(end, scale, row.ci_low, row.ci_high) for end in (row.ci_low, row.ci_high)]
        interval = " to ".join(ends) if row.ci_low != row.ci_high else ""
        mean = _number(row.mean, scale, row.mean_low, row.mean_high)
        # The largest count is exact, but not the largest reading of a clock.
        exact = row.max if row.unit == "cycles" else None
        most = _number(row.max, scale, exact, exact)
        table.add_row(row.operation, unit, row.basis, median, interval, mean, most, str(row.n))
    Console(width=WIDTH, markup=False, highlight=False).print(table)


def _unit(row: SummaryRow) -> tuple[str, float]:
    """The largest unit of time that the median fills."""
    if row.unit != "ns":
        return str(row.unit), 1
    unit, scale = next((one for one in TIME_UNITS if (row.median or 0) >= one[1]), ("ns", 1))
    return f"{unit} of CPU" if row.metric == "cpu_time" else unit, scale


def _print_profile(row: SummaryRow) -> None:
    if not (row.profile and row.mean):
        return
    table = Table(f"{row.operation}, by function", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("mean cycles", "share"):
        table.add_column(heading, justify="right")
    lines = [(line.function, line.cycles) for line in row.profile]
    for name, cycles in [*lines, ("in all", row.mean)]:
        table.add_row(name, f"{cycles:,.1f}", f"{cycles / row.mean:.1%}")
    typer.echo()
    Console(width=WIDTH, markup=False, highlight=False).print(table)


def _print_rest(rows: Sequence[SummaryRow]) -> None:
    figures: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if row.status != "ok":
            typer.echo(f"  {row.operation}: {row.status}: {row.reason}")
        elif row.max:
            span = dict.fromkeys(f"{value:,}" for value in (row.min, row.max))
            bound = "at least " if row.at_least else ""
            figures[f"{row.operation}, {row.unit}"].append(
                f"{str(row.metric).removeprefix('count:')} {bound}{' to '.join(span)}"
            )
    for heading, items in figures.items():
        typer.echo(f"  {heading}: {'; '.join(items)}")


def _number(value: Number | None, scale: float, low: Number | None, high: Number | None) -> str:
    """To the place of its standard error, and to three digits without one. Counts keep them all."""
    if not value:
        return "0"
    if low == high is not None and scale == 1:
        return f"{value:,.0f}"
    error = ((high or 0) - (low or 0)) / 4 or value / 100
    decimals = -math.floor(math.log10(min(error, value / 10) / scale))
    return f"{round(value / scale, decimals):,.{max(decimals, 0)}f}"
