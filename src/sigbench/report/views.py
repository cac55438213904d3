"""The figures of runs, grouped into views within which timings may be set side by side."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sigbench.derive.bootstrap import SINGLE_PROCESS, mean_of
from sigbench.measure.records import PEAKS, TIMINGS, UPDATED_APART, Series, Subject, Workload
from sigbench.store.records import Job, SummaryRow
from sigbench.store.runs import Run

CHIP_JOBS = ("simulation", "board")
Statistic = Literal["median", "mean", "max"]


@dataclass(frozen=True, eq=False)
class StoredFigure:
    """A summary row, with what it came from."""

    letter: str  # of its run
    run: Run
    job: Job
    row: SummaryRow
    series: Series | None
    origin: tuple[int, ...] = ()  # paragraphs of the page's Provenance
    # Of a timing of signing: that of the key's update, which it leaves out.
    update: "StoredFigure | None" = None

    @property
    def label(self) -> str:
        return self.row.label

    @property
    def unit(self) -> str:
        return self.row.unit or ""

    @property
    def on_chip(self) -> bool:
        return self.job.kind in CHIP_JOBS

    @property
    def platform(self) -> str:
        return self.run.manifest.platform(self.row.target)

    @property
    def model_error(self) -> float:
        """The stated error of a modelled figure, as a share of it."""
        chip = self.run.manifest.chips.get(self.row.target)
        return chip.error if chip and self.row.basis == "modelled" else 0

    @property
    def statistic(self) -> Statistic:
        """As in the papers: the peak of memory, the median of a host's times, else the mean."""
        if self.row.metric in PEAKS:
            return "max"
        return "mean" if self.on_chip or self.unit == "bytes" else "median"

    @property
    def cost(self) -> float:
        return self.value(self.statistic)

    @property
    def whole_cost(self) -> float:
        return self.cost + (self.update.cost if self.update else 0)

    @property
    def lacks_update(self) -> bool:
        return UPDATED_APART in self.row.note and not self.update

    @property
    def bound(self) -> Literal["", "lower", "upper"]:
        lower, upper = self.row.bounds
        return "lower" if lower else "upper" if upper else ""

    def value(self, statistic: Statistic) -> float:
        return float(getattr(self.row, statistic) or 0)

    def interval(self, statistic: Statistic) -> tuple[float, float] | None:
        row = self.row
        if row.ci_low is None or row.ci_high is None or row.basis == "derived" or not self.series:
            return None
        if statistic == "mean":
            mean = mean_of(self.series)
            return mean.low, mean.high
        return (row.ci_low, row.ci_high) if statistic == "median" else None

    def error(self, statistic: Statistic) -> float:
        """Half its interval, and on a host at least the noise floor, or a single process's."""
        ends = self.interval(statistic)
        reach = (ends[1] - ends[0]) / 2 if ends else 0
        if self.on_chip or not (self.unit == "ns" or (self.series and self.series.rounds)):
            return reach
        floor = self.run.manifest.noise_floors.get(self.job.identity, 0) if ends else SINGLE_PROCESS
        return max(reach, floor * self.value(statistic))

    @property
    def batch_title(self) -> str:
        """Empty unless the run may have several."""
        groups = self.run.manifest.groups
        if self.job.kind != "host-batch" or len(groups) < 2:
            return ""
        return f"batch of {' and '.join(n for n in groups if self.job.identity in groups[n])}"


@dataclass(frozen=True)
class View:
    """One host batch, or one chip, of one run, at one workload."""

    title: str
    figures: list[StoredFigure]

    @property
    def metric(self) -> str:
        return "cycles" if self.figures[0].on_chip else "time"

    @property
    def measure(self) -> str:
        timing = self.timings()[0]
        return f"{timing.statistic} {self.metric}, {timing.row.basis}"

    def timings(self, operation: str | None = None) -> list[StoredFigure]:
        timed = [figure for figure in self.figures if figure.row.metric == self.metric]
        return [figure for figure in timed if operation in (None, figure.row.operation)]


def all_figures(runs: Mapping[str, Run]) -> list[StoredFigure]:
    """Takes the runs by their letters."""
    figures: list[StoredFigure] = []
    for letter, run in runs.items():
        jobs = {job.identity: job for job in run.manifest.jobs}
        series = {
            figure_key(job, outcome.subject, outcome.operation, one.metric): one
            for job, samples in run.samples.items()
            for outcome in samples.outcomes
            for one in outcome.series
        }
        keys = (figure_key(row.job, row, row.operation, row.metric) for row in run.rows)
        figures += _with_updates(
            [
                StoredFigure(letter, run, jobs[row.job], row, series.get(key))
                for row, key in zip(run.rows, keys, strict=True)
            ]
        )
    return figures


def _with_updates(figures: list[StoredFigure]) -> list[StoredFigure]:
    def key(figure: StoredFigure, operation: str) -> object:
        return figure_key(figure.row.job, figure.row, operation, figure.row.metric)

    updates = {
        key(one, "sign"): one
        for one in figures
        if one.row.operation == "update-key" and one.row.metric in TIMINGS
    }
    return [
        replace(one, update=update) if (update := updates.get(key(one, one.row.operation))) else one
        for one in figures
    ]


def figure_key(job: str, subject: Subject, operation: str, metric: str | None) -> object:
    return job, subject.label, subject.workload, operation, metric


def views_of(figures: Sequence[StoredFigure]) -> list[View]:
    """A chip's come first, and of those the fullest."""
    groups: dict[tuple[str, str], list[StoredFigure]] = defaultdict(list)
    for figure in figures:
        if figure.on_chip or figure.job.kind == "host-batch":
            groups[title_of(figure), "" if figure.on_chip else figure.job.identity].append(figure)
    views = [View(title, members) for (title, _), members in groups.items()]
    return sorted(
        (view for view in views if view.timings()),
        key=lambda view: (view.figures[0].letter, view.metric != "cycles", -len(view.figures)),
    )


def title_of(figure: StoredFigure, with_count: bool = True) -> str:
    parts = [f"{figure.letter}: {figure.row.target}"]
    if not figure.on_chip:
        parts += filter(None, (figure.batch_title, figure.job.machine.cpu))
    return ", ".join([*parts, *workload_words(figure.row, with_count)])


def workload_words(subject: Subject, with_count: bool = True) -> list[str]:
    """None for the usual workload."""
    workload = subject.workload if with_count else Workload(subject.message_bytes)
    return [str(workload)] if workload != Workload() else []
