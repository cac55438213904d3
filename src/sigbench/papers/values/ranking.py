"""Which rows of an exhibit are the best beyond doubt: in one column, or as a Pareto front."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from sigbench.papers.description.expansion import rows_by_target
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.schema import Exhibit
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.workloads import is_on_many, workload
from sigbench.papers.values.levels import levels
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import Nature, Value
from sigbench.plugins.security import SOUND_BITS

PARETO_RULE = (
    "A row is off it if another on the same chip is as good in each of those figures and better in "
    "one, beyond the errors, and offers as much: as high a level of security, post-quantum if it "
    "is, and a key as free to use (stateless, then stateful, then one-time). A row of under "
    f"{SOUND_BITS} bits is never on it."
)


def contests(paper: Paper, exhibit: Exhibit, columns: Sequence[str]) -> Iterator[list[str]]:
    """The sets of rows that are ranked together. Figures of different chips never are."""
    parts = rows_by_target(exhibit).values()
    for rows in (own for part in parts for own in _by_count(paper, exhibit, part, columns)):
        chips = {row: paper.chips_of(Reference(row, one) for one in columns) for row in rows}
        for chip in dict.fromkeys(filter(None, chips.values())) or [frozenset()]:
            yield [row for row in rows if not chips[row] or chips[row] == chip]


def _by_count(
    paper: Paper, exhibit: Exhibit, rows: list[str], columns: Sequence[str]
) -> list[list[str]]:
    """Nor are figures of different numbers of signatures, or of the points of a sweep of keys."""
    has_keys = exhibit.sweep and exhibit.sweep.keys
    groups: dict[object, list[str]] = {}
    for name in rows:
        leaves = (leaf for one in columns for leaf in paper.leaves(Reference(name, one)))
        counts = frozenset(workload(*leaf).signatures for leaf in leaves if is_on_many(leaf[1]))
        groups.setdefault((counts, has_keys and paper.rows[name].keys), []).append(name)
    return list(groups.values())


def pareto_front(ours: Ours, exhibit: Exhibit, columns: Sequence[str]) -> dict[str, bool]:
    """Whether each row is on the front. A row that is weak or lacks a figure is left out."""
    security = levels(ours, exhibit)
    values: dict[str, dict[str, Value]] = {column: {} for column in columns}
    for column in columns:
        for row in exhibit.row_names:
            if isinstance(value := ours.value(Reference(row, column)), Value):
                values[column][row] = value

    def beats(one: str, other: str) -> bool:
        wins = [_wins(ours, column, values[column], one, other) for column in columns]
        ties = [_are_equal(values[column][one], values[column][other]) for column in columns]
        is_as_good = all(win or tie for win, tie in zip(wins, ties, strict=True))
        return is_as_good and any(wins) and security.offers[one].covers(security.offers[other])

    front: dict[str, bool] = {}
    for rows in contests(ours.paper, exhibit, columns):
        whole = [row for row in rows if all(row in own for own in values.values())]
        sound = [row for row in whole if not security.offers[row].is_weak]
        front |= {row: not any(beats(one, row) for one in sound if one != row) for row in sound}
    return front


def best(
    ours: Ours, column: str, values: Mapping[str, Value], eligible: Collection[str]
) -> list[str]:
    """Among the eligible rows. Where there is only one, it must beat the weaker rows."""
    better = ours.paper.quantities[column].better
    shown = {
        row: value
        for row, value in values.items()
        if not (value.nature == Nature.HOST and value.basis == "cited")
    }
    strong = [row for row in shown if row in eligible]
    if better == "neither" or not strong:
        return []
    leader = (min if better == "lower" else max)(strong, key=lambda row: shown[row].number)
    leaders = [row for row in strong if row == leader or _are_equal(shown[row], shown[leader])]
    rivals = [row for row in (strong if len(strong) > 1 else shown) if row not in leaders]
    is_clear = all(_wins(ours, column, shown, leader, row) for row in rivals)
    return leaders if rivals and is_clear else []


def _are_equal(one: Value, other: Value) -> bool:
    """Modelled counts are equal only if they are of the same code, which errs alike."""
    if Nature.HOST in (one.nature, other.nature) or one.model_errors != other.model_errors:
        return False
    return one.reach == other.reach and one.reach == one.span and one.low == one.high


def _wins(ours: Ours, column: str, values: Mapping[str, Value], one: str, other: str) -> bool:
    is_lower_better = ours.paper.quantities[column].better == "lower"
    smaller, larger = (one, other) if is_lower_better else (other, one)
    if Nature.HOST not in (values[smaller].nature, values[larger].nature):
        return values[smaller].reach[1] < values[larger].reach[0]
    ratio = ours.ratio(Reference(larger, column), Reference(smaller, column))
    return isinstance(ratio, Value) and ratio.reach[0] > 1 + ours.noise_floor(ratio)
