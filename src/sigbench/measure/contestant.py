"""One subject of a host batch: its visits in each round, and the outcomes that they add up to."""

import random
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sigbench.errors import Failure
from sigbench.link.protocol import Feature
from sigbench.link.worker import Sample
from sigbench.measure.check import MEMORY_LIMIT, Checked
from sigbench.measure.disturbance import Probes
from sigbench.measure.first_calls import FirstCalls, Kind, load_of
from sigbench.measure.kept import Kept
from sigbench.measure.many import ManyRoutine
from sigbench.measure.peaks import Peaks
from sigbench.measure.processes import Processes
from sigbench.measure.records import (
    FIRST_CALL,
    FIRST_CALL_LEFT_OUT,
    NEEDS_FULL,
    TIMINGS,
    UPDATED_APART,
    Outcome,
    Series,
    lengths,
    sized,
)
from sigbench.measure.routines import Keys, Routine, SigningRoutine
from sigbench.measure.task import NEVER_CALLED, Task
from sigbench.operations import KEY_OPERATIONS, LOADS

SLOW_KEYGEN_SECONDS = 15
# The operations and clocks that exist only where the worker has a feature.
OPTIONAL = {
    "load-signer": Feature.LOAD_SIGNER,
    "load-verifier": Feature.LOAD_VERIFIER,
    "cycles": Feature.CYCLE_COUNTER,
    "ticks": Feature.TICK_COUNTER,
}
# The probes at the two ends of a longer visit say too little of it to be worth another try.
LONGEST_RETAKE_SECONDS = 2.0
NOTABLE_DISTURBANCE = 0.05
WAITS = "it also sleeps or waits, and only the time in which it had the CPU is counted"
COARSE = "this system's CPU clock is too coarse to leave out the time of other processes"


class Contestant:
    def __init__(
        self,
        task: Task,
        first_calls: FirstCalls,
        checked: Checked,
        probes: Probes,
        lazy: dict[str, Kind],
        many: ManyRoutine | None = None,
    ) -> None:
        """`lazy` is what `first_calls` found."""
        self.checked = replace(checked, has_first_calls=bool(lazy))
        self.failure: Failure | None = None
        self._first_calls = first_calls
        self._key, self._settings = key, settings = first_calls.key, first_calls.settings
        self._probes = probes
        self._lazy = lazy
        self.many = many
        self._features = checked.features
        self.task = task.only([*self._present(task.operations), *lazy])
        self._chooser = random.Random(settings.seed)
        self._stations = self._chooser.sample(key.life.stations, len(key.life.stations))
        self._kept: dict[str, Kept] = defaultdict(lambda: Kept(probes, self._chooser))
        self._fresh: dict[tuple[Routine, str], list[Sample]] = defaultdict(list)
        self._starts = 0
        self._peaks = Peaks(self.task.without(self._never_timed()), many)
        self.signing = self.task.without({*KEY_OPERATIONS, *task.on_many.operations})
        parts: list[tuple[type[SigningRoutine | Keys], Task]] = [
            (SigningRoutine, self.signing),
            (Keys, self.task.only([] if self._why_no_keygen() else ["keygen"])),
            (Keys, self.task.only(LOADS)),
        ]
        self.routines: list[Routine] = [
            kind(one, key, self.checked, settings) for kind, one in parts if one.operations
        ]
        self.routines += [many] if many else []

    def twin(self) -> "Contestant":
        """The same plugin under another name, with the same plan for signing, if it signs."""
        task, many = (
            (self.signing, None) if self.signing.operations else (self.task.on_many, self.many)
        )
        return Contestant(task, self._first_calls, self.checked, self._probes, self._lazy, many)

    def start(self) -> Processes:
        self._starts += 1
        build, cpu, seed = self._first_calls.build, self._first_calls.cpu, f"round {self._starts}"
        return Processes(build, self._key, self._settings, seed, cpu, self._stations)

    def visit(self, routine: Routine, processes: Processes) -> None:
        for sample in routine.visit(processes):
            self._probes.see(sample.probe)
            if sample.operation in routine.operations:
                self._fresh[routine, sample.operation].append(sample)

    def end_round(self, round_number: int) -> None:
        """Keeps the round's quota: a visit gives more of a fast operation than is due."""
        fresh, self._fresh = self._fresh, defaultdict(list)
        lazy = {name: self._lazy[name] for _, name in fresh if name in self._lazy}
        extra = self._first_calls.measure(lazy, f"round {self._starts}") if lazy else {}
        for (routine, operation), samples in fresh.items():
            if operation in extra:
                negated = [-extra[operation][clock] for clock in TIMINGS]
                samples = [sample.less(*negated) for sample in samples]
            self._kept[operation].offer(round_number, samples, routine.quota.by_round[round_number])

    def disturbed(self, round_number: int) -> list[Routine]:
        return [
            routine
            for routine in self.routines
            if routine.visit_seconds < LONGEST_RETAKE_SECONDS
            and any(self._kept[name].is_disturbed(round_number) for name in routine.operations)
        ]

    def measure_memory(self) -> None:
        if not self.failure:
            self._peaks.measure(self._first_calls.build, self._key, self.checked, self._settings)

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

    def _never_timed(self) -> set[str]:
        return {"keygen"} if self._why_no_keygen() else set()

    def _why_no_keygen(self) -> str:
        size = self.task.variant.whole_public_key_bytes
        if self._settings.full:
            return ""
        if size > MEMORY_LIMIT:
            return f"{NEEDS_FULL}: the whole public key has {size:,} bytes"
        if self._key.keygen_seconds > SLOW_KEYGEN_SECONDS:
            return f"{NEEDS_FULL}: one key takes over {SLOW_KEYGEN_SECONDS} s"
        return ""

    def _outcome(self, operation: str) -> Outcome:
        variant = self.task.variant
        kept = self._kept[operation]
        on_many = operation in variant.many_operations
        along_life = variant.stateful and operation not in KEY_OPERATIONS and not on_many
        disturbance = kept.disturbance()
        series = [
            Series(
                metric=metric,
                basis="measured",
                values=list(kept.per_call(metric)),
                rounds=kept.rounds,
                indices=kept.column("key_index") if along_life else [],
                disturbance=disturbance,
            )
            for metric in self._present(TIMINGS)
        ]
        if operation == "sign":
            series += self.task.size_series(kept.column("signature_bytes"), "measured")
        if on_many:
            series.append(lengths("signature", kept.column("signature_bytes"), "measured"))
        series += self.task.role_series(operation) + self._peaks.series(operation)
        if operation in LOADS:
            series.append(sized("ram", self.checked.kept_ram[operation]))
        load = "" if operation in KEY_OPERATIONS else load_of(operation)
        notes = {
            self._key.note(variant.capacity): along_life,
            "each key's signatures start at its index 0": on_many and variant.stateful,
            UPDATED_APART: operation == "sign" and variant.manifest.updates_key,
            FIRST_CALL: operation in self._lazy,
            FIRST_CALL_LEFT_OUT: load in self._lazy and load not in self.task.operations,
            WAITS: statistics.fmean(kept.column("waited")) > 0.5,
            self._peaks.note: True,
            COARSE: Feature.COARSE_CPU_CLOCK in self._features,
            f"other work on the same core may have slowed it by up to {disturbance:.0%}": (
                disturbance > NOTABLE_DISTURBANCE
            ),
        }
        note = "; ".join(text for text, applies in notes.items() if text and applies)
        return Outcome(subject=self.task.subject, operation=operation, note=note, series=series)
