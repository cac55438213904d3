"""What each subject of a plan is measured from.

A batch's identity will not do: it also changes with the machine, and with the paper's other rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sigbench.build.program import Program
from sigbench.files import digest
from sigbench.measure.task import Task
from sigbench.pipeline.exact_jobs import CountJob, SimulationJob
from sigbench.pipeline.jobs import PlannedJob, task_identity
from sigbench.pipeline.leak_job import LeakJob
from sigbench.pipeline.plan import Plan
from sigbench.pipeline.timed_jobs import HostJob, LongJob, RemoteJob
from sigbench.store.own import Fingerprint


@dataclass(frozen=True)
class PlannedSubject:
    task: Task
    program: Program
    fingerprint: Fingerprint


def planned_subjects(plan: Plan) -> dict[str, PlannedSubject]:
    return dict(entry for job in plan.jobs.values() for entry in _subjects(job))


def _subjects(job: PlannedJob) -> Iterator[tuple[str, PlannedSubject]]:
    def entry(
        task: Task, program: Program, more: object = "", operations: tuple[str, ...] = ()
    ) -> tuple[str, PlannedSubject]:
        key = digest(type(job).__name__, task.subject.model_dump(), operations)
        inputs = digest(task_identity(task.only(())), program.identity, more)
        return key, PlannedSubject(task, program, Fingerprint(inputs=inputs, code=job.code))

    match job:
        case HostJob() | RemoteJob():
            yield from (entry(task, build.program) for task, build in job.entries)
        case LongJob():
            yield entry(job.task, job.build.program, job.task.variant.implementation.derived)
        case CountJob():
            yield entry(job.task, job.counting.program, job.reference.program.identity)
        case SimulationJob():
            task = job.simulation.task
            yield entry(task, job.simulation.firmware, job.identity, task.operations)
        case LeakJob():
            yield entry(job.search.task, job.search.program, job.identity)
