"""Times the operations on many signatures at once, each in a process of its own."""

import random
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sigbench.errors import Failure
from sigbench.link.many import Group, decide, hold_keys, time_groups
from sigbench.link.worker import Sample, Worker
from sigbench.measure import schedule
from sigbench.measure.check import Checked, flipped, forgeries, most_calls
from sigbench.measure.keys import BenchKey, key_seed
from sigbench.measure.members import MemberKey, make_keys, share, sign_groups
from sigbench.measure.processes import Processes
from sigbench.measure.routines import Routine, without_first
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.operations import AGGREGATION

# About what sigbench spends on having one message signed, and on passing it on.
MEMBER_SECONDS = 1e-4


def obstacle(task: Task, operation: str) -> str:
    """Why this cannot be measured at the task's workload, or ""."""
    variant = task.variant
    if task.target.chip:
        return "operations on many signatures at once are measured on hosts only"
    if task.keys > 1 and not variant.many_operations[operation]:
        return "it takes the signatures of one key only"
    if variant.stateful and share(task.signatures, task.keys) > variant.capacity:
        return f"a key makes only {variant.capacity:,} signatures"
    return ""


def member_keys(
    task: Task, build: HostBuild, key: BenchKey, settings: Settings, stack: ExitStack
) -> list[MemberKey]:
    """They can be used until the stack closes."""
    if task.keys == 1 and not task.variant.sizes.public_slice:
        return [(key.public_key, key.secrets)]
    folder = Path(stack.enter_context(TemporaryDirectory(prefix="sigbench-")))
    with build.start(settings) as worker:
        worker.seed(b"member " + key_seed(settings))
        return make_keys(worker, folder, task.keys, task.signatures)


class ManyRoutine(Routine):
    """Signs new messages, untimed, and hands them to each operation."""

    def __init__(
        self,
        task: Task,
        keys: list[MemberKey],
        checked: Checked,
        settings: Settings,
        processes: Processes,
    ) -> None:
        """Tries the operations in those processes, and raises Failure if one accepts a forgery."""
        self.operations = task.operations
        self._task, self._keys = task, keys
        self._chooser = random.Random(settings.seed)
        # An aggregate's time counts only once it is verified, and its verifier needs one.
        needed = {*task.operations, *(AGGREGATION if task.only(AGGREGATION).operations else ())}
        self._batches = {name: 1 for name in task.variant.many_operations if name in needed}

        seconds = self._try(processes)
        signing = task.signatures * (checked.seconds["sign"] + MEMBER_SECONDS)
        trial = signing + sum(seconds.values())
        most = max(1, most_calls(task.variant, task.message_bytes) // task.signatures // 4)
        self._batches, self._calls = schedule.plan_visit(seconds, trial, most)
        batch = max(self._batches.values())
        self._warm_up = batch if trial < schedule.BATCH_SECONDS else 0

        self.visit_seconds = (self._warm_up + self._calls) * trial
        self.quota = schedule.quota(self.visit_seconds, self._calls // batch, settings)

    def visit(self, processes: Processes) -> list[Sample]:
        calls = self._warm_up + self._calls
        workers = self.workers(processes)
        samples = self._time(processes, workers, self._sign(processes, calls), self._batches)[0]
        return without_first(samples, self._warm_up, calls)

    def workers(self, processes: Processes) -> dict[str, Worker]:
        """By operation. New ones first take a single signature, in which a library may start up."""
        are_new = not processes.others
        workers = {name: processes.other(name) for name in self._batches}
        if are_new:
            for worker in workers.values():
                hold_keys(worker, self._keys)
            single = Group(
                sign_groups(processes.other("members"), self._keys[:1], [[self._message()]])[0]
            )
            self._time(processes, workers, [single], dict.fromkeys(workers, 1))
        return workers

    def _try(self, processes: Processes) -> dict[str, float]:
        """The seconds of one call of each operation."""
        workers = self.workers(processes)
        samples, given = self._time(processes, workers, self._sign(processes, 1), self._batches)
        for name, (group,) in given.items():
            for what, forged in _forgeries(group) if name != "aggregate" else ():
                if decide(workers[name], name, forged).accepted:
                    raise Failure(f"{name}: it accepts {what} among {len(group.members):,}")
        return {one.operation: one.time / 1e9 for one in samples if one.operation in workers}

    def _message(self) -> bytes:
        return self._chooser.randbytes(self._task.message_bytes)

    def _sign(self, processes: Processes, calls: int) -> list[Group]:
        messages = [[self._message() for _ in range(self._task.signatures)] for _ in range(calls)]
        return list(map(Group, sign_groups(processes.other("members"), self._keys, messages)))

    @staticmethod
    def _time(
        processes: Processes,
        workers: dict[str, Worker],
        groups: list[Group],
        batches: dict[str, int],
    ) -> tuple[list[Sample], dict[str, list[Group]]]:
        """Also gives what each operation got."""
        given = dict.fromkeys(workers, groups)
        samples = []
        for name, worker in workers.items():
            timed, aggregates = time_groups(worker, name, given[name], batches[name])
            samples += processes.net(timed)
            if name == "aggregate":
                pairs = zip(groups, aggregates, strict=True)
                given["verify-aggregate"] = [Group(one.members, made) for one, made in pairs]
        return samples, given


def _forgeries(group: Group) -> Iterator[tuple[str, Group]]:
    """The last member is changed, so that a verifier which stops early is found."""
    *others, last = group.members
    for what, signature, message in forgeries(last.signature, last.message):
        if group.aggregate is None or signature == last.signature:
            forged = last._replace(signature=signature, message=message)
            yield what, replace(group, members=[*others, forged])
    if group.aggregate:
        changed = flipped(group.aggregate, len(group.aggregate) // 2)
        yield "a changed aggregate", replace(group, aggregate=changed)
    if group.aggregate is not None and others:
        yield "a missing member", replace(group, members=others)
