"""Reproducing papers: one plan for them all, and the steps that carry it out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import model_validator

from sigbench.errors import Failure, located
from sigbench.files import write_atomically
from sigbench.measure.task import Settings, Task
from sigbench.papers.description.paper import Paper
from sigbench.pipeline.boards import redirected, require_no_mislabel, stand_ins_of
from sigbench.pipeline.cluster import Software, on_cluster
from sigbench.pipeline.gather import gather, stored_run
from sigbench.pipeline.jobs import RefusedJob
from sigbench.pipeline.lookup import find_paper, unnamed_papers
from sigbench.pipeline.plan import make_plan, needs_of
from sigbench.pipeline.requests import resolution_of, task_of
from sigbench.pipeline.reuse import say_reused
from sigbench.pipeline.spelling import check_spelling
from sigbench.pipeline.steps import JobStep
from sigbench.pipeline.timed_jobs import HostJob, LongJob, RemoteJob
from sigbench.pipeline.typeset import STAMP, is_typeset, typeset
from sigbench.plugins.catalog import Catalog
from sigbench.progress import say
from sigbench.setup.install import ensure
from sigbench.store.jobs import job_path, load_job, reusable_job
from sigbench.store.records import JobResult, Resolution
from sigbench.store.runs import Run
from sigbench.strict import Typed
from sigbench.workspace import Workspace

BOARD_SUFFIX = "_target"


class Order(Typed):
    """Snakemake's configuration, as in `--config papers=esem,semecs full=true`."""

    papers: str = ""  # by default, all but those that run only when named
    full: bool = False
    fresh: bool = False  # measure again what is stored
    # From each PLATFORM_target: a board, to measure there what the papers ask of the simulator.
    boards: dict[str, str] = {}
    cluster: str = ""  # names the nodes that may time the host, if it is not this machine

    @model_validator(mode="before")
    @classmethod
    def _a_key_names_a_platform(cls, content: dict[str, Any]) -> dict[str, Any]:
        keys = [key for key in content if key.endswith(BOARD_SUFFIX)]
        boards = {key.removesuffix(BOARD_SUFFIX): content[key] for key in keys}
        return {"boards": boards} | {key: content[key] for key in content if key not in keys}


def _read_tasks(
    catalog: Catalog, paper: Paper, full: bool, stand_ins: dict[str, str], strict: bool
) -> tuple[list[Task], list[Resolution]]:
    """What the paper needs measured, and what each of its names means."""
    require_no_mislabel(paper, stand_ins)
    with located(paper.folder / "paper.toml"):
        if strict:
            check_spelling(catalog, paper)
        requests = paper.requests(full)
        meant = [resolution_of(catalog, one.scheme, one.target) for one in requests]
        known = [one for one, it in zip(requests, meant, strict=True) if not it.missing]
        served = redirected(known, stand_ins)
        return [task_of(catalog, one, strict=False) for one in served], meant


class Reproduction:
    def __init__(
        self, workspace: Workspace, order: Order, set_up: bool = False, strict: bool = True
    ) -> None:
        """If not `strict`, a scheme that the workspace lacks is left out instead of refused."""
        self.workspace = workspace
        self._fresh = order.fresh
        names = order.papers.split(",") if order.papers else unnamed_papers(workspace)
        self.papers = {name: find_paper(workspace, name) for name in names}
        stand_ins = stand_ins_of(workspace, order.boards)
        catalog = Catalog(workspace)
        resolutions = []
        groups = {}
        for name, paper in self.papers.items():
            groups[name], meant = _read_tasks(catalog, paper, order.full, stand_ins, strict)
            resolutions += meant
        everything = [task for tasks in groups.values() for task in tasks]
        if set_up:
            ensure({"tex", *needs_of(everything)})
        settings = Settings(full=order.full)
        self.plan = make_plan(workspace, settings, groups, resolutions, stand_ins=stand_ins)
        self.software = None  # that the nodes of a cluster must have
        if order.cluster:
            self.plan = on_cluster(self.plan, order.cluster)
            sent = [task for task in everything if not (task.target.board or task.target.remote)]
            self.software = Software.here(
                workspace, needs_of(sent), {task.target.platform for task in sent}
            )

    @property
    def started(self) -> list[Path]:
        """Under --fresh, a file that every result must be newer than."""
        return [self.workspace.scratch / "started"] if self._fresh else []

    @property
    def pointer(self) -> Path:
        """Exists once the plan's jobs have been gathered into a run."""
        return self.workspace.scratch / "gathered" / self.plan.identity

    def drop_stale(self) -> bool:
        """Removes each output that must be made again, since Snakemake sees only names and times.

        Says which results stay, and returns whether there is anything to do.
        """
        for path in self.started:
            write_atomically(path, "")
        results = []
        for identity in () if self.started else self.plan.jobs:
            if result := reusable_job(self.workspace, identity):
                results.append(result)
            else:
                job_path(self.workspace, identity).unlink(missing_ok=True)
        say_reused(results)
        run = stored_run(self.plan, results) if len(results) == len(self.plan.jobs) else None
        stale = [] if run else [self.pointer]
        for name, paper in self.papers.items():
            if not (run and is_typeset(self.workspace, paper, run)):
                stale.append(self.workspace.paper_output(name) / STAMP)
        for path in stale:
            path.unlink(missing_ok=True)
        return bool(stale)

    def host_batches(self) -> list[str]:
        """The jobs that need this machine to themselves."""
        jobs = self.plan.jobs
        return [identity for identity in jobs if isinstance(jobs[identity], HostJob | LongJob)]

    def local_jobs(self) -> list[str]:
        """Only this machine may be able to reach a board or an SSH target. A refusal is no work."""
        return [
            name
            for name, job in self.plan.jobs.items()
            if job.subjects[0].target in self.plan.boards or isinstance(job, RemoteJob | RefusedJob)
        ]

    def step(self, identity: str) -> JobStep:
        return JobStep(self.workspace, identity, self.plan.jobs[identity], self.software)

    def gather(self) -> Run:
        run = gather(self.plan, self._results())
        if not self.pointer.exists():
            write_atomically(self.pointer, run.folder.name)
        return run

    def typeset(self, name: str) -> None:
        say(f"Typesetting {name}")
        typeset(self.workspace, self.papers[name], self.gather())

    def work_left(self) -> int:
        """Counts the subjects that are still to be measured, and the papers to be typeset."""
        jobs = [job for name, job in self.plan.jobs.items() if not self._is_done(name)]
        stamps = [self.workspace.paper_output(name) / STAMP for name in self.papers]
        return sum(len(job.subjects) for job in jobs) + sum(not stamp.exists() for stamp in stamps)

    def _is_done(self, identity: str) -> bool:
        try:
            made = job_path(self.workspace, identity).stat().st_mtime_ns
        except FileNotFoundError:
            return False
        return all(made >= path.stat().st_mtime_ns for path in self.started)

    def _results(self) -> Sequence[JobResult]:
        results = [load_job(self.workspace, identity) for identity in self.plan.jobs]
        if None in results:
            raise Failure("a job's result was removed during the run; run the same command again")
        return [result for result in results if result]
