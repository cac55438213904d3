"""Groups the rows of runs into views, within which timings may be set side by side."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sigbench.measure.records import DEFAULT_MESSAGE_BYTES, Series, Subject
from sigbench.store.records import Job, Row
from sigbench.store.runs import Run

CHIP_JOBS = ("simulation", "board")


@dataclass(frozen=True, eq=False)
class Figure:
    """A summary row, with what it came from."""

    number: int  # its place among all the figures of the page
    letter: str  # of its run
    run: Run
    job: Job
    row: Row
    series: Series | None

    @property
    def label(self) -> str:
        return self.row.label

    @property
    def on_chip(self) -> bool:
        return self.job.kind in CHIP_JOBS

    @property
    def cost(self) -> float:
        """As in the papers: a chip's mean, which energy needs, and a host's median."""
        return float((self.row.mean if self.on_chip else self.row.median) or 0)


@dataclass(frozen=True)
class View:
    """One host batch, or one chip, of one run, at one message length."""

    title: str
    figures: list[Figure]

    @property
    def metric(self) -> str:
        return "cycles" if self.figures[0].on_chip else "time"

    @property
    def unit(self) -> str:
        basis = self.timings()[0].row.basis
        return f"mean cycles, {basis}" if self.figures[0].on_chip else f"median ns, {basis}"

    def timings(self, operation: str | None = None) -> list[Figure]:
        timed = [figure for figure in self.figures if figure.row.metric == self.metric]
        return [figure for figure in timed if operation in (None, figure.row.operation)]


def all_figures(runs: Mapping[str, Run]) -> list[Figure]:
    """Takes the runs by their letters."""
    figures: list[Figure] = []
    for letter, run in runs.items():
        jobs = {job.identity: job for job in run.manifest.jobs}
        series = {
            _key(job, outcome.subject, outcome.operation, one.metric): one
            for job, samples in run.samples.items()
            for outcome in samples.outcomes
            for one in outcome.series
        }
        for row in run.rows:
            own = series.get(_key(row.job, row, row.operation, row.metric))
            figures.append(Figure(len(figures), letter, run, jobs[row.job], row, own))
    return figures


def _key(job: str, subject: Subject, operation: str, metric: str | None) -> object:
    return job, subject.label, subject.message_bytes, operation, metric


def views_of(figures: Sequence[Figure]) -> list[View]:
    groups: dict[str, list[Figure]] = defaultdict(list)
    for figure in figures:
        if figure.on_chip or figure.job.kind == "host-batch":
            groups[_title(figure)].append(figure)
    views = [View(title, members) for title, members in groups.items()]
    return [view for view in views if view.timings()]


def _title(figure: Figure) -> str:
    parts = [f"{figure.letter}: {figure.row.target}"]
    if not figure.on_chip:
        parts.append(figure.job.machine.cpu)
        groups = figure.run.manifest.groups
        if len(groups) > 1:
            names = [name for name in groups if figure.job.identity in groups[name]]
            parts.append(f"batch of {' and '.join(names)}")
    if figure.row.message_bytes != DEFAULT_MESSAGE_BYTES:
        parts.append(f"{figure.row.message_bytes:,}-byte messages")
    return ", ".join(parts)
