"""Intervals for medians, and for formulas over medians.

Samples from one process share its memory layout and the machine's mood, so whole rounds are
resampled, never single samples. All series of a batch are resampled with the same draws, which
lets a ratio cancel what a round did to both of its sides.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, stdtrit

from sigbench.measure.records import Series

Array = NDArray[np.float64]
DRAWS = 2000
SEED = 1
# With fewer rounds, not even the range of their medians covers the true one 95% of the time.
ENOUGH_ROUNDS = 6


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def estimate(series: Sequence[Series], formula: Callable[[Array], Array]) -> Estimate:
    """A 95% interval for a formula of the medians, which come to it as one row a series."""
    value = float(formula(np.array([[np.median(one.values)] for one in series]))[0])
    varying = [one for one in series if _varies(one)]
    if not varying:
        return Estimate(value, value, value)
    generator = np.random.default_rng(SEED)
    rounds = np.unique([number for one in series for number in one.rounds])
    shared = _draw(generator, len(rounds))
    medians = []
    for one in series:
        if not _varies(one):
            medians.append(np.full(DRAWS, float(one.values[0])))
        elif one.rounds:
            medians.append(_weighted_medians(one, np.searchsorted(rounds, one.rounds), shared))
        else:
            medians.append(_resampled_medians(generator, one))
    tail = _tail(min(clusters(one) for one in varying))
    low, high = np.nanquantile(formula(np.array(medians)), [tail, 1 - tail])
    return Estimate(value, min(float(low), value), max(float(high), value))


def median_of(series: Series) -> Estimate:
    return estimate([series], lambda medians: medians[0])


def clusters(series: Series) -> int:
    """The independent units among the samples."""
    return len(set(series.rounds)) or len(series.values)


def round_medians(series: Series) -> dict[int, float]:
    values, rounds = np.asarray(series.values), np.asarray(series.rounds)
    return {int(number): float(np.median(values[rounds == number])) for number in np.unique(rounds)}


def _varies(series: Series) -> bool:
    return min(series.values) != max(series.values)


def _draw(generator: np.random.Generator, count: int) -> NDArray[np.int64]:
    """For each draw, how often it takes each round."""
    return generator.multinomial(count, [1 / max(count, 1)] * max(count, 1), DRAWS)


def _resampled_medians(generator: np.random.Generator, series: Series) -> Array:
    """The medians of resamples of single samples, drawn without making those resamples.

    A resample is the sorted values at n uniform places. Of those places, the kth smallest is
    Beta(k, n + 1 - k), and the next is the least of n - k uniform ones above it.
    """
    values = np.sort(np.asarray(series.values, dtype=float))
    count = len(values)
    rank = (count + 1) // 2
    lower = generator.beta(rank, count + 1 - rank, DRAWS)
    upper = lower if count % 2 else lower + (1 - lower) * generator.beta(1, count - rank, DRAWS)
    places = (np.array([lower, upper]) * count).astype(int)
    medians: Array = np.take(values, places, mode="clip").mean(axis=0)
    return medians


def _weighted_medians(series: Series, rounds: NDArray[np.intp], draws: NDArray[np.int64]) -> Array:
    """The median of every draw, by bisection on ranks; NaN where a draw has no sample."""
    values, places = np.unique(np.asarray(series.values, dtype=float), return_inverse=True)
    width = draws.shape[1]
    counts = np.bincount(places * width + rounds, minlength=len(values) * width).reshape(-1, width)
    below = np.cumsum(counts, axis=0, out=counts)
    totals = draws @ below[-1]

    def ranked(rank: NDArray[np.int64]) -> Array:
        low, high = np.zeros(DRAWS, dtype=int), np.full(DRAWS, len(values) - 1)
        while (low < high).any():
            middle = (low + high) // 2
            reached = (below[middle] * draws).sum(axis=1) >= rank
            low, high = np.where(reached, low, middle + 1), np.where(reached, middle, high)
        return np.take(values, high)

    return np.where(totals > 0, (ranked((totals + 1) // 2) + ranked(totals // 2 + 1)) / 2, np.nan)


def _tail(count: int) -> float:
    """The percentile to cut at: plain 2.5% is too narrow for a dozen rounds, by about as much as a
    normal interval is narrower than Student's."""
    if count < 2:
        return 0.0
    return float(ndtr(math.sqrt(count / (count - 1)) * stdtrit(count - 1, 0.025)))
