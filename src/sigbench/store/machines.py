"""Finds the host batches that a kind of machine measured, in whichever stored run they are."""

from collections.abc import Iterable

from sigbench.errors import InputError
from sigbench.measure.machine import Machine
from sigbench.progress import say
from sigbench.store.records import Job
from sigbench.store.runs import MANIFEST, Run
from sigbench.workspace import Workspace


def alternatives(pattern: str) -> list[str]:
    return [part.strip() for part in pattern.split("|")]


def matches(pattern: str, target: str, machine: Machine) -> bool:
    """Whether an alternative is the target's name, or part of the CPU's model or architecture."""
    described = f"{machine.cpu} {machine.architecture}".lower()
    return any(part == target or part in described for part in alternatives(pattern.lower()))


def readable_runs(workspace: Workspace) -> list[Run]:
    """A damaged run is named and passed over, since it may have nothing to do with the caller."""
    runs = []
    for path in sorted(workspace.results.glob(f"[!.]*/{MANIFEST}")):
        run = Run(path.parent)
        try:
            _ = run.manifest
        except InputError as error:
            say(f"Passing over {error}")
        else:
            runs.append(run)
    return runs


def batches_on(pattern: str, runs: Iterable[Run]) -> list[tuple[Run, Job]]:
    """The newest first. A batch that several runs share is listed once."""
    found = {
        (job.measured_at, job.identity): (run, job)
        for run in runs
        for job in run.manifest.jobs
        if job.kind == "host-batch" and matches(pattern, job.target, job.machine)
    }
    return [found[key] for key in sorted(found, reverse=True)]
