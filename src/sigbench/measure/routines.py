"""The kinds of visit that time a subject on the host, each with its quota of samples."""

import random
from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import replace

from sigbench.link.worker import Sample, SigningPlan
from sigbench.measure import schedule
from sigbench.measure.check import Checked, most_calls
from sigbench.measure.keys import BenchKey
from sigbench.measure.processes import Processes
from sigbench.measure.task import Settings, Task
from sigbench.operations import SIGNING

# After other processes have run, a short visit would otherwise start on cold caches.
WARM_UP_BELOW_SECONDS = 0.002
# The longest that a visit may take just to cover a whole run of a stateful key's indices.
RUN_SECONDS = 1.0
# Making and loading keys get a smaller budget than signing.
KEYS_SHARE = 0.25


class Routine(ABC):
    operations: tuple[str, ...]  # those whose samples are kept
    quota: schedule.Quota
    visit_seconds: float  # an estimate

    @abstractmethod
    def visit(self, processes: Processes) -> list[Sample]: ...


class SigningRoutine(Routine):
    """Signs a few messages, and then verifies them."""

    def __init__(self, task: Task, key: BenchKey, checked: Checked, settings: Settings) -> None:
        trial = checked.trial_seconds
        quickest = min(checked.seconds[name] for name in SIGNING if name in checked.seconds)
        batches, calls = schedule.plan_visit(
            {"sign": quickest, "verify": checked.seconds["verify"]},
            trial,
            most_calls(task.variant, task.message_bytes),
            least=min(key.life.run, RUN_SECONDS / trial),
        )
        sign_batch, self._batch = batches["sign"], max(batches.values())
        recover = "recover" in task.operations
        abreast = sign_batch if task.variant.manifest.updates_key else 1
        self._plan = SigningPlan(
            task.message_bytes, calls, sign_batch, 0, key.life.run, recover, abreast=abreast
        )
        self._verify_batch = batches["verify"]
        self._chooser = random.Random(settings.seed)
        self._warm_up = trial < WARM_UP_BELOW_SECONDS or checked.has_first_calls

        self.operations = task.operations
        self.visit_seconds = calls * trial
        self.quota = schedule.quota(self.visit_seconds, calls // self._batch, settings)

    def visit(self, processes: Processes) -> list[Sample]:
        plan = replace(self._plan, messages=self._chooser.randbytes(32))
        stations_used = -(-plan.calls // (plan.run * plan.abreast)) * plan.abreast
        self._plan = replace(plan, first_station=plan.first_station + stations_used)
        if not self._warm_up:
            return processes.sign_and_verify(plan, self._verify_batch)
        # In the same command: after a separate one, the first sample is still a tenth slower.
        calls = self._batch + plan.calls
        samples = processes.sign_and_verify(replace(plan, calls=calls), self._verify_batch)
        return without_first(samples, self._batch, calls)


def without_first(samples: list[Sample], first: int, calls: int) -> list[Sample]:
    """Drops each operation's samples of the first calls, whatever the size of its batches."""
    by_operation = defaultdict(list)
    for sample in samples:
        by_operation[sample.operation].append(sample)
    return [one for group in by_operation.values() for one in group[len(group) * first // calls :]]


class Keys(Routine):
    """Makes new keys, or loads copies of the cached one, and tries each with a signature."""

    def __init__(self, task: Task, key: BenchKey, checked: Checked, settings: Settings) -> None:
        self._generate = "keygen" in task.operations
        self._message_bytes = task.message_bytes
        seconds = checked.trial_seconds + (checked.keygen_seconds if self._generate else 0)
        self._warm_up = seconds < WARM_UP_BELOW_SECONDS
        most = most_calls(task.variant, task.message_bytes)

        self.operations = task.operations
        self._keys = min(schedule.samples_per_visit(seconds), most)
        self.visit_seconds = self._keys * seconds
        self.quota = schedule.quota(self.visit_seconds, self._keys, settings, KEYS_SHARE)

    def visit(self, processes: Processes) -> list[Sample]:
        if self._warm_up:
            processes.time_keys(self._message_bytes, 1, self._generate)
        return processes.time_keys(self._message_bytes, self._keys, self._generate)
