"""Times a batch of subjects on the host, interleaved, over several rounds of fresh processes."""

import random
import resource
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Generic, TypeVar

import psutil

from sigbench.errors import Failure, InputError
from sigbench.link.worker import Worker
from sigbench.measure import schedule
from sigbench.measure.check import Checked, check
from sigbench.measure.contestant import Contestant
from sigbench.measure.keys import bench_key
from sigbench.measure.machine import this_host
from sigbench.measure.own_hosts import OwnHosts
from sigbench.measure.parties import Served
from sigbench.measure.records import Outcome, Subject
from sigbench.measure.routines import Routine
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.measure.venues import Elsewhere, Loopback
from sigbench.plugins.manifest import SERVER_OPERATIONS
from sigbench.progress import progress

# A slower subject is not worth timing twice for the noise floor.
TWIN_LIMIT_SECONDS = 1.0
# All workers of a round live at once, each with two pipes and a log.
FILES_PER_WORKER = 3
OTHER_FILES = 32

Label = TypeVar("Label")


@dataclass(frozen=True)
class Batch(Generic[Label]):
    outcomes: dict[Label, list[Outcome]]
    twin: dict[Label, list[Outcome]]  # one of the entries again, as if it were another


def time_batch(
    entries: Mapping[Label, tuple[Task, HostBuild]],
    settings: Settings,
    hosts: Mapping[Subject, OwnHosts],
    choose_cpu: Callable[[], int] | None = None,
) -> Batch[Label]:
    """The caller keeps the machine free of other work. A failure costs only its own entry.

    The labels tell entries apart, since two may be builds of one subject.
    """
    _allow_open_files(len(entries))
    outcomes: dict[Label, list[Outcome]] = {label: [] for label in entries}
    contestants: dict[Label, Contestant] = {}
    served: dict[Label, Served] = {}
    plans: dict[tuple[str, int], Checked] = {}
    with progress("checking", len(entries)) as advance:
        for label, (task, build) in entries.items():
            try:
                key = bench_key(build, settings)
                checked = check(build, key, task.message_bytes, settings)
                checked = checked.planned_like(plans.setdefault(_kin(task), checked))
                alone = task.only(set(task.operations) - set(SERVER_OPERATIONS))
                if alone.operations:
                    contestants[label] = Contestant(alone, build, key, checked, settings)
                if alone != task:
                    own = hosts.get(task.subject)
                    venue = Elsewhere(own) if own else Loopback(build, key, settings)
                    served[label] = Served(task, build, venue, checked, settings)
            except Failure as error:
                outcomes[label] += task.stopped_by(error)
            advance(1)

    twins = _twin_of_quickest(contestants)
    cpu = (choose_cpu or _idlest_cpu)()
    _run_rounds([*contestants.values(), *twins.values()], list(served.values()), settings, cpu)
    for timed in (contestants, served):
        for label in timed:
            outcomes[label] += timed[label].outcomes()
    return Batch(outcomes, {label: twin.outcomes() for label, twin in twins.items()})


def _twin_of_quickest(contestants: Mapping[Label, Contestant]) -> dict[Label, Contestant]:
    seconds = {
        label: one.checked.seconds["sign"]
        for label, one in contestants.items()
        if one.signing.operations and one.checked.trial_seconds < TWIN_LIMIT_SECONDS
    }
    if not seconds:
        return {}
    quickest = min(seconds, key=seconds.__getitem__)
    return {quickest: contestants[quickest].twin()}


def _kin(task: Task) -> tuple[str, int]:
    """What the builds of one subject share, whether their flags differ or their versions."""
    return task.variant.spec, task.message_bytes


def _allow_open_files(subjects: int) -> None:
    needed = FILES_PER_WORKER * subjects + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if needed > hard:
        raise InputError(
            f"timing {subjects:,} subjects together takes {needed:,} open files, "
            f"and `ulimit -Hn` allows {hard:,}"
        )
    # The servers of a scheme's roles need more, so there is room to spare where it is allowed.
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * needed)), hard))


def _run_rounds(
    contestants: list[Contestant], served: list[Served], settings: Settings, cpu: int
) -> None:
    chooser = random.Random(settings.seed)
    rounds = range(schedule.ROUNDS[settings.full])
    routines = [routine for one in contestants for routine in one.routines]
    total = sum(one.visit_seconds * one.quota.visits(n) for one in routines for n in rounds)
    total += sum(one.round_seconds(number) for one in served for number in rounds)
    with progress("timing", total) as advance, ExitStack() as servers:
        for number in rounds:
            _run_round(contestants, number, cpu, chooser, advance)
            for one in chooser.sample(served, len(served)):
                one.run_round(number, servers)
                advance(one.round_seconds(number))


def _run_round(
    contestants: list[Contestant],
    number: int,
    cpu: int,
    chooser: random.Random,
    advance: Callable[[float], object],
) -> None:
    visits = _in_sweeps(contestants, number, chooser)
    workers: dict[Contestant, Worker] = {}
    with ExitStack() as stack:
        for contestant, visit in visits:
            try:
                if not contestant.failure:
                    if contestant not in workers:
                        workers[contestant] = stack.enter_context(contestant.start(number, cpu))
                    contestant.visit(visit, workers[contestant])
            except Failure as error:
                contestant.failure = error
            advance(visit.visit_seconds)
    for contestant in contestants:
        contestant.end_round(number)


def _in_sweeps(
    contestants: list[Contestant], number: int, chooser: random.Random
) -> list[tuple[Contestant, Routine]]:
    """Each routine's visits fall at random in equal parts of the round, one in each.

    A plain shuffle would let chance give one subject more of the machine's slow spells.
    """
    placed = [
        ((part + chooser.random()) / routine.quota.visits(number), contestant, routine)
        for contestant in contestants
        for routine in contestant.routines
        for part in range(routine.quota.visits(number))
    ]
    placed.sort(key=lambda visit: visit[0])
    return [(contestant, routine) for _, contestant, routine in placed]


def _idlest_cpu() -> int:
    load = psutil.cpu_percent(interval=0.1, percpu=True)
    return min(reversed(this_host()[1]), key=lambda cpu: load[cpu % len(load)])
