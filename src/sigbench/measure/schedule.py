"""How many samples a subject gets on the host, and in what portions."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from sigbench.measure.task import Settings

ROUNDS = {False: 12, True: 24}
BUDGET_SECONDS = {False: 2.0, True: 6.0}
MOST_SAMPLES = {False: 1152, True: 2304}
# A visit is short, so that all the subjects of a batch see the machine in the same moods.
VISIT_SECONDS = 0.004
VISIT_SAMPLES = 8
# Neighbouring samples see the same mood, so many visits say more than many samples of each.
KEPT_SHARE = 1 / 4
# Shorter calls are timed in batches, so that reading the clocks is a small part of a sample.
SAMPLE_SECONDS = 4e-6
# A batch of quick calls needs as many of the other operation, which may take about this long.
BATCH_SECONDS = 0.05
# Past this cost of a sample, a subject takes part in only FEWEST_SAMPLES rounds.
SLOW_SECONDS = {False: 2.0, True: 10.0}
FEWEST_SAMPLES = 3


@dataclass(frozen=True)
class Quota:
    """The samples to keep from each round."""

    by_round: tuple[int, ...]
    per_visit: int

    def visits(self, round_number: int) -> int:
        return math.ceil(self.by_round[round_number] / self.per_visit)


def power_of_two(at_least: float) -> int:
    return 1 << max(0, math.ceil(math.log2(max(at_least, 1))))


def batch_size(call_seconds: float) -> int:
    return min(power_of_two(SAMPLE_SECONDS / max(call_seconds, 1e-9)), 256)


def samples_per_visit(sample_seconds: float) -> int:
    return max(1, min(VISIT_SAMPLES, int(VISIT_SECONDS / sample_seconds)))


def plan_visit(
    seconds: Mapping[str, float], trial_seconds: float, most: int, least: float = 1
) -> tuple[dict[str, int], int]:
    """Each operation's batch size, and the calls of a visit, which all of those divide."""
    most = 1 << (most.bit_length() - 1)
    largest = min(most, power_of_two(BATCH_SECONDS / trial_seconds))
    batches = {name: min(largest, batch_size(one)) for name, one in seconds.items()}
    batch = max(batches.values())
    wanted = batch * samples_per_visit(batch * trial_seconds)
    return batches, min(most, power_of_two(max(wanted, least)))


def quota(visit_seconds: float, timed: int, settings: Settings, share: float = 1) -> Quota:
    """For visits that each time `timed` samples. `share` scales the budget."""
    per_visit = math.ceil(min(timed, VISIT_SAMPLES) * KEPT_SHARE)
    sample_seconds = visit_seconds / per_visit
    full = settings.full
    rounds = ROUNDS[full]
    fewest = FEWEST_SAMPLES if sample_seconds > SLOW_SECONDS[full] else rounds
    affordable = share * min(BUDGET_SECONDS[full] / sample_seconds, MOST_SAMPLES[full])
    total = settings.samples or max(fewest, int(affordable))
    edges = [math.ceil(total * number / rounds) for number in range(rounds + 1)]
    return Quota(tuple(edges[i + 1] - edges[i] for i in range(rounds)), per_visit)
