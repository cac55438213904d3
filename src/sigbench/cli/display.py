"""A run's rows as people read them in a terminal."""

from collections import defaultdict
from collections.abc import Sequence

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from sigbench.measure.records import TIMINGS
from sigbench.store.records import Number, Row
from sigbench.store.runs import Run

# Wide enough that no figure is ever cut short.
WIDTH = 1000
SAMPLED = (*TIMINGS, "cpu_time", "rate")


def print_rows(run: Run) -> None:
    subjects: dict[str, list[Row]] = defaultdict(list)
    for row in run.rows:
        subjects[f"{row.spec} on {row.target}, {row.message_bytes:,}-byte messages"].append(row)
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


def _print_timings(rows: Sequence[Row]) -> None:
    if not rows:
        return
    table = Table("operation", "unit", "basis", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("median", "95% interval", "mean", "max", "n"):
        table.add_column(heading, justify="right")
    for row in rows:
        interval = f"{_number(row.ci_low)} to {_number(row.ci_high)}" if row.n != 1 else ""
        unit = "ns of CPU" if row.metric == "cpu_time" else row.unit
        figures = (_number(row.median), interval, _number(row.mean), _number(row.max), str(row.n))
        table.add_row(row.operation, unit, row.basis, *figures)
    Console(width=WIDTH, markup=False, highlight=False).print(table)


def _print_profile(row: Row) -> None:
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


def _print_rest(rows: Sequence[Row]) -> None:
    figures: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if row.status != "ok":
            typer.echo(f"  {row.operation}: {row.status}: {row.reason}")
        elif row.max:
            span = dict.fromkeys(f"{value:,}" for value in (row.min, row.max))
            figures[f"{row.operation}, {row.unit}"].append(
                f"{str(row.metric).removeprefix('count:')} {' to '.join(span)}"
            )
    for heading, items in figures.items():
        typer.echo(f"  {heading}: {'; '.join(items)}")


def _number(value: Number | None) -> str:
    assert value is not None
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
