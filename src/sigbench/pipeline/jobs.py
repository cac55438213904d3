"""The kinds of job: what decides the identity of each, and how it runs."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sigbench.conformance.leak_search import LeakSearch
from sigbench.errors import Failure, Unavailable
from sigbench.files import digest
from sigbench.locks import machine_alone, machine_shared
from sigbench.measure.avr import Simulation, simulate
from sigbench.measure.check import check
from sigbench.measure.counts import count_operations
from sigbench.measure.host import Batch, time_batch
from sigbench.measure.keys import bench_key
from sigbench.measure.long import time_long
from sigbench.measure.machine import Machine, this_machine
from sigbench.measure.own_hosts import OwnHosts
from sigbench.measure.parts import time_parts
from sigbench.measure.records import Outcome, Subject
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.measure.throttling import Throttling, local_state
from sigbench.pipeline.builds import remember
from sigbench.pipeline.provenance import build_record, code_identity
from sigbench.remote.batch import RemoteBuild, time_there
from sigbench.remote.site import Site
from sigbench.store.records import BuildRecord, Job, JobKind, JobResult, Samples

MEASURING_CODE = ("measure", "link")
HOST_CLOCKS = {
    "cycles": "the hardware counter of core cycles, in user mode",
    "ticks": "a fixed-rate counter, whose ticks are not core cycles",
    "time": "the monotonic clock",
}


def _task_identity(task: Task) -> object:
    """With what the manifest adds to the rows, though no program shows it."""
    variant, manifest = task.variant, task.variant.manifest
    sizes = (variant.sizes, variant.scheme_public_key_bytes)
    return (
        task.subject.model_dump(),
        task.operations,
        sizes,
        manifest.deterministic,
        manifest.restarts,
    )


def _threads_allowed() -> tuple[int, str | None]:
    """What decides how many threads a plugin starts."""
    return len(os.sched_getaffinity(0)), os.environ.get("RAYON_NUM_THREADS")


def _result(
    planned: "PlannedJob", kind: JobKind, clock: str, builds: list[BuildRecord], samples: Samples
) -> JobResult:
    job = Job(
        identity=planned.identity,
        kind=kind,
        target=planned.subjects[0].target,
        measured_at=datetime.now(UTC),
        machine=this_machine(),
        clock=clock,
        builds=builds,
    )
    return JobResult(job=job, samples=samples)


def _batch_result(
    planned: "PlannedJob",
    entries: Sequence[tuple[Task, HostBuild]],
    batch: Batch,
    machine: Machine,
    throttling: Throttling | None,
) -> JobResult:
    metrics = {series.metric for outcome in batch.outcomes for series in outcome.series}
    clock = next((text for metric, text in HOST_CLOCKS.items() if metric in metrics), "")
    builds = [build_record(task, build.program) for task, build in entries]
    outcomes = throttling.noted(batch.outcomes) if throttling else batch.outcomes
    samples = Samples(outcomes=outcomes, twin=batch.twin)
    job = _result(planned, "host-batch", clock, builds, samples).job
    job = job.model_copy(update={"machine": machine, "throttling": throttling})
    return JobResult(job=job, samples=samples)


@dataclass(frozen=True)
class HostJob:
    entries: tuple[tuple[Task, HostBuild], ...]
    settings: Settings
    hosts: Mapping[Subject, OwnHosts] = field(default_factory=dict)
    cluster: str = ""  # stands for the machine, if a scheduler will choose it

    @property
    def identity(self) -> str:
        subjects = [digest(_task_identity(t), build.program.identity) for t, build in self.entries]
        subjects += [digest(subject, hosts.identity) for subject, hosts in self.hosts.items()]
        code = code_identity(*MEASURING_CODE, "parties")
        machine = self.cluster or this_machine().identity
        return digest(sorted(subjects), self.settings, machine, code)

    @property
    def subjects(self) -> list[Subject]:
        return [task.subject for task, _ in self.entries]

    def prepare(self, number: int) -> None:
        """Builds one entry and its key ahead of `run`, which will report any failure."""
        with machine_shared(), suppress(Failure):
            bench_key(self.entries[number][1], self.settings)

    def run(self) -> JobResult:
        with machine_alone():
            before = local_state() if this_machine().is_arm else None
            batch = time_batch(self.entries, self.settings, self.hosts)
            throttling = Throttling(before=before, after=local_state()) if before else None
        for task, build in self.entries:
            remember(task, build)
        return _batch_result(self, self.entries, batch, this_machine(), throttling)


@dataclass(frozen=True)
class RemoteJob:
    """A host batch on an SSH target."""

    site: Site
    entries: tuple[tuple[Task, RemoteBuild], ...]
    settings: Settings

    @property
    def identity(self) -> str:
        subjects = [digest(_task_identity(t), build.program.identity) for t, build in self.entries]
        code = code_identity(*MEASURING_CODE, "remote")
        return digest(sorted(subjects), self.settings, self.site.machine.identity, code)

    @property
    def subjects(self) -> list[Subject]:
        return [task.subject for task, _ in self.entries]

    def run(self) -> JobResult:
        try:
            batch, throttling = time_there(self.site, self.entries, self.settings)
        except (Failure, Unavailable) as error:
            # As failures, so that the next command tries again.
            failed = [one for task, _ in self.entries for one in task.refused("failed", str(error))]
            batch, throttling = Batch(failed, []), None
        return _batch_result(self, self.entries, batch, self.site.machine, throttling)


@dataclass(frozen=True)
class LongJob:
    """A verifier that takes minutes on all cores, or the parts of one that would take hours."""

    task: Task
    build: HostBuild
    settings: Settings
    cluster: str = ""  # as in a HostJob

    @property
    def identity(self) -> str:
        """It runs once, whatever the number of samples."""
        return digest(
            _task_identity(self.task),
            self.build.program.identity,
            self.task.variant.implementation.derived,
            (self.settings.seed, self.settings.time_limit),
            self.cluster or (this_machine().identity, _threads_allowed()),
            code_identity(*MEASURING_CODE),
        )

    @property
    def subjects(self) -> list[Subject]:
        return [self.task.subject]

    def prepare(self, number: int) -> None:
        with machine_shared(), suppress(Failure):
            self.build.program.build()

    def run(self) -> JobResult:
        measure = time_parts if self.task.variant.implementation.parts else time_long
        with machine_alone():
            before = local_state() if this_machine().is_arm else None
            try:
                outcomes = measure(self.task, self.build, self.settings)
            except Failure as error:
                outcomes = self.task.stopped_by(error)
            throttling = Throttling(before=before, after=local_state()) if before else None
        builds = [build_record(self.task, self.build.program)]
        samples = Samples(outcomes=throttling.noted(outcomes) if throttling else outcomes)
        job = _result(self, "long", "", builds, samples).job
        return JobResult(job=job.model_copy(update={"throttling": throttling}), samples=samples)


@dataclass(frozen=True)
class SimulationJob:
    """One subject on the ATmega2560, be it the simulator's or a board's."""

    simulation: Simulation
    reference: HostBuild
    settings: Settings

    @property
    def identity(self) -> str:
        return digest(
            _task_identity(self.simulation.task),
            self.simulation.identity,
            self.reference.program.identity,
            self.settings,
            code_identity(*MEASURING_CODE, "avr"),
        )

    @property
    def subjects(self) -> list[Subject]:
        return [self.simulation.task.subject]

    def run(self) -> JobResult:
        task = self.simulation.task
        with machine_shared():
            try:
                key = bench_key(self.reference, self.settings)
                check(self.reference, key, task.message_bytes, self.settings)
            except Failure as error:
                error.args = (f"on the host, which has to verify for it: {error}",)
                outcomes = task.stopped_by(error)
            else:
                try:
                    outcomes = simulate(self.simulation, self.reference, key, self.settings)
                except (Failure, Unavailable) as error:
                    outcomes = task.stopped_by(error)
        builds = [build_record(task, self.simulation.firmware)]
        kind: JobKind = "board" if task.target.board else "simulation"
        return _result(self, kind, self.simulation.clock, builds, Samples(outcomes=outcomes))


@dataclass(frozen=True)
class CountJob:
    task: Task
    counting: HostBuild
    reference: HostBuild  # the tuned build, which makes the key
    settings: Settings

    @property
    def identity(self) -> str:
        programs = (self.counting.program.identity, self.reference.program.identity)
        code = code_identity(*MEASURING_CODE)
        return digest(_task_identity(self.task), programs, self.settings, code)

    @property
    def subjects(self) -> list[Subject]:
        return [self.task.subject]

    def run(self) -> JobResult:
        with machine_shared():
            try:
                key = bench_key(self.reference, self.settings)
                with self.counting.start(self.settings) as worker:
                    outcomes = count_operations(self.task, worker, key, self.settings)
            except Failure as error:
                outcomes = self.task.stopped_by(error)
        builds = [build_record(self.task, self.counting.program)]
        return _result(self, "counts", "", builds, Samples(outcomes=outcomes))


@dataclass(frozen=True)
class LeakJob:
    search: LeakSearch

    @property
    def identity(self) -> str:
        return digest(self.search.identity, code_identity("conformance", "link"))

    @property
    def subjects(self) -> list[Subject]:
        return [self.search.task.subject]

    def run(self) -> JobResult:
        with machine_shared():
            outcomes = self.search.run()
        builds = [build_record(self.search.task, self.search.program)]
        return _result(self, "leaks", "", builds, Samples(outcomes=outcomes))


@dataclass(frozen=True)
class RefusedJob:
    """A task that cannot even be planned. Its rows say why."""

    outcomes: tuple[Outcome, ...]

    @property
    def identity(self) -> str:
        return digest(self.outcomes)

    @property
    def subjects(self) -> list[Subject]:
        return [self.outcomes[0].subject]

    def run(self) -> JobResult:
        return _result(self, "refusal", "", [], Samples(outcomes=list(self.outcomes)))


PlannedJob = HostJob | RemoteJob | LongJob | SimulationJob | CountJob | LeakJob | RefusedJob
