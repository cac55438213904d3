"""Measures schemes by name, without a paper."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from sigbench.errors import InputError
from sigbench.measure.records import Outcome, Request, Subject
from sigbench.measure.task import Settings
from sigbench.pipeline.exact_jobs import SimulationJob
from sigbench.pipeline.gather import gather
from sigbench.pipeline.jobs import PlannedJob, RefusedJob
from sigbench.pipeline.plan import make_plan, needs_of
from sigbench.pipeline.requests import resolution_of, task_of
from sigbench.pipeline.reuse import say_reused
from sigbench.plugins.catalog import Catalog, NoImplementation, checked_parameters
from sigbench.plugins.parameters import format_parameters, split_spec
from sigbench.setup.install import ensure
from sigbench.store.jobs import reusable_job, save_job
from sigbench.store.records import JobResult
from sigbench.store.runs import Run
from sigbench.targets import find_target
from sigbench.workspace import Workspace

GROUP = "bench"


def bench(
    workspace: Workspace, requests: Sequence[Request], settings: Settings, fresh: bool = False
) -> Run:
    """With `fresh`, measures again even what has a valid stored result."""
    if settings.profile:
        _require_simulator(workspace, requests)
    catalog = Catalog(workspace)
    tasks, refused = [], []
    for request in requests:
        try:
            tasks.append(task_of(catalog, request))
        except NoImplementation as error:
            refused.append(_not_implemented(catalog, request, error))
    if any(one.keys > 1 for one in requests) and not any(t.on_many.operations for t in tasks):
        raise InputError("--keys goes with --signatures")
    ensure(needs_of(tasks))
    resolutions = [resolution_of(catalog, one.scheme, one.target) for one in requests]
    plan = make_plan(workspace, settings, {GROUP: tasks}, resolutions, refused)

    stored = {name: None if fresh else reusable_job(workspace, name) for name in plan.jobs}
    say_reused(filter(None, stored.values()))
    results = {name: result for name, result in stored.items() if result}
    results |= _run(workspace, {name: plan.jobs[name] for name in stored if name not in results})
    return gather(plan, [results[name] for name in plan.jobs])


def _run(workspace: Workspace, jobs: dict[str, PlannedJob]) -> dict[str, JobResult]:
    """Simulations share the cores, once all that needs the machine or a board has ended."""
    results: dict[str, JobResult] = {}

    def keep(name: str, result: JobResult) -> None:
        save_job(workspace, result)
        results[name] = result

    simulated = [
        name
        for name, job in jobs.items()
        if isinstance(job, SimulationJob) and not job.simulation.task.target.board
    ]
    for name in jobs:
        if name not in simulated:
            keep(name, jobs[name].run())
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        names = {pool.submit(jobs[name].run): name for name in simulated}
        # Only this thread sees an interruption. The others take it for their tools' failure.
        for future in as_completed(names):
            keep(names[future], future.result())
        return results
    finally:
        # After an interruption the threads end with their simulators, so none is waited for.
        pool.shutdown(wait=False, cancel_futures=True)


def _require_simulator(workspace: Workspace, requests: Sequence[Request]) -> None:
    for request in requests:
        target = find_target(workspace, request.target)
        if target.board or not target.chip:
            raise InputError(f"--profile needs a simulated chip, not {request.target}")


def _not_implemented(catalog: Catalog, request: Request, error: NoImplementation) -> RefusedJob:
    spec = split_spec(request.scheme)
    subject = Subject(
        scheme=spec.name,
        parameters=format_parameters(
            checked_parameters(catalog.scheme(spec.name), spec.parameters)
        ),
        implementation=spec.implementation or "",
        target=request.target,
        message_bytes=request.message_bytes,
    )
    return RefusedJob(
        tuple(
            Outcome(subject=subject, operation=operation, status="unavailable", reason=str(error))
            for operation in request.operations or ("sign",)
        )
    )
