"""Evaluates a paper's quantities and formulas, on our results or on the published figures."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from types import SimpleNamespace

from sigbench.derive.results import Results
from sigbench.errors import InputError
from sigbench.formula import evaluate
from sigbench.measure.records import COUNTS
from sigbench.papers.boards import Metering
from sigbench.papers.finding import Finder
from sigbench.papers.intervals import Interval
from sigbench.papers.paper import LOADING, Paper, is_time, is_timing, message_bytes
from sigbench.papers.remarks import footnote, not_ok, notes_on
from sigbench.papers.schema import Quantity, Row
from sigbench.papers.syntax import Reference, references
from sigbench.papers.units import CLOCK, STORED_UNITS, UNITS
from sigbench.papers.values import (
    NOT_APPLICABLE,
    NOT_COMPARABLE,
    NOT_MEASURED,
    NOT_PUBLISHED,
    Missing,
    Nature,
    Value,
)
from sigbench.store.records import Row as Summary

PEAKS = ("stack", "ram")
NOT_RECORDED = "The run does not record this for the implementation."
NOT_COUNTED = "Only calls of sigbench's own primitives can be counted, and not a library's."
OTHER_BATCH = "Host times of different batches are never combined."
Bindings = Mapping[str, float]


class Source(ABC):
    def __init__(self, paper: Paper, constants: Bindings) -> None:
        self.paper = paper
        self.constants = constants

    @abstractmethod
    def value(self, reference: Reference, let: Bindings | None = None) -> Value | Missing: ...

    def _operand(self, value: Value) -> float | Interval:
        return value.number

    def _constant(self, name: str) -> Value:
        return Value.point(self.constants[name])

    def inputs(
        self, formula: str, row: str | None, let: Bindings
    ) -> dict[Reference, Value | Missing]:
        return {
            reference: Value.point(let[reference.name])
            if reference.row is None and reference.name in let
            else self.value(Reference(reference.row or row, reference.name), let)
            for reference in references(formula)
        }

    def formula(
        self, formula: str, row: str | None = None, let: Bindings | None = None
    ) -> Value | Missing:
        values: dict[Reference, Value] = {}
        for reference, value in self.inputs(formula, row, let or {}).items():
            if isinstance(value, Missing):
                return self._attributed(value, reference)
            is_foreign = row is not None and reference.row not in (None, row)
            values[reference] = self._with_named_notes(value, reference) if is_foreign else value
        return self._apply(formula, values)

    def computed(self, quantity: Quantity, row: str | None, let: Bindings) -> Value | Missing:
        bound = {**let, **quantity.let}
        own = self.formula(quantity.formula, row, bound)
        if not quantity.over:
            return own
        below = self.formula(quantity.formula, quantity.over, bound)
        if isinstance(below, Missing):
            return self._quotient(own, self._attributed(below, Reference(quantity.over, "")))
        # The divisor's notes are its own row's, and would otherwise mark every cell.
        return self._quotient(own, replace(below, notes=()))

    def ratio(self, numerator: Reference, denominator: Reference) -> Value | Missing:
        return self._quotient(self.value(numerator), self.value(denominator))

    def _quotient(self, above: Value | Missing, below: Value | Missing) -> Value | Missing:
        if isinstance(above, Missing):
            return above
        if isinstance(below, Missing):
            return below
        return self._apply("a / b", {Reference(None, "a"): above, Reference(None, "b"): below})

    def _apply(self, formula: str, values: Mapping[Reference, Value]) -> Value | Missing:
        timed = {"cited" in one.bases for one in values.values() if one.nature == Nature.HOST}
        if len(timed) > 1:
            return Missing(NOT_COMPARABLE, "A cited host time is from another machine.")
        if len({one.batch for one in values.values() if one.batch}) > 1:
            return Missing(NOT_COMPARABLE, OTHER_BATCH)
        try:
            return _derived(evaluate(formula, self._names(values)), list(values.values()))
        except InputError as error:
            if isinstance(error.__cause__, ZeroDivisionError):
                return Missing("undefined", "The formula divides by zero.")
            raise InputError(f"{self.paper.folder / 'paper.toml'}: {error}") from error

    def _attributed(self, missing: Missing, reference: Reference) -> Missing:
        """Says which other row a figure waits for."""
        if reference.row is None or not missing.reason:
            return missing
        title = self.paper.rows[reference.row].full_title
        return Missing(missing.status, f"{title}: {missing.reason}")

    def _with_named_notes(self, value: Value, reference: Reference) -> Value:
        """So that a note on another row's figure is not read as one on this row's."""
        title = self.paper.rows[reference.row or ""].full_title
        return replace(value, notes=tuple(f"{title}: {note}" for note in value.notes))

    def _names(self, values: Mapping[Reference, Value]) -> dict[str, object]:
        rows: dict[str, dict[str, object]] = {}
        names: dict[str, object] = {}
        for reference, value in values.items():
            scope = rows.setdefault(reference.row, {}) if reference.row else names
            scope[reference.name] = self._operand(value)
        return names | {row: SimpleNamespace(**scope) for row, scope in rows.items()}


def _derived(result: Interval | float, inputs: list[Value]) -> Value:
    if isinstance(result, Interval):
        value = Value(result.number, result.low, result.high, timings=result.timings)
    elif isinstance(result, int | float) and abs(result) < 1e300:
        value = Value.point(result)
    else:
        raise InputError("a formula gives no real number below 10^300")
    return replace(
        value,
        nature=max((one.nature for one in inputs), default=Nature.EXACT),
        bases=frozenset({"derived"}).union(*(one.bases for one in inputs)),
        notes=tuple(dict.fromkeys(note for one in inputs for note in one.notes)),
        batch=next((one.batch for one in inputs if one.batch), None),
        other_energy_model=any(one.other_energy_model for one in inputs),
    )


class Printed(Source):
    """The published figures, and what follows from them under the paper's own energy model."""

    def __init__(self, paper: Paper) -> None:
        super().__init__(paper, paper.constants(paper.description.energy))

    def value(self, reference: Reference, let: Bindings | None = None) -> Value | Missing:
        quantity = self.paper.definition(reference)
        if quantity is None:
            return self._constant(reference.name)
        figure = self.paper.published.get(reference)
        if figure and figure.digits:
            return Value.point(figure.number)
        return self.recomputed(reference, let)

    def recomputed(self, reference: Reference, let: Bindings | None = None) -> Value | Missing:
        """What the cell should be, going by the paper's other cells."""
        quantity = self.paper.definition(reference)
        if quantity is None or not quantity.formula:
            return Missing(NOT_PUBLISHED)
        return self.computed(quantity, reference.row, let or {})


class Ours(Source):
    """The figures of one run."""

    def __init__(self, paper: Paper, results: Results) -> None:
        self.metering = Metering(paper, results.manifest)
        super().__init__(paper, paper.constants(self.metering.model))
        self.results = results
        self.finder = Finder(paper, results)
        self._host_metric = results.host_metric
        self._printed_constants = paper.constants(paper.description.energy)
        self._known: dict[Reference, Value | Missing] = {}

    def noise_floor(self, value: Value) -> float:
        """That of the figure's batch: infinite if it has none, and 0 for all but host times."""
        if value.nature != Nature.HOST:
            return 0
        return value.batch.noise_floor if value.batch else self.results.noise_floor

    def statistic(self, quantity: Quantity) -> str:
        usual = "max" if quantity.metric in PEAKS else "mean"
        is_noisy = self._nature_of(quantity) == Nature.HOST
        return quantity.statistic or ("median" if is_noisy else usual)

    def symbol(self, unit: str) -> str:
        if unit == CLOCK:
            return "ns" if self._host_metric == "time" else self._host_metric
        return UNITS[unit].symbol

    def value(self, reference: Reference, let: Bindings | None = None) -> Value | Missing:
        if let:
            return self._value(reference, let)
        if reference not in self._known:
            self._known[reference] = self._value(reference, {})
        return self._known[reference]

    def _value(self, reference: Reference, let: Bindings) -> Value | Missing:
        quantity = self.paper.definition(reference)
        if quantity is None or reference.row is None:
            return self._constant(reference.name)
        if self.paper.omits(reference):
            return Missing(NOT_APPLICABLE)
        row = self.paper.rows[reference.row]
        figure = self.paper.published.get(reference)
        if row.cited and figure and figure.digits:
            number, nature = figure.number, self._nature(reference)
            return Value(number, number, number, nature, frozenset({"cited"}), figure.notes)
        if quantity.formula:
            return self.computed(quantity, reference.row, let)
        if row.cited:
            return Missing(NOT_PUBLISHED)
        return self._measured(row, quantity) if quantity.metric else self._numeric(row, quantity)

    def _nature_of(self, quantity: Quantity) -> Nature:
        if not is_time(quantity):
            return Nature.EXACT
        return Nature.HOST if self.paper.platform(quantity.target) == "host" else Nature.CHIP

    def _nature(self, reference: Reference) -> Nature:
        natures = (self._nature_of(quantity) for _, quantity in self.paper.leaves(reference))
        return max(natures, default=Nature.EXACT)

    def _constant(self, name: str) -> Value:
        changed = self.constants[name] != self._printed_constants[name]
        notes = self.metering.notes(name)
        return replace(super()._constant(name), other_energy_model=changed, notes=notes)

    def _operand(self, value: Value) -> float | Interval:
        if value.nature != Nature.HOST:
            return value.number
        results = value.batch.results if value.batch else self.results
        return Interval(results, value.number, value.low, value.high, value.timings)

    def fact(self, row: Row, quantity: Quantity) -> str | float | Missing:
        """A fact, a parameter or the capacity, from the scheme's manifest."""
        if row.cited:
            return Missing(NOT_PUBLISHED)
        facts = self.results.facts(row.scheme, quantity.target)
        if not facts:
            return self._absent(row, quantity)
        return facts.get(quantity.fact, Missing(NOT_APPLICABLE))

    def _numeric(self, row: Row, quantity: Quantity) -> Value | Missing:
        fact = self.fact(row, quantity)
        if isinstance(fact, str):
            return Missing("undefined", f"The fact '{quantity.fact}' is not a number.")
        return fact if isinstance(fact, Missing) else Value.point(fact)

    def loading(self, row: Row, quantity: Quantity) -> Value | None:
        """The one-time work that a timing leaves out, if the scheme has any."""
        if row.cited or not is_timing(quantity) or quantity.operation not in LOADING:
            return None
        load = quantity.model_copy(update={"operation": LOADING[quantity.operation]})
        value = self._measured(row, load)
        return value if isinstance(value, Value) and value.number > 0 else None

    def is_minor(self, load: Value, row: Row, quantity: Quantity) -> bool:
        """Whether one-time work is under a quarter of the timing that leaves it out."""
        timing = self._measured(row, quantity)
        return isinstance(timing, Value) and load.number < timing.number / 4

    def _absent(self, row: Row, quantity: Quantity) -> Missing:
        results, place = self.finder.results(quantity), self.finder.place_title(quantity)
        if results is None:
            return Missing(NOT_MEASURED, f"The store has no run from such a machine ({place}).")
        length = message_bytes(row, quantity)
        if results.rows(row.scheme, quantity.target, quantity.operation, length, row.flags):
            return Missing(NOT_MEASURED, NOT_COUNTED if quantity.metric in COUNTS else NOT_RECORDED)
        if missing := results.lacks(row.scheme, quantity.target):
            reason = row.unimplemented.get(self.paper.platform(quantity.target))
            return Missing(NOT_MEASURED, reason or footnote(missing))
        where = f"The batch from that machine ({place})" if quantity.machine else "This run"
        return Missing(NOT_MEASURED, f"{where} does not have it.")

    def _measured(self, row: Row, quantity: Quantity) -> Value | Missing:
        found = self.finder.find(row, quantity)
        if found is None:
            return self._absent(row, quantity)
        summary = found.summary
        if summary.status != "ok":
            return not_ok(summary)
        nature, statistic = self._nature_of(quantity), self.statistic(quantity)
        scale = stored_scale(summary, quantity)
        number = getattr(summary, statistic) * scale
        value = Value(
            number,
            number,
            number,
            nature,
            frozenset({str(summary.basis)}),
            notes_on(found, statistic, nature),
        )
        if nature != Nature.HOST:
            return value
        value = replace(value, batch=found.batch)
        if statistic == "median":
            low, high = summary.ci_low or 0, summary.ci_high or 0
            return replace(value, low=low * scale, high=high * scale, timings=(summary,))
        # Only medians have a bootstrap, so the samples' whole range stands in.
        return replace(value, low=(summary.min or 0) * scale, high=(summary.max or 0) * scale)


def stored_scale(summary: Summary, quantity: Quantity) -> float:
    """From the store's unit to that of formulas. The host's clock stays in its own."""
    if quantity.metric == CLOCK:
        return 1
    return UNITS[STORED_UNITS.get(summary.unit or "", "")].scale
