"""A figure with what is known about it, or the reason why there is none."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from sigbench.derive.results import HostBatch
from sigbench.store.records import SummaryRow

NOT_MEASURED = "not measured"
NOT_PUBLISHED = "not published"
NOT_STATED = "not stated"
NOT_OFFERED = "not offered"
LOST = "lost"
NOT_COMPARABLE = "not comparable"
NOT_APPLICABLE = "–"


class Nature(IntEnum):
    """How a figure can be judged. A formula has the highest nature among its inputs."""

    EXACT = 0  # sizes, counts and constants: the same for every faithful implementation
    CHIP = 1  # time on a microcontroller: the same on every such chip
    HOST = 2  # time on this host: noisy, and meaningful only in ratios within its batch


@dataclass(frozen=True)
class Value:
    """In seconds, joules, bytes or counts. Only a sampled figure has an interval of any width."""

    number: float
    low: float
    high: float
    nature: Nature = Nature.EXACT
    bases: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()
    # The host timings that it is the plain sum of, which a ratio can pair round by round.
    timings: tuple[SummaryRow, ...] = ()
    # The job that timed it, if it rests on a host time.
    batch: HostBatch | None = None
    # It rests on an energy constant that is not the paper's.
    other_energy_model: bool = False
    # The true figure may be greater, or less, by any amount.
    at_least: bool = False
    at_most: bool = False
    # Without one, `low` and `high` rest on assumptions: they are for judging, and not for print.
    has_interval: bool = True
    # The share of its error that comes from each set of samples, negative where it falls as their
    # mean rises. The squares add up to 1. Host timings are paired through `timings` instead.
    errors: Mapping[Hashable, float] = field(default_factory=dict, compare=False)
    # For each modelled count behind it: how it changes if the chip takes fewer cycles than the
    # model, and more, by the model's whole stated error.
    model_errors: Mapping[Hashable, tuple[float, float]] = field(default_factory=dict)
    # The platforms whose cycles or times it rests on, and those whose current it rests on.
    timed_on: frozenset[str] = frozenset()
    priced_for: frozenset[str] = frozenset()

    @classmethod
    def point(cls, number: float) -> "Value":
        return cls(number, number, number)

    @property
    def span(self) -> tuple[float, float]:
        """Its interval with the models' errors. Those are limits, so they add up in full."""
        changes = self.model_errors.values()
        return (
            self.low + sum(min(0, *pair) for pair in changes),
            self.high + sum(max(0, *pair) for pair in changes),
        )

    @property
    def reach(self) -> tuple[float, float]:
        """What the true figure can be."""
        low, high = self.span
        return -math.inf if self.at_most else low, math.inf if self.at_least else high

    @property
    def basis(self) -> str:
        """The weakest claim that is true of it."""
        for basis in ("cited", "modelled", "derived", "simulated", "measured"):
            if basis in self.bases:
                return basis
        return "derived"


@dataclass(frozen=True)
class Missing:
    status: str
    reason: str = ""
