"""Finds the work that a plugin leaves to the first call under a key, which is part of loading.

A new signer and a new verifier take one message, then another, and then the first again with the
same randomness. What the first call costs beyond the third is done only once.
"""

import random
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from sigbench.link.protocol import Command
from sigbench.link.worker import Loaded, Sample, SigningPlan, Station
from sigbench.measure.keys import BenchKey, spare_key
from sigbench.measure.processes import Processes
from sigbench.measure.records import TIMINGS
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.operations import LOADS, SIGNING

# "cold" is in a new process. "warm" is under its second key, where a far smaller cost shows.
Kind = Literal["cold", "warm"]
# Caches, branch predictors and page faults alone can add this share of a call, and this time.
NOISE_SHARE = 0.3
NOISE_NANOSECONDS = {"cold": 1_000_000, "warm": 10_000}
# Work is there only if each of these trials shows it.
TRIALS = 3
SPARE_KEY_SECONDS = 1.0

Costs = dict[str, int]  # by clock
Calls = dict[str, list[Sample | Loaded]]  # by the load that comes before them


@dataclass(frozen=True)
class Excess:
    costs: Costs
    is_clear: bool


@dataclass(frozen=True)
class FirstCalls:
    build: HostBuild
    key: BenchKey
    spare: BenchKey | None  # None if a key takes long to make
    plan: SigningPlan  # of one call
    settings: Settings
    cpu: int

    def find(self) -> dict[str, Kind]:
        """The loads that such work belongs to, and how to measure it."""
        found = set(self._clear("find 0"))
        for trial in range(1, TRIALS):
            if found:
                found &= self._clear(f"find {trial}")
        # Of the two kinds the cold one stays, as it holds the other.
        return dict(sorted(found, reverse=True))

    def measure(self, found: Mapping[str, Kind], seed: str) -> dict[str, Costs]:
        excesses = self._trial(seed)
        return {load: excesses[load, kind].costs for load, kind in found.items()}

    def _clear(self, seed: str) -> set[tuple[str, Kind]]:
        return {name for name, excess in self._trial(seed).items() if excess.is_clear}

    def _trial(self, seed: str) -> dict[tuple[str, Kind], Excess]:
        keys = [self.spare, self.key] if self.spare else [self.key]
        stations = [Station(0, key.secrets.state, key.secrets.verifier_state) for key in keys]
        with Processes(self.build, keys[0], self.settings, seed, self.cpu, stations) as processes:
            first, again = self._twice(processes, 0, seed)
            excesses = _excesses("cold", first, again)
            if self.spare:
                signer, verifier = processes.signer, processes.verifier
                with signer.loads() as signer_loads, verifier.loads() as verifier_loads:
                    signer.open_signer(self.key.secrets)
                    verifier.open_verifier(self.key.public_key, self.key.secrets)
                first, again = self._twice(processes, 1, f"warm {seed}")
                # A load that remembers its key is as hidden from the repeated loads of a round.
                first["load-signer"] += signer_loads
                first["load-verifier"] += verifier_loads
                again["load-signer"].append(signer.reload(Command.LOAD_SIGNER))
                again["load-verifier"].append(verifier.reload(Command.LOAD_VERIFIER))
                excesses |= _excesses("warm", first, again)
        return excesses

    def _twice(self, processes: Processes, station: int, seed: str) -> list[Calls]:
        roles = self.build.variant.manifest.roles
        results = []
        for name in ("first", "other", "first"):
            messages = random.Random(f"{name} {seed}").randbytes(32)
            processes.signer.seed(messages)
            processes.verifier.seed(messages)
            plan = replace(self.plan, first_station=station, messages=messages)
            calls: Calls = {load: [] for load in LOADS}
            for sample in processes.sign_and_verify(plan):
                if sample.operation not in roles:
                    calls[load_of(sample.operation)].append(sample)
            results.append(calls)
        return results[::2]


def first_calls(
    task: Task, build: HostBuild, key: BenchKey, settings: Settings, cpu: int, stack: ExitStack
) -> FirstCalls:
    """It can be used until the stack closes."""
    spare = None
    if key.keygen_seconds < SPARE_KEY_SECONDS:
        folder = stack.enter_context(TemporaryDirectory(prefix="sigbench-"))
        spare = spare_key(build, settings, Path(folder))
    plan = SigningPlan(task.message_bytes, 1, recover="recover" in task.operations)
    return FirstCalls(build, key, spare, plan, settings, cpu)


def load_of(operation: str) -> str:
    return "load-signer" if operation in SIGNING else "load-verifier"


def _excesses(kind: Kind, first: Calls, again: Calls) -> dict[tuple[str, Kind], Excess]:
    excesses = {}
    for load in LOADS:
        more, usual = _total(first[load]), _total(again[load])
        costs = {clock: max(0, more[clock] - usual[clock]) for clock in TIMINGS}
        noise = NOISE_SHARE * usual["time"] + NOISE_NANOSECONDS[kind]
        excesses[load, kind] = Excess(costs, costs["time"] > noise)
    return excesses


def _total(calls: Sequence[Sample | Loaded]) -> Costs:
    return {clock: sum(getattr(call, clock) for call in calls) for clock in TIMINGS}
