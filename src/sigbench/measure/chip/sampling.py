"""What the samplers of a chip's three images share."""

import functools
import itertools
import operator
import random
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from sigbench.build.program import Program
from sigbench.chip.chip import Chip, Cost, Flashing
from sigbench.chip.driver import power_on
from sigbench.link.worker import Station, Worker
from sigbench.measure.chip.strata import Draw
from sigbench.measure.keys import BenchKey, Life
from sigbench.measure.records import FIRST_CALL, FIRST_CALL_LEFT_OUT, Series
from sigbench.measure.task import Settings, Task
from sigbench.platforms import ChipBasis
from sigbench.progress import progress

Sample = TypeVar("Sample")

# Stations that take turns, so that even a few samples lie far apart.
PANEL = 4
# Past this cost, a key generator or a verifier gets few samples.
COSTLY_CYCLES = 25_000_000
# Past this one, one call takes a simulator over ten seconds.
SLOW_CYCLES = 1_000_000_000
SLOW_SAMPLES = 3
# Past this one it takes minutes, and a single call has to do.
SINGLE_SAMPLE_CYCLES = 10_000_000_000


@dataclass(frozen=True)
class Budget:
    """As many samples as the cycles pay for, within bounds. It does not depend on the clock."""

    fewest: int
    most: int
    cycles: int
    slow_cycles: int = SLOW_CYCLES

    def samples(self, mean_cycles: float) -> int:
        if mean_cycles > SINGLE_SAMPLE_CYCLES:
            return 1
        fewest = min(self.fewest, SLOW_SAMPLES) if mean_cycles > self.slow_cycles else self.fewest
        return max(fewest, min(self.most, int(self.cycles / mean_cycles)))


@dataclass(frozen=True)
class Budgets:
    steady: Budget  # while every count is the same
    varying: Budget = Budget(6, 64, 100_000_000, COSTLY_CYCLES)
    full: Budget = Budget(16, 256, 500_000_000)

    def wanted(self, costs: Sequence[Cost], settings: Settings) -> int:
        cycles = [cost.cycles for cost in costs]
        varying = self.full if settings.full else self.varying
        budget = self.steady if min(cycles) == max(cycles) else varying
        return settings.samples or budget.samples(sum(cycles) / len(cycles))


@dataclass(frozen=True)
class Sampled:
    """One operation's calls."""

    costs: list[Cost]
    indices: list[int] = field(default_factory=list)  # for each cost, if the scheme has any
    mean_error: float | None = None  # of the cycles, if the inputs were chosen
    series: list[Series] = field(default_factory=list)  # besides those of cost and memory
    notes: list[str] = field(default_factory=list)


def total(costs: Iterable[Cost]) -> Cost:
    return functools.reduce(operator.add, costs)


def loading(name: str, load: Cost | None, first_call: Cost | None) -> dict[str, Sampled]:
    """The operation that loads a key, if there is one. Work of the first call alone joins it."""
    costs = [cost for cost in (load, first_call) if cost]
    notes = [FIRST_CALL] if first_call else []
    return {name: Sampled([total(costs)], notes=notes)} if costs else {}


@dataclass(frozen=True)
class Sampling:
    """All that one image gave."""

    basis: ChipBasis
    operations: dict[str, Sampled]
    whole_stack: int
    # What signatures that were not timed, such as rejected ones, took.
    other_stack: int = 0


@dataclass(frozen=True)
class Setup:
    """An image on a target, and the host that checks it."""

    task: Task
    firmware: Program
    host: Worker
    key: BenchKey
    settings: Settings
    draws: Sequence[Draw] = ()  # the inputs of a signer that restarts
    false_clocks: set[str] = field(default_factory=set)  # why the chip's costs mean nothing

    @contextmanager
    def power_on(self, inputs: bytes = b"", options: Sequence[str] = ()) -> Iterator[Chip]:
        task, settings = self.task, self.settings
        table = self.key.secrets.secret_table if task.variant.image == "sign" else b""
        flashing = Flashing(self.firmware.build(), table, inputs)
        limit = settings.time_limit
        with power_on(
            flashing, task.variant, task.target, limit, options, settings.profile
        ) as chip:
            self.false_clocks.update(filter(None, [chip.false_clock]))
            yield chip

    def notes(self, load: str, first_call: Cost | None) -> list[str]:
        """For the operations that follow this load."""
        left_out = [FIRST_CALL_LEFT_OUT] if first_call and load not in self.task.operations else []
        return [self.key.note(self.task.variant.capacity), *left_out]

    def take(self, stream: Iterator[Sample], wanted: Callable[[list[Sample]], int]) -> list[Sample]:
        """Samples from the stream until there are as many as they call for."""
        task = self.task
        with progress(f"{task.variant.spec} on {task.target.name}", 1) as advance:
            samples, done = [next(stream)], 0.0
            while (share := len(samples) / wanted(samples)) < 1:
                advance(share - done)
                done = share
                samples.append(next(stream))
        return samples


@dataclass(frozen=True)
class Input:
    station: Station
    message: bytes
    seed: bytes


def along_life(
    life: Life, message_bytes: int, seed: str, sign: Callable[[Input], tuple[Sample, Station]]
) -> Generator[Sample, None, None]:
    """Random messages across a key's life. `sign` gives a sample, and the station that follows."""
    chooser = random.Random(seed)
    for panel in itertools.cycle(_panels(life, chooser)):
        stations = list(panel)
        for _ in range(life.run):
            for turn, station in enumerate(stations):
                given = Input(station, chooser.randbytes(message_bytes), chooser.randbytes(32))
                sample, stations[turn] = sign(given)
                yield sample


def _panels(life: Life, chooser: random.Random) -> list[list[Station]]:
    """Groups of stations that each span the whole life, in an order that favours no part of it."""
    count = -(-len(life.stations) // PANEL)
    panels = [list(life.stations[first::count]) for first in range(count)]
    chooser.shuffle(panels)
    for panel in panels:
        chooser.shuffle(panel)
    return panels
