"""A stored run as a paper sees it: rows by the names that it uses, and ratios between them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sigbench.derive.bootstrap import Estimate, estimate, mean_of
from sigbench.measure.records import Series, Workload
from sigbench.store.index import Outline
from sigbench.store.machines import batches_on
from sigbench.store.records import Fact, Job, Resolution, RunManifest, SummaryRow, serving_target
from sigbench.store.runs import Run
from sigbench.targets import HOST

Resolver = Callable[[str, str, Resolution | None], Resolution]
Key = tuple[str, str, str, str, Workload, str, str]
USUAL = Workload()


@dataclass(frozen=True)
class HostBatch:
    """A job that timed on a host. Its times can be set against each other, and against no more."""

    run: str
    job: str
    results: "Results" = field(compare=False)

    @property
    def noise_floor(self) -> float:
        return self.results.manifest.noise_floors.get(self.job, math.inf)


class Results:
    def __init__(
        self,
        run: Run,
        group: str = "",
        resolver: Resolver | None = None,
        others: Mapping[Path, Outline] | None = None,
        only: Job | None = None,
    ) -> None:
        """Takes the group's jobs if the run has that group, and otherwise all of them.

        `resolver` gives the meaning of a name, from what the run stored about it, if anything.
        `others` are the runs in which to look for other machines. With `only`, that one batch
        stands for the host, whichever target it came through.
        """
        self.run = run
        self.manifest = run.manifest
        self._resolver = resolver or _as_stored
        self._others = others or {}
        self._jobs = [only] if only else _jobs_of(self.manifest, group)
        resolutions = self.manifest.resolutions
        self._resolutions: dict[tuple[str, str], Resolution] = {}
        self._stored = {(one.spec, one.target): one for one in resolutions}
        if only:
            far = [one for one in resolutions if one.target == only.target]
            self._stored = {(one.spec, HOST.name): one for one in far}
        identities = {job.identity for job in self._jobs}
        self._rows: dict[Key, list[SummaryRow]] = defaultdict(list)
        for row in run.rows:
            if row.job in identities:
                self._rows[_key(row, HOST.name if only else row.target)].append(row)

    def batches_on(self, pattern: str) -> Iterator["Results"]:
        """Each stored batch from such a machine as the results of a host, the newest first."""
        for folder, batch in batches_on(pattern, self.run, self._others):
            run = self.run if folder == self.run.folder else Run(folder)
            job = next(job for job in run.manifest.jobs if job.identity == batch.identity)
            yield Results(run, resolver=self._resolve_elsewhere, only=job)

    @property
    def host_metric(self) -> str:
        """The finest clock that the host had."""
        rows = [row for rows in self._rows.values() for row in rows if row.target == HOST.name]
        metrics = {row.metric for row in rows}
        return next((name for name in ("cycles", "ticks") if name in metrics), "time")

    @property
    def noise_floor(self) -> float:
        """The host's, relative. Infinite without an A/A pair, so that no winner is named."""
        floors = self.manifest.noise_floors
        own = [job.identity for job in self._jobs if job.target == HOST.name]
        return max((floors[job] for job in own if job in floors), default=math.inf)

    def rows(
        self,
        spec: str,
        target: str,
        operation: str,
        workload: Workload = USUAL,
        flags: str = "",
    ) -> list[SummaryRow]:
        meant = self._resolve(spec, target)
        server = serving_target(target, operation, self.manifest.stand_ins)
        for parameters in (meant.parameters, *meant.earlier_parameters):
            key = (meant.scheme, parameters, meant.implementation, server)
            if rows := self._rows.get((*key, workload, flags, operation)):
                return rows
        return []

    def row(
        self,
        spec: str,
        target: str,
        operation: str,
        metric: str,
        workload: Workload = USUAL,
        flags: str = "",
    ) -> SummaryRow | None:
        """The row of a metric, or the one that says why there is none. None if never measured."""
        rows = self.rows(spec, target, operation, workload, flags)
        return next((row for row in rows if row.metric == metric or row.status != "ok"), None)

    def beside(self, row: SummaryRow, metric: str, operation: str = "") -> SummaryRow | None:
        """Another metric of the calls that gave this row, or of another operation of its job."""
        rows = self._rows.get((*_key(row, row.target)[:-1], operation or row.operation), [])
        return next((one for one in rows if (one.job, one.metric) == (row.job, metric)), None)

    def lacks(self, spec: str, target: str) -> str:
        """Why the name means nothing on that target, if it does not."""
        return self._resolve(spec, target).missing

    def facts(self, spec: str, target: str) -> dict[str, Fact]:
        """The manifest's facts, parameters and constants, with `title` and `capacity`."""
        return self._resolve(spec, target).facts

    def series(self, row: SummaryRow) -> Series:
        return next(
            series
            for outcome in self.run.samples[row.job].outcomes
            if outcome.operation == row.operation
            and outcome.subject.model_dump().items() <= row.model_dump().items()
            for series in outcome.series
            if series.metric == row.metric
        )

    def median(self, row: SummaryRow) -> Estimate:
        """Its ends are for judging. Print them only if the row has `ci_low`."""
        return self.total([row])

    def mean(self, row: SummaryRow) -> Estimate:
        """As `median`. An exact figure has no width."""
        return mean_of(self.series(row))

    def total(self, rows: Sequence[SummaryRow]) -> Estimate:
        """The sum of the rows' medians."""
        return estimate(self._comparable(rows), lambda medians: medians.sum(axis=0))

    def ratio(self, numerator: Sequence[SummaryRow], denominator: Sequence[SummaryRow]) -> Estimate:
        """One sum of medians over another."""
        split = len(numerator)
        return estimate(
            self._comparable([*numerator, *denominator]),
            lambda medians: medians[:split].sum(axis=0) / medians[split:].sum(axis=0),
        )

    def _comparable(self, rows: Sequence[SummaryRow]) -> list[Series]:
        series = [self.series(row) for row in rows]
        if len({row.unit for row in rows}) > 1:
            raise ValueError("figures in different units cannot be combined")
        timed = zip(rows, series, strict=True)
        if len({row.job for row, one in timed if one.rounds or row.target == HOST.name}) > 1:
            raise ValueError("host timings of different batches cannot be combined")
        return series

    def _resolve(self, spec: str, target: str) -> Resolution:
        if (spec, target) not in self._resolutions:
            stored = self._stored.get((spec, target))
            self._resolutions[spec, target] = self._resolver(spec, target, stored)
        return self._resolutions[spec, target]

    def _resolve_elsewhere(self, spec: str, target: str, stored: Resolution | None) -> Resolution:
        """Another run may choose its own implementation, but not other defaults than this one."""
        here, there = self._resolve(spec, target), self._resolver(spec, target, stored)
        return (
            here if here.scheme and there.scheme and here.parameters != there.parameters else there
        )


def _as_stored(spec: str, target: str, stored: Resolution | None) -> Resolution:
    return stored or Resolution(spec=spec, target=target)


def _jobs_of(manifest: RunManifest, group: str) -> list[Job]:
    """One batch a target, since the host figures of a table never come from two."""
    wanted = manifest.groups.get(group) or [job.identity for job in manifest.jobs]
    jobs = [job for job in manifest.jobs if job.identity in wanted]
    first = {job.target: job for job in reversed(jobs) if job.kind == "host-batch"}
    return [job for job in jobs if job.kind != "host-batch" or job is first[job.target]]


def _key(row: SummaryRow, target: str) -> Key:
    subject = (row.scheme, row.parameters, row.implementation, target, row.workload)
    return (*subject, row.flags, row.operation)
