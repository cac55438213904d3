"""One subject of a host batch: its visits in each round, and the outcomes that they add up to."""

import random
import statistics
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any

from sigbench.errors import Failure
from sigbench.link.protocol import Feature
from sigbench.link.worker import EMPTY, Sample, Worker
from sigbench.measure.check import MEMORY_LIMIT, Checked
from sigbench.measure.kept import Kept
from sigbench.measure.keys import BenchKey
from sigbench.measure.records import NEEDS_FULL, TIMINGS, Outcome, Series, sized
from sigbench.measure.routines import Keys, Routine, Signing
from sigbench.measure.task import LOADS, NEVER_CALLED, HostBuild, Settings, Task

KEY_OPERATIONS = ("keygen", *LOADS)
SLOW_KEYGEN_SECONDS = 15
# The operations and clocks that exist only where the worker has a feature.
OPTIONAL = {
    "load-signer": Feature.LOAD_SIGNER,
    "load-verifier": Feature.LOAD_VERIFIER,
    "cycles": Feature.CYCLE_COUNTER,
    "ticks": Feature.TICK_COUNTER,
}


class Contestant:
    def __init__(
        self, task: Task, build: HostBuild, key: BenchKey, checked: Checked, settings: Settings
    ) -> None:
        self.build = build
        self.key = key
        self.checked = checked
        self.settings = settings
        self.failure: Failure | None = None
        self._features = checked.features
        self.task = task.only(self._present(task.operations))
        self._chooser = random.Random(settings.seed)
        self._stations = self._chooser.sample(key.life.stations, len(key.life.stations))
        self._kept: dict[str, Kept] = defaultdict(Kept)
        self._fresh: dict[tuple[Routine, str], list[Sample]] = defaultdict(list)
        self.signing = self.task.only(set(task.operations) - set(KEY_OPERATIONS))
        parts: list[tuple[type[Signing | Keys], Task]] = [
            (Signing, self.signing),
            (Keys, self.task.only([] if self._why_no_keygen() else ["keygen"])),
            (Keys, self.task.only(LOADS)),
        ]
        self.routines = [kind(one, key, checked, settings) for kind, one in parts if one.operations]

    def twin(self) -> "Contestant":
        """The same plugin under another name, with the same plan for signing."""
        return Contestant(self.signing, self.build, self.key, self.checked, self.settings)

    def start(self, round_number: int, cpu: int) -> Worker:
        """A fresh process, with the key loaded."""
        worker = self.build.start(self.settings, cpu)
        try:
            worker.seed(f"round {round_number} {self.settings.seed}".encode())
            self.key.open(worker)
            for station in self._stations:
                worker.add_station(station)
        except BaseException:
            worker.channel.close()
            raise
        self._features = worker.features
        return worker

    def visit(self, routine: Routine, worker: Worker) -> None:
        for sample in _net_of_empty_calls(routine.visit(worker), worker.variant.manifest.roles):
            if sample.operation in routine.operations:
                self._fresh[routine, sample.operation].append(sample)

    def end_round(self, round_number: int) -> None:
        """Keeps the round's quota, by lot: a visit gives more of a fast operation than is due."""
        for (routine, operation), samples in self._fresh.items():
            due = min(len(samples), routine.quota.by_round[round_number])
            chosen = sorted(self._chooser.sample(range(len(samples)), due))
            self._kept[operation].add(round_number, (samples[i] for i in chosen))
        self._fresh.clear()

    def outcomes(self) -> list[Outcome]:
        if self.failure:
            return self.task.stopped_by(self.failure)
        outcomes = []
        for operation in self.task.operations:
            if self._kept[operation].rounds:
                outcomes.append(self._outcome(operation))
            else:
                reason = self._why_no_keygen() if operation == "keygen" else NEVER_CALLED
                outcomes += self.task.only([operation]).refused("unavailable", reason)
        return outcomes

    def _present(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if OPTIONAL.get(name, Feature(0)) in self._features]

    def _why_no_keygen(self) -> str:
        size = self.task.variant.whole_public_key_bytes
        if self.settings.full:
            return ""
        if size > MEMORY_LIMIT:
            return f"{NEEDS_FULL}: the whole public key has {size:,} bytes"
        if self.key.keygen_seconds > SLOW_KEYGEN_SECONDS:
            return f"{NEEDS_FULL}: one key takes over {SLOW_KEYGEN_SECONDS} s"
        return ""

    def _outcome(self, operation: str) -> Outcome:
        variant = self.task.variant
        kept = self._kept[operation]
        along_life = variant.stateful and operation not in KEY_OPERATIONS
        series = [
            Series(
                metric=metric,
                basis="measured",
                values=list(kept.per_call[metric]),
                rounds=list(kept.rounds),
                indices=list(kept.indices) if along_life else [],
            )
            for metric in self._present(TIMINGS)
        ]
        if operation == "sign":
            series += self.task.size_series(kept.signature_bytes, "measured")
        series += self.task.role_series(operation)
        if operation in LOADS:
            series.append(sized("ram", self.checked.kept_ram[operation]))
        note = self.key.note(variant.capacity) if along_life else ""
        return Outcome(subject=self.task.subject, operation=operation, note=note, series=series)


def _net_of_empty_calls(samples: list[Sample], roles: Container[str]) -> list[Sample]:
    """Takes off the median cost of reading the clocks around as many calls that do nothing."""
    empty = defaultdict(list)
    for sample in samples:
        if sample.operation == EMPTY:
            empty[sample.calls].append(sample)
    overheads = {
        calls: {m: statistics.median_low(getattr(one, m) for one in group) for m in TIMINGS}
        for calls, group in empty.items()
    }
    net = []
    for sample in samples:
        if sample.operation in roles:
            # The worker has taken the clocks' cost off already, once for each ask.
            net.append(sample)
            continue
        overhead = overheads[sample.calls]
        less: dict[str, Any] = {m: max(0, getattr(sample, m) - overhead[m]) for m in TIMINGS}
        net.append(replace(sample, **less))
    return net
