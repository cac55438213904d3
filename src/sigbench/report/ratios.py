"""Later runs as ratios to the first, judged as `sigbench compare` judges them."""

from collections.abc import Sequence
from dataclasses import replace

from sigbench.compare.changes import DRIFT, NO_NOISE_FLOOR, OTHER_MACHINE, FigureChange
from sigbench.compare.comparison import Side, compare
from sigbench.compare.pairs import RunOutcome
from sigbench.compare.tables import difference_lines
from sigbench.errors import InputError
from sigbench.report.cells import PageCell, PageColumn, PageTable, Tone, figure_cell
from sigbench.report.numbers import digits, readable_interval
from sigbench.report.subjects import Subjects
from sigbench.report.views import Statistic, StoredFigure, figure_key, workload_words
from sigbench.store.runs import Run

# In the order of the table's rows.
TONES: dict[str, Tone] = {
    "lost": "bad",
    "worse": "bad",
    "gained": "good",
    "better": "good",
    "not judged": "quiet",
    "noise": "quiet",
    "same": "quiet",
}
MARKS = {"worse": "▼ ", "better": "▲ "}
# Where compare's own words speak of its output or its options.
METHODS = {
    OTHER_MACHINE: "another machine",
    DRIFT: "drift cannot be told from a change: bench an unchanged scheme in both runs",
    NO_NOISE_FLOOR: "a batch has no noise floor",
}


def ratio_tables(
    runs: dict[str, Run], figures: Sequence[StoredFigure], subjects: Subjects
) -> list[PageTable]:
    """One for each run after the first."""
    ratios = _Ratios(figures, subjects)
    return [ratios.table(runs["A"], letter, run) for letter, run in runs.items() if letter != "A"]


class _Ratios:
    def __init__(self, figures: Sequence[StoredFigure], subjects: Subjects) -> None:
        self._subjects = subjects
        self._figures = {
            (
                one.run.folder,
                figure_key(one.row.job, one.row, one.row.operation, one.row.metric),
            ): one
            for one in figures
        }

    def table(self, baseline: Run, letter: str, run: Run) -> PageTable:
        title = f"{letter}: {run.folder.name}, against A: {baseline.folder.name}"
        try:
            comparison = compare([baseline, run])
        except InputError:
            return PageTable([], [], title, [f"Runs A and {letter} have no scheme in common."])
        columns = [
            PageColumn("Scheme"),
            PageColumn(f"{letter}/A"),
            PageColumn("Verdict", choice=True),
            *(PageColumn(name, choice=True) for name in ("Metric", "Operation", "Target")),
            *map(PageColumn, ("A", letter, "95% interval of the ratio")),
            PageColumn("How it was judged", wraps=True),
        ]
        changes = sorted(comparison.changes, key=lambda one: list(TONES).index(one.verdict))
        notes = [note for side in comparison.sides for note in _differences(side)]
        if alone := dict.fromkeys(one.outcome.subject.scheme for one in comparison.unpaired):
            notes.append(f"Only one of the two runs has some rows of: {', '.join(alone)}.")
        return PageTable(columns, list(map(self._row, changes)), title, notes)

    def _row(self, change: FigureChange) -> list[PageCell]:
        before, after = change.pair.before, change.pair.after
        name = self._subjects.name_cell(self._figure(after, change.metric))
        if before.label != after.label:
            both = f"{after.label}, against {before.label}"
            name = replace(name, remark=", ".join([both, *workload_words(after.outcome.subject)]))
        targets = " → ".join(dict.fromkeys((before.target, after.target)))
        ratio, interval = _ratio_cells(change)
        return [
            name,
            ratio,
            PageCell(change.verdict, tone=TONES[change.verdict]),
            *map(PageCell, (change.metric or "status", after.outcome.operation, targets)),
            *(self._side(entry, change) for entry in (before, after)),
            interval,
            PageCell(METHODS.get(change.method, change.method)),
        ]

    def _figure(self, entry: RunOutcome, metric: str) -> StoredFigure:
        """For a change of status, the entry's first figure."""
        outcome = entry.outcome
        first = outcome.series[0].metric if outcome.series else None
        key = figure_key(entry.job.identity, outcome.subject, outcome.operation, metric or first)
        return self._figures[entry.run.folder, key]

    def _side(self, entry: RunOutcome, change: FigureChange) -> PageCell:
        statistic: Statistic | None = None
        if change.metric:
            statistic = "median" if change.pair.is_noisy(change.metric) else "mean"
        return figure_cell(self._figure(entry, change.metric), statistic)


def _ratio_cells(change: FigureChange) -> tuple[PageCell, PageCell]:
    """The quotient of two times that cannot be judged would only mislead."""
    ratio = change.ratio
    if ratio is None or change.verdict == "not judged":
        return PageCell(), PageCell()
    error = (ratio.high - ratio.low) / 2
    # An exact figure that moved at all never prints as 1.
    number = digits(ratio.value, error or min(abs(ratio.value - 1) / 10, 0.001))
    text = f"{MARKS.get(change.verdict, '')}{number}×"
    interval = (
        PageCell(readable_interval(ratio.low, ratio.high, ""), ratio.low) if error else PageCell()
    )
    return PageCell(text, ratio.value, tone=TONES[change.verdict]), interval


def _differences(side: Side) -> list[str]:
    lines = difference_lines(side.differences)
    return [f"Differs on {side.target}: {what}: {text}" for what, text in lines]
