"""The jobs whose result no load on this machine can change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sigbench.errors import Failure, Unavailable
from sigbench.files import digest
from sigbench.locks import machine_shared
from sigbench.measure.check import check
from sigbench.measure.chip.bench import (
    DoesNotFit,
    Simulation,
    build_image,
    refused_for_size,
    simulate,
)
from sigbench.measure.counts import count_operations
from sigbench.measure.keys import bench_key
from sigbench.measure.records import Outcome, Subject
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.pipeline.code import driver_identity
from sigbench.pipeline.jobs import PlannedJob, task_identity
from sigbench.pipeline.provenance import build_record
from sigbench.store.records import JobKind, JobResult, Samples


@dataclass(frozen=True)
class SimulationJob(PlannedJob):
    """One image of a subject on a chip, be it a simulator's or a board's."""

    simulation: Simulation
    reference: HostBuild
    settings: Settings

    @property
    def identity(self) -> str:
        return digest(
            task_identity(self.simulation.task),
            self.simulation.identity,
            self.reference.program.identity,
            self.settings,
            self.code,
        )

    @property
    def code(self) -> str:
        return digest(super().code, driver_identity(self.simulation.chip.driver))

    @property
    def subjects(self) -> list[Subject]:
        return [self.simulation.task.subject]

    def run(self) -> JobResult:
        task = self.simulation.task
        with machine_shared():
            try:
                outcomes = self._outcomes()
            except DoesNotFit as excess:
                outcomes = refused_for_size(task, excess)
            except (Failure, Unavailable) as error:
                outcomes = task.stopped_by(error)
        builds = [build_record(task, self.simulation.firmware)]
        kind: JobKind = "board" if task.target.board else "simulation"
        return self._result(kind, self.simulation.clock, builds, Samples(outcomes=outcomes))

    def _outcomes(self) -> list[Outcome]:
        simulation = self.simulation
        if simulation.task.variant.image == "sign":
            with _on_the_host("verify for it"):
                key = bench_key(self.reference, self.settings)
                check(self.reference, key, simulation.task.message_bytes, self.settings)
            image = build_image(simulation)
        else:
            image = build_image(simulation)  # before a slow key is made in vain
            with _on_the_host("make its keys and signatures"):
                key = bench_key(self.reference, self.settings)
        return simulate(simulation, image, self.reference, key, self.settings)


@contextmanager
def _on_the_host(duty: str) -> Iterator[None]:
    try:
        yield
    except Failure as error:
        error.args = (f"on the host, which has to {duty}: {error}",)
        raise


@dataclass(frozen=True)
class CountJob(PlannedJob):
    task: Task
    counting: HostBuild
    reference: HostBuild  # the tuned build, which makes the key
    settings: Settings

    @property
    def identity(self) -> str:
        programs = (self.counting.program.identity, self.reference.program.identity)
        return digest(task_identity(self.task), programs, self.settings, self.code)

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
        return self._result("counts", "", builds, Samples(outcomes=outcomes))
