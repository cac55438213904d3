"""A run as pandas tables. Their columns have the same types whatever the run holds."""

from collections.abc import Iterator

import pandas as pd

from sigbench.measure.records import UNITS, Outcome
from sigbench.store.runs import Run

SUBJECT = {
    **dict.fromkeys(("scheme", "parameters", "implementation", "target"), "str"),
    "message_bytes": "int64",
    "flags": "str",
    **dict.fromkeys(("signatures", "keys"), "int64"),
    "operation": "str",
}
METRIC = dict.fromkeys(("metric", "unit", "basis"), "str")
ORIGIN = dict.fromkeys(("job", "run"), "str")
SUMMARY_COLUMNS = {
    **SUBJECT,
    **dict.fromkeys(("status", "reason"), "str"),
    **METRIC,
    "n": "Int64",
    **dict.fromkeys(("median", "mean", "min", "max", "ci_low", "ci_high"), "float64"),
    **dict.fromkeys(("mean_low", "mean_high"), "float64"),
    "at_least": "bool",
    "needs_bytes": "Int64",
    "stack_overflow": "bool",
    "note": "str",
    **ORIGIN,
}
SAMPLE_COLUMNS = {
    **SUBJECT,
    **METRIC,
    "value": "float64",
    **dict.fromkeys(("round", "key_index"), "UInt64"),
    **ORIGIN,
}


def summary_frame(run: Run) -> pd.DataFrame:
    rows = [row.model_dump() | {"run": run.folder.name} for row in run.rows]
    return _frame(rows, SUMMARY_COLUMNS)


def sample_frame(run: Run) -> pd.DataFrame:
    """Without the A/A twin, whose samples would pass for more of its subject's."""
    rows = [
        sample | {"job": job, "run": run.folder.name}
        for job, samples in run.samples.items()
        for outcome in samples.outcomes
        for sample in _samples(outcome)
    ]
    return _frame(rows, SAMPLE_COLUMNS)


def _samples(outcome: Outcome) -> Iterator[dict[str, object]]:
    subject = outcome.subject.model_dump() | {"operation": outcome.operation}
    for series in outcome.series:
        metric = {"metric": series.metric, "unit": UNITS.get(series.metric), "basis": series.basis}
        for place, value in enumerate(series.values):
            yield {
                **subject,
                **metric,
                "value": value,
                "round": series.rounds[place] if series.rounds else None,
                "key_index": series.indices[place] if series.indices else None,
            }


def _frame(rows: list[dict[str, object]], columns: dict[str, str]) -> pd.DataFrame:
    # As objects first: a column with gaps would otherwise pass through floats, and round an index.
    return pd.DataFrame(rows, columns=list(columns), dtype=object).astype(columns)
