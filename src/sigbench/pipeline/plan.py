"""Works out the jobs of a command, each with its identity, before anything is compiled."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sigbench.build.plugin import host_needs, plan_plugin
from sigbench.build.sources import Scanner
from sigbench.build.toolchain import find_toolchain
from sigbench.chip.driver import chip_needs
from sigbench.config import read_config
from sigbench.conformance.leak_search import plan_leak_search
from sigbench.errors import Failure, Unavailable
from sigbench.files import digest
from sigbench.measure.chip.bench import plan_simulation
from sigbench.measure.counts import COUNTED, plan_counting
from sigbench.measure.many import obstacle
from sigbench.measure.own_hosts import OwnHosts, own_hosts
from sigbench.measure.parts import require_formulas
from sigbench.measure.records import NEEDS_FULL, TIMING_LEAKS, Subject
from sigbench.measure.task import HostBuild, Settings, Task, side_of
from sigbench.operations import SERVER_OPERATIONS, SIGNING
from sigbench.pipeline.boards import board_records
from sigbench.pipeline.exact_jobs import CountJob, SimulationJob
from sigbench.pipeline.jobs import PlannedJob, RefusedJob
from sigbench.pipeline.leak_job import LeakJob
from sigbench.pipeline.remote import remote_jobs
from sigbench.pipeline.requests import merged
from sigbench.pipeline.timed_jobs import HostJob, LongJob
from sigbench.plugins.catalog import NoImplementation, host_reference
from sigbench.plugins.variant import Variant
from sigbench.remote.needs import remote_needs
from sigbench.setup.debian import Need
from sigbench.store.records import BoardRecord, ChipRecord, Resolution
from sigbench.targets import HOST, find_target
from sigbench.workspace import Workspace


@dataclass(frozen=True)
class Plan:
    workspace: Workspace
    settings: Settings
    jobs: dict[str, PlannedJob]  # by identity
    groups: dict[str, list[str]]  # for each paper, or for "bench", its jobs' identities
    resolutions: list[Resolution]
    boards: dict[str, BoardRecord]
    chips: dict[str, ChipRecord]
    stand_ins: dict[str, str]

    @property
    def identity(self) -> str:
        return digest(self.groups, self.resolutions, self.boards, self.chips, self.stand_ins)


def needs_of(tasks: Iterable[Task]) -> set[Need]:
    """The tools and libraries that set-up should provide."""
    needs: set[Need] = {"cc"}
    for task in tasks:
        if task.target.remote:
            needs |= remote_needs(task.target.remote, task.variant.implementation.libraries)
            continue
        needs.update(host_needs(task.variant.implementation))
        if task.target == HOST and TIMING_LEAKS in task.operations:
            needs.add("valgrind")
        if task.target.chip:
            needs.update(chip_needs(task.target))
            try:
                needs.update(host_needs(host_reference(task.variant).implementation))
            except NoImplementation:
                continue
    return needs


def make_plan(
    workspace: Workspace,
    settings: Settings,
    groups: Mapping[str, Sequence[Task]],
    resolutions: Iterable[Resolution],
    refused: Sequence[RefusedJob] = (),
    stand_ins: Mapping[str, str] | None = None,
) -> Plan:
    """The host tasks of each group form one batch."""
    planner = _Planner(workspace, settings)
    planned = {name: [*planner.jobs(tasks), *refused] for name, tasks in groups.items()}
    by_identity = {name: {job.identity: job for job in jobs} for name, jobs in planned.items()}
    resolutions = list({(one.spec, one.target): one for one in resolutions}.values())
    names = {one.target for one in resolutions}.union(
        task.target.name for tasks in groups.values() for task in tasks
    )
    targets = [find_target(workspace, name) for name in sorted(names)]
    return Plan(
        workspace,
        settings,
        {identity: job for jobs in by_identity.values() for identity, job in jobs.items()},
        {name: list(jobs) for name, jobs in by_identity.items()},
        resolutions,
        board_records(task for tasks in groups.values() for task in tasks),
        {target.name: ChipRecord.of(target) for target in targets if target.chip},
        dict(stand_ins or {}),
    )


def _apart(task: Task) -> list[Task]:
    """Where a stand-in signs, that goes into the batch, and the rest has a job of its own."""
    if not task.variant.implementation.stand_in:
        return [task]
    parts = (task.only(SIGNING), task.without(SIGNING))
    return [part for part in parts if part.operations]


def _is_long(task: Task) -> bool:
    implementation = task.variant.implementation
    slow = implementation.stand_in or implementation.parts
    return bool(slow) and not task.only(SIGNING).operations


def _require_quick(task: Task) -> None:
    if _is_long(task):
        raise Unavailable(
            "a slow verifier is timed only on this host; run sigbench on that machine"
        )


class _Planner:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace = workspace
        self._config = read_config(workspace)
        self._settings = settings
        self._scanner = Scanner()

    def jobs(self, tasks: Iterable[Task]) -> list[PlannedJob]:
        batch = []
        remote = []
        others: list[PlannedJob] = []
        for task in (part for whole in merged(tasks) for part in _apart(whole)):
            for name in task.on_many.operations:
                if reason := obstacle(task, name):
                    others.append(
                        RefusedJob(tuple(task.only([name]).refused("unavailable", reason)))
                    )
                    task = task.without([name])
            if not task.operations:
                continue
            try:
                self._require_quick_or_full(task)
                if TIMING_LEAKS in task.operations:
                    search = plan_leak_search(task, self._config, self._scanner, self._settings)
                    others.append(LeakJob(search))
                elif task.target.remote:
                    _require_quick(task)
                    remote.append(task)
                elif _is_long(task):
                    require_formulas(task.variant)
                    others.append(LongJob(task, self._host_build(task.variant), self._settings))
                elif task.target == HOST:
                    batch.append((task, self._host_build(task.variant.signer)))
                    others += self._count_jobs(task)
                else:
                    simulation = plan_simulation(task, self._config, self._scanner)
                    reference = self._host_build(host_reference(task.variant))
                    others.append(SimulationJob(simulation, reference, self._settings))
            except (Failure, Unavailable) as error:
                others.append(RefusedJob(tuple(task.stopped_by(error))))
        others += remote_jobs(remote, self._settings, self._scanner)
        hosts = self._own_hosts(task for task, _ in batch)
        return [HostJob(tuple(batch), self._settings, hosts), *others] if batch else others

    def _own_hosts(self, tasks: Iterable[Task]) -> dict[Subject, OwnHosts]:
        return {
            task.subject: hosts
            for task in tasks
            if task.only(SERVER_OPERATIONS).operations
            and (hosts := own_hosts(self._workspace, self._config, task.variant))
        }

    def _count_jobs(self, task: Task) -> list[PlannedJob]:
        """None for a library's code, which cannot be counted."""
        counted = task.only(COUNTED)
        variant = task.variant.signer
        own = variant.implementation
        outside = own.libraries or own.crate or own.crypto_sign
        if not (task.counts and counted.operations) or outside:
            return []
        counting = plan_counting(variant, self._config, self._scanner)
        return [CountJob(counted, counting, self._host_build(variant), self._settings)]

    def _require_quick_or_full(self, task: Task) -> None:
        sides = {side_of(task.variant, name) for name in task.operations}
        if not self._settings.full and any(map(task.variant.needs_full, sides)):
            raise Unavailable(f"{NEEDS_FULL}: measuring it takes minutes")

    def _host_build(self, variant: Variant) -> HostBuild:
        toolchain = find_toolchain(HOST, self._config)
        return HostBuild(variant, plan_plugin(variant, toolchain, scanner=self._scanner))
