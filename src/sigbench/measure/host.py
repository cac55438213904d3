"""Times a batch of subjects on the host, interleaved, over several rounds of fresh processes."""

import resource
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Generic, TypeVar

import psutil

from sigbench.errors import Failure, InputError
from sigbench.files import digest
from sigbench.measure.check import Checked, check
from sigbench.measure.contestant import Contestant
from sigbench.measure.disturbance import Probes
from sigbench.measure.first_calls import FirstCalls, first_calls
from sigbench.measure.keys import bench_key
from sigbench.measure.machine import performance_cores, this_host
from sigbench.measure.many import ManyRoutine, member_keys
from sigbench.measure.own_hosts import OwnHosts
from sigbench.measure.parties import Served
from sigbench.measure.processes import Processes
from sigbench.measure.records import Outcome, Subject
from sigbench.measure.rounds import run_rounds
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.measure.venues import Elsewhere, Loopback
from sigbench.operations import SERVER_OPERATIONS
from sigbench.progress import progress

# A slower subject is not worth timing twice for the noise floor.
TWIN_LIMIT_SECONDS = 1.0
# All workers of a round live at once, three for a subject, each with two pipes and a log.
FILES_PER_SUBJECT = 9
FILES_FOR_MANY = 15
OTHER_FILES = 32

Label = TypeVar("Label")


@dataclass(frozen=True)
class Batch(Generic[Label]):
    outcomes: dict[Label, list[Outcome]]
    twin: dict[Label, list[Outcome]]  # one of the entries again, as if it were another


@dataclass(frozen=True)
class Core:
    """Where a batch is timed."""

    cpu: int
    kind: str  # the same for the cores of one machine that are alike


def time_batch(
    entries: Mapping[Label, tuple[Task, HostBuild]],
    settings: Settings,
    hosts: Mapping[Subject, OwnHosts],
    choose_core: Callable[[], Core] | None = None,
) -> Batch[Label]:
    """The caller keeps sigbench's other work off the machine. A failure costs only its own entry.

    The labels tell entries apart, since two may be builds of one subject.
    """
    on_many = sum(bool(task.on_many.operations) for task, _ in entries.values())
    _allow_open_files(len(entries), on_many)
    core = (choose_core or _idlest_core)()
    probes = Probes(core.kind)
    outcomes: dict[Label, list[Outcome]] = {label: [] for label in entries}
    contestants: dict[Label, Contestant] = {}
    served: dict[Label, Served] = {}
    plans: dict[tuple[str, int], Checked] = {}
    with ExitStack() as spare_keys:
        with progress("checking", len(entries)) as advance:
            for label, (task, build) in entries.items():
                try:
                    key = bench_key(build, settings)
                    checked = check(build, key, task.message_bytes, settings, core.cpu)
                    checked = checked.planned_like(plans.setdefault(_kin(task), checked))
                    alone = task.without(SERVER_OPERATIONS)
                    if alone.operations:
                        first = first_calls(alone, build, key, settings, core.cpu, spare_keys)
                        many = _many_routine(alone, first, checked, spare_keys)
                        lazy = first.find()
                        contestants[label] = Contestant(alone, first, checked, probes, lazy, many)
                    if alone != task:
                        own = hosts.get(task.subject)
                        venue = Elsewhere(own) if own else Loopback(build, key, settings, core.cpu)
                        served[label] = Served(task, build, venue, checked, settings)
                except Failure as error:
                    outcomes[label] += task.stopped_by(error)
                advance(1)
        twins = _twin_of_quickest(contestants)
        run_rounds([*contestants.values(), *twins.values()], [*served.values()], settings, probes)
        probes.remember()
        for contestant in contestants.values():
            contestant.measure_memory()
    for timed in (contestants, served):
        for label in timed:
            outcomes[label] += timed[label].outcomes()
    return Batch(outcomes, {label: twin.outcomes() for label, twin in twins.items()})


def _many_routine(
    task: Task, first: FirstCalls, checked: Checked, stack: ExitStack
) -> ManyRoutine | None:
    if not task.on_many.operations:
        return None
    build, key, settings = first.build, first.key, first.settings
    keys = member_keys(task, build, key, settings, stack)
    with Processes(build, key, settings, "check", first.cpu) as processes:
        return ManyRoutine(task.on_many, keys, checked, settings, processes)


def _twin_of_quickest(contestants: Mapping[Label, Contestant]) -> dict[Label, Contestant]:
    seconds = {
        label: one.checked.seconds["sign"]
        for label, one in contestants.items()
        if one.signing.operations and one.checked.trial_seconds < TWIN_LIMIT_SECONDS
    } or {
        label: one.many.visit_seconds
        for label, one in contestants.items()
        if one.many and one.many.visit_seconds < TWIN_LIMIT_SECONDS
    }
    if not seconds:
        return {}
    quickest = min(seconds, key=seconds.__getitem__)
    return {quickest: contestants[quickest].twin()}


def _kin(task: Task) -> tuple[str, int]:
    """What the builds of one subject share, whether their flags differ or their versions."""
    return task.variant.spec, task.message_bytes


def _allow_open_files(subjects: int, on_many: int) -> None:
    needed = FILES_PER_SUBJECT * subjects + FILES_FOR_MANY * on_many + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if needed > hard:
        raise InputError(
            f"timing {subjects:,} subjects together takes {needed:,} open files, "
            f"and `ulimit -Hn` allows {hard:,}"
        )
    # The servers of a scheme's roles need more, so there is room to spare where it is allowed.
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * needed)), hard))


def _idlest_core() -> Core:
    machine, cpus = this_host()
    load = psutil.cpu_percent(interval=0.1, percpu=True)
    cpu = min(reversed(cpus), key=lambda cpu: load[cpu % len(load)])
    return Core(cpu, digest(machine.identity, cpu in performance_cores()))
