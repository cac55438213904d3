"""Which subjects changed places, where neither run's order is within its noise."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sigbench.compare.pairs import OutcomePair, RunOutcome
from sigbench.derive.bootstrap import Estimate
from sigbench.derive.paired import mean_ratio, round_ratio, widened, with_model_errors
from sigbench.operations import MANY_OPERATIONS, SIDES

OPERATIONS = (*SIDES, *MANY_OPERATIONS)


@dataclass(frozen=True)
class Swap:
    riser: OutcomePair  # it was the slower, and is the faster
    faller: OutcomePair


def contests(pairs: Sequence[OutcomePair]) -> list[list[OutcomePair]]:
    """Timings of one operation and workload that share a batch, or a chip, in each run."""
    groups: dict[object, list[OutcomePair]] = defaultdict(list)
    for pair in pairs:
        outcome = pair.after.outcome
        if pair.clock and outcome.operation in OPERATIONS and pair.after.job.kind != "long":
            places = (_place(pair.before), _place(pair.after))
            groups[places, outcome.operation, outcome.subject.workload].append(pair)
    return list(groups.values())


def within_run(one: RunOutcome, other: RunOutcome, metric: str) -> Estimate | None:
    """The ratio of two timings of one contest, widened by a model's error or the batch's noise
    floor. None if the batch has none, or too few rounds."""
    above, below = one.series(metric), other.series(metric)
    assert above and below
    if not above.rounds:
        errors = one.model_error(metric), other.model_error(metric)
        return with_model_errors(mean_ratio(above, below, same_inputs=False), *errors)
    ratio = round_ratio(above, below)
    return widened(ratio, one.noise_floor) if ratio and one.noise_floor is not None else None


def swaps(pairs: Sequence[OutcomePair]) -> list[Swap]:
    found = []
    for contest in contests(pairs):
        ranked = sorted(contest, key=lambda pair: typical(pair.before, pair))
        now = {pair: typical(pair.after, pair) for pair in contest}
        for faster, slower in itertools.combinations(ranked, 2):
            if now[slower] < now[faster]:
                before = within_run(slower.before, faster.before, slower.clock or "")
                after = within_run(slower.after, faster.after, slower.clock or "")
                if before and after and before.low > 1 > after.high:
                    found.append(Swap(slower, faster))
    return found


def typical(entry: RunOutcome, pair: OutcomePair) -> float:
    series = entry.series(pair.clock or "")
    assert series
    return statistics.median(series.values) if series.rounds else statistics.fmean(series.values)


def _place(entry: RunOutcome) -> str:
    return entry.job.identity if entry.family == "host" else entry.target
