"""Turns samples into summary rows, and an A/A pair into a noise floor."""

import numpy as np

from sigbench.derive.bootstrap import ENOUGH_ROUNDS, clusters, median_of, round_medians
from sigbench.measure.records import LEAKS, UNITS, Outcome, Series
from sigbench.store.records import Number, Row, Samples

FEW_PROCESSES = "too few processes for a 95% interval: this one is their range"


def summarise(job: str, samples: Samples) -> list[Row]:
    return [row for outcome in samples.outcomes for row in _rows(job, outcome)]


def _rows(job: str, outcome: Outcome) -> list[Row]:
    bare = Row(
        **outcome.subject.model_dump(),
        **outcome.model_dump(exclude={"subject", "series", "profile"}),
        job=job,
    )
    if outcome.status != "ok":
        return [bare]
    return [bare.model_copy(update=_figures(outcome, series)) for series in outcome.series]


def _figures(outcome: Outcome, series: Series) -> dict[str, object]:
    values = np.asarray(series.values)
    median = median_of(series)
    sampled = len(values) > 1 or series.indices or series.rounds or UNITS[series.metric] == "ns"
    notes = [outcome.note] if sampled or series.basis == "derived" or series.metric == LEAKS else []
    if series.rounds and clusters(series) < ENOUGH_ROUNDS:
        notes.append(FEW_PROCESSES)
    return {
        "metric": series.metric,
        "unit": UNITS[series.metric],
        "basis": series.basis,
        "n": len(values),
        "median": _tidy(median.value),
        "mean": _tidy(values.mean()),
        "min": _tidy(values.min()),
        "max": _tidy(values.max()),
        "ci_low": _tidy(median.low),
        "ci_high": _tidy(median.high),
        "profile": outcome.profile if series.metric == "cycles" else (),
        "note": "; ".join(filter(None, notes)),
    }


def _tidy(value: float) -> Number:
    if value == int(value):
        return int(value)
    return round(float(value), 3) if abs(value) >= 1 else float(f"{value:.9g}")


def noise_floor(samples: Samples) -> float | None:
    """How far a plugin seems to differ from itself, at worst over its operations."""
    first = {(outcome.subject, outcome.operation): outcome for outcome in samples.outcomes}
    reaches = []
    for twin in samples.twin:
        original = first.get((twin.subject, twin.operation))
        if original and original.series and twin.series and min(twin.series[0].values) > 0:
            reaches.append(_reach(original.series[0], twin.series[0]))
    return round(max(reaches), 5) if reaches else None


def _reach(one: Series, other: Series) -> float:
    """The distance from 1 of the ratio of the medians, or of the interval of the rounds' ratios."""
    above, below = round_medians(one), round_medians(other)
    shared = [above[number] / below[number] for number in above if number in below]
    ratios = one.model_copy(update={"values": shared, "rounds": []})
    typical = median_of(ratios)
    overall = np.median(one.values) / np.median(other.values)
    return float(max(abs(ratio - 1) for ratio in (overall, typical.low, typical.high)))
