"""Finds, for each outcome of one run, its counterpart in another."""

from collections import defaultdict
from dataclasses import dataclass

from sigbench.measure.records import TIMINGS, UNITS, Outcome, Series
from sigbench.store.records import BuildRecord, Job
from sigbench.store.runs import Run

# Jobs whose figures can be set side by side although their targets differ, on one platform.
FAMILIES = {"host-batch": "host", "long": "host", "simulation": "chip", "board": "chip"}
SPEED_UNITS = ("cycles", "ns", "requests/s")


@dataclass(frozen=True, eq=False)
class RunOutcome:
    """One operation of one subject in one run."""

    run: Run
    job: Job
    outcome: Outcome
    groups: tuple[str, ...]

    @property
    def target(self) -> str:
        return self.outcome.subject.target

    @property
    def family(self) -> str:
        return FAMILIES.get(self.job.kind, self.job.kind)

    @property
    def platform(self) -> str:
        return self.run.manifest.platform(self.target)

    def model_error(self, metric: str) -> float:
        """The stated error of a modelled figure, as a share of it."""
        series, chip = self.series(metric), self.run.manifest.chips.get(self.target)
        return chip.error if chip and series and series.basis == "modelled" else 0

    @property
    def label(self) -> str:
        return self.outcome.subject.label

    @property
    def title(self) -> str:
        return f"{self.label} on {self.target}, {self.outcome.operation}"

    @property
    def build(self) -> BuildRecord | None:
        return next(iter(self.job.builds_of(self.outcome.subject)), None)

    @property
    def noise_floor(self) -> float | None:
        """Without one, no timing of its batch is set against another."""
        return self.run.manifest.noise_floors.get(self.job.identity)

    def series(self, metric: str) -> Series | None:
        return next((one for one in self.outcome.series if one.metric == metric), None)


@dataclass(frozen=True, eq=False)
class OutcomePair:
    before: RunOutcome
    after: RunOutcome

    @property
    def both_ok(self) -> bool:
        return self.before.outcome.status == self.after.outcome.status == "ok"

    @property
    def same_build(self) -> bool:
        before, after = self.before.build, self.after.build
        return bool(before and after and before.identity == after.identity)

    @property
    def same_machine(self) -> bool:
        return self.before.job.machine.identity == self.after.job.machine.identity

    @property
    def clock(self) -> str | None:
        """Never ticks: their rate is one machine's own, and they are no cycles."""
        return next((name for name in ("cycles", "time") if name in self._shared), None)

    @property
    def metrics(self) -> list[str]:
        """The clock, and all else that both have."""
        return [name for name in self._shared if name not in TIMINGS or name == self.clock]

    def is_noisy(self, metric: str) -> bool:
        """Whether a host's load moves it, as it does the peak memory of a job on many threads."""
        if metric == "ram":
            return "long" in (self.before.job.kind, self.after.job.kind)
        return self.after.family == "host" and UNITS[metric] in SPEED_UNITS

    def series(self, metric: str) -> tuple[Series, Series]:
        before, after = self.before.series(metric), self.after.series(metric)
        assert before and after
        return before, after

    @property
    def _shared(self) -> list[str]:
        return [one.metric for one in self.before.outcome.series if self.after.series(one.metric)]


@dataclass(frozen=True)
class Pairing:
    pairs: list[OutcomePair]
    only_before: list[RunOutcome]
    only_after: list[RunOutcome]


def entries(run: Run) -> list[RunOutcome]:
    groups = run.manifest.groups
    return [
        RunOutcome(
            run, job, outcome, tuple(name for name in groups if job.identity in groups[name])
        )
        for job in run.manifest.jobs
        for outcome in run.samples[job.identity].outcomes
    ]


def pair_up(before: list[RunOutcome], after: list[RunOutcome]) -> Pairing:
    current = _current_parameters([*before, *after])
    by_name: dict[object, list[RunOutcome]] = defaultdict(list)
    for entry in before:
        by_name[_name(entry, current)].append(entry)
    pairs, alone = [], []
    for entry in after:
        candidates = [one for one in by_name[_name(entry, current)] if _can_pair(one, entry)]
        if candidates:
            pairs.append(OutcomePair(max(candidates, key=lambda one: _likeness(one, entry)), entry))
        else:
            alone.append(entry)
    # Another implementation stands in only for one that the later run does not have.
    exact = {(pair.before, pair.after.target) for pair in pairs if _same_implementation(pair)}
    spare = [
        p for p in pairs if not _same_implementation(p) and (p.before, p.after.target) in exact
    ]
    pairs = [pair for pair in pairs if pair not in spare]
    paired = {pair.before for pair in pairs}
    only_before = [entry for entry in before if entry not in paired]
    return Pairing(pairs, only_before, [*alone, *(pair.after for pair in spare)])


def _current_parameters(entries: list[RunOutcome]) -> dict[tuple[str, str], str]:
    """By scheme and text, for the texts from before a scheme gained a parameter."""
    manifests = {entry.run.folder: entry.run.manifest for entry in entries}
    return {
        (one.scheme, earlier): one.parameters
        for manifest in manifests.values()
        for one in manifest.resolutions
        for earlier in one.earlier_parameters
    }


def _name(entry: RunOutcome, current: dict[tuple[str, str], str]) -> object:
    subject = entry.outcome.subject
    parameters = current.get((subject.scheme, subject.parameters), subject.parameters)
    named = (subject.scheme, parameters, subject.flags, subject.workload)
    return (*named, entry.platform, entry.outcome.operation)


def _can_pair(before: RunOutcome, after: RunOutcome) -> bool:
    if "refusal" in (before.family, after.family):
        return before.target == after.target and "counts" not in (before.family, after.family)
    return before.family == after.family


def _same_implementation(pair: OutcomePair) -> bool:
    return pair.before.outcome.subject.implementation == pair.after.outcome.subject.implementation


def _likeness(before: RunOutcome, after: RunOutcome) -> tuple[bool, ...]:
    return (
        _same_implementation(OutcomePair(before, after)),
        before.target == after.target,
        not set(before.groups).isdisjoint(after.groups),
    )
