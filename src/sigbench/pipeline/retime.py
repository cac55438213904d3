"""Times the old and the new build of each changed subject again, in one interleaved batch."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sigbench.compare.changes import Retimed
from sigbench.compare.pairs import Entry, Pair
from sigbench.derive.bootstrap import Estimate
from sigbench.derive.paired import round_ratio, widened
from sigbench.locks import machine_alone
from sigbench.measure.host import time_batch
from sigbench.measure.records import Outcome, Subject
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.pipeline.builds import recall
from sigbench.progress import say

# Two copies of one program can differ by this much in every round, as their pages fall differently.
LEAST_FLOOR = 0.01

Contender = tuple[Task, HostBuild]


def retime(pairs: Sequence[Pair]) -> Retimed:
    """Leaves out a pair if the cache lacks one of its programs."""
    by_builds: dict[tuple[object, ...], list[Pair]] = defaultdict(list)
    for pair in pairs:
        by_builds[_key(pair.before), _key(pair.after)].append(pair)
    contenders: list[Contender] = []
    subjects: dict[Pair, tuple[Subject, ...]] = {}
    for group in by_builds.values():
        operations = tuple(dict.fromkeys(pair.after.outcome.operation for pair in group))
        recalled = [_recall(entry) for entry in (group[0].before, group[0].after)]
        both = [
            _named(one, operations, len(contenders) + n) for n, one in enumerate(recalled) if one
        ]
        if len(both) == 2:
            contenders += both
            subjects |= dict.fromkeys(group, tuple(task.subject for task, _ in both))
    if not contenders:
        return {}
    say(f"Timing {len(contenders)} builds again, old and new interleaved")
    settings = Settings(seed=pairs[0].after.run.manifest.settings.seed)
    with machine_alone():
        batch = time_batch(contenders, settings, {})
    outcomes = {(outcome.subject, outcome.operation): outcome for outcome in batch.outcomes}
    twins = [_ratios(outcomes.get((one.subject, one.operation)), one, 0) for one in batch.twin]
    floor = max((abs(one.value - 1) for ratios in twins for one in ratios.values()), default=0)
    return {
        pair: _ratios(
            outcomes.get((old, pair.after.outcome.operation)),
            outcomes.get((new, pair.after.outcome.operation)),
            max(floor, LEAST_FLOOR),
        )
        for pair, (old, new) in subjects.items()
    }


def _key(entry: Entry) -> tuple[Subject, str]:
    return entry.outcome.subject, entry.build.identity if entry.build else ""


def _recall(entry: Entry) -> Contender | None:
    return recall(*_key(entry))


def _named(contender: Contender, operations: tuple[str, ...], number: int) -> Contender:
    """The program is built already, so the flag only tells the subject from the others."""
    task, build = contender
    variant = replace(task.variant, flags=(f"-DCONTENDER={number}",))
    return replace(task, variant=variant, operations=operations), build


def _ratios(before: Outcome | None, after: Outcome | None, floor: float) -> dict[str, Estimate]:
    old = {series.metric: series for series in before.series} if before else {}
    ratios = {
        series.metric: round_ratio(series, old[series.metric])
        for series in (after.series if after else ())
        if series.rounds and series.metric in old
    }
    return {metric: widened(ratio, floor) for metric, ratio in ratios.items() if ratio}
