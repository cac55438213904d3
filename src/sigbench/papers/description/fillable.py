"""Refuses a column in which no run could ever put a figure."""

from collections.abc import Callable

from sigbench.errors import InputError, located, suggestion
from sigbench.measure.records import COUNTS, LEAKS, PEAKS, STORES, TIMING_LEAKS, TIMINGS
from sigbench.operations import LOADS, OPERATIONS
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.schema import Quantity, Row
from sigbench.papers.description.syntax import Reference, references
from sigbench.papers.description.units import CLOCK
from sigbench.papers.description.workloads import ON_MANY, UPDATE_KEY, VERIFY_MANY

# Says why a scheme's row can never have this metric or fact, or nothing if it can.
Obstacle = Callable[[Row, Quantity], str]

SIZES = ("public_key", "secret_key", "state", "signature", "overhead", "index")
CHIP_COSTS = ("cycles", "time", "stack")
IMAGE_COSTS = (*CHIP_COSTS, "ram", "flash")
CHIP_METRICS = {
    **dict.fromkeys(LOADS, IMAGE_COSTS),
    "keygen": (*IMAGE_COSTS, "public_key"),
    "sign": (*IMAGE_COSTS, "state_changed", *SIZES),
    UPDATE_KEY: CHIP_COSTS,
    "verify": (*IMAGE_COSTS, "public_key", "signature", "overhead", "index"),
    **dict.fromkeys(STORES, (*CHIP_COSTS, "writes", "wear", "lost")),
    TIMING_LEAKS: (LEAKS,),
}
HOST_COSTS = (CLOCK, *TIMINGS, "cpu_time", *PEAKS, *COUNTS)
# A scheme's roles and parts are operations too, under names of its own.
HOST_METRICS = {
    **dict.fromkeys(("verify", "recover", UPDATE_KEY, *LOADS), HOST_COSTS),
    **dict.fromkeys(ON_MANY, (CLOCK, *TIMINGS, "stack", "heap", "signature")),
    "keygen": (*HOST_COSTS, "public_key"),
    "sign": (*HOST_COSTS, "state_changed", *SIZES),
    TIMING_LEAKS: (LEAKS,),
}
OTHER_HOST_METRICS = (*HOST_COSTS, "rate", "role_key", "stored", "request", "reply")


def refuse_empty_columns(paper: Paper, obstacle: Obstacle | None = None) -> None:
    """Without `obstacle`, only for what holds of every scheme."""

    def why_not(row: Row, quantity: Quantity) -> str:
        return _never_measured(paper, quantity) or (obstacle(row, quantity) if obstacle else "")

    for exhibit in paper.exhibits:
        for column in exhibit.columns:
            cells = [Reference(row, column) for row in exhibit.row_names]
            reasons = (_why_empty(paper, cell, why_not) for cell in cells if not paper.omits(cell))
            first = next(reasons, "")
            if first and all(reasons):
                with located(exhibit.name):
                    raise InputError(f"no run could fill the column '{column}': {first}")


def _why_empty(paper: Paper, cell: Reference, why_not: Obstacle) -> str:
    quantity = paper.definition(cell)
    if quantity is None or cell.row is None or quantity.typeset or paper.omits(cell):
        return ""
    row = paper.rows[cell.row]
    if (row.cited and cell in paper.published) or quantity.fact in row.facts:
        return ""
    if quantity.formula:
        inputs = (
            Reference(one.row or owner, one.name)
            for owner in filter(None, (cell.row, quantity.over))
            for one in references(quantity.formula)
        )
        return next(filter(None, (_why_empty(paper, one, why_not) for one in inputs)), "")
    return f"published.csv lacks {cell}" if row.cited else why_not(row, quantity)


def _never_measured(paper: Paper, quantity: Quantity) -> str:
    metric, operation, target = quantity.metric, quantity.operation, quantity.target
    if not metric:
        return ""
    if not paper.chip(target):
        metrics = HOST_METRICS.get(operation, OTHER_HOST_METRICS)
    elif operation in CHIP_METRICS:
        metrics = CHIP_METRICS[operation]
    elif operation not in (*OPERATIONS, VERIFY_MANY):
        metrics = IMAGE_COSTS  # a step of the scheme's own verifier
    else:
        return f"{target} does not measure '{operation}'; {suggestion(operation, CHIP_METRICS)}"
    if metric in metrics:
        return ""
    return f"'{operation}' on {target} has no metric '{metric}'; it has {', '.join(metrics)}"
