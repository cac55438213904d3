"""Where a formula's figures come from: one of our runs, or the published cells."""

from collections import defaultdict
from dataclasses import replace

from sigbench.derive.results import Results
from sigbench.measure.records import COUNTS, PEAKS
from sigbench.papers.description.paper import Paper, is_time, is_timing, loading_of
from sigbench.papers.description.quantities import LOADING, label_of
from sigbench.papers.description.schema import SECURITY_BITS, Quantity, Row
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import CLOCK, STORED_UNITS, UNITS
from sigbench.papers.description.workloads import UPDATE_KEY, WAYS, operations
from sigbench.papers.note import NeededNote, Note, NoteKind, as_note
from sigbench.papers.values.chips import at_chip_clock, meterings, priced_targets, with_model_error
from sigbench.papers.values.device import DeviceCell, as_published, device_cell
from sigbench.papers.values.finder import Finder, Found
from sigbench.papers.values.formulas import Bindings, Source
from sigbench.papers.values.intervals import Interval
from sigbench.papers.values.labels import labelled
from sigbench.papers.values.measurement_notes import TOO_SLOW, not_ok, notes_on
from sigbench.papers.values.value import (
    LOST,
    NOT_APPLICABLE,
    NOT_COMPARABLE,
    NOT_MEASURED,
    NOT_OFFERED,
    NOT_PUBLISHED,
    NOT_STATED,
    Missing,
    Nature,
    Value,
)
from sigbench.platforms import Platform
from sigbench.store.records import Fact, SummaryRow
from sigbench.targets import HOST

NOT_RECORDED = "This is not recorded for the implementation."
OTHER_CURRENT = "Its figures come from chips that draw different currents."
NOT_COUNTED = "Operations inside a third party's library cannot be counted."
NO_LOADING = Missing(NOT_APPLICABLE, "It uses its key as it is stored.")
NO_AGGREGATES = Missing(NOT_OFFERED, NeededNote.short("It has no aggregates.", NoteKind.REASON))
LACKING = {
    "aggregate": NO_AGGREGATES,
    "verify-aggregate": NO_AGGREGATES,
    "verify-batch": Missing(
        NOT_OFFERED, NeededNote.short("It has no batch verification.", NoteKind.REASON)
    ),
    UPDATE_KEY: Missing(NOT_APPLICABLE, "It has no key update apart from signing."),
}
WITH_UPDATE = Note(
    "Includes the update of the key that follows each signature.",
    NoteKind.UPDATE,
    "With the key's update.",
)
WITHOUT_UPDATE = NeededNote(
    "Leaves out the update of the key that must follow each signature.",
    NoteKind.UPDATE,
    "Without the key's update.",
)
NO_UPDATE = Missing(NOT_MEASURED, "The update of its key, which signing needs, was not measured.")


class Printed(Source):
    """The published figures, and what follows from them under the paper's own energy model."""

    def __init__(self, paper: Paper) -> None:
        super().__init__(as_published(paper))

    def constant(self, name: str, formula: str, row: str | None) -> Value | Missing:
        paper = self.paper
        chips = priced_targets(paper, paper.formula_leaves(formula, row), row).values()
        number, *others = {_printed_constant(paper, name, chip) for chip in chips}
        return Missing(NOT_COMPARABLE, OTHER_CURRENT) if others else Value.point(number)

    def value(self, reference: Reference, let: Bindings | None = None) -> Value | Missing:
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
        self.results, self.paper = results, paper
        self._targets: dict[str, dict[str, None]] = defaultdict(dict)  # by spec
        for row, quantity in paper.all_leaves():
            if quantity.metric and not quantity.machine:
                self._targets[row.scheme][quantity.target] = None
        super().__init__(labelled(paper, lambda row: str(self._facts(row).get("title", ""))))
        self.finder = Finder(self.paper, results)
        self._host_metric = results.host_metric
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

    def cell_symbol(self, cell: Reference) -> str:
        """A cited figure keeps the counter of its source, which need not be ours."""
        unit = self.paper.column(cell).unit
        if unit != CLOCK or not self.paper.rows[cell.row or ""].cited:
            return self.symbol(unit)
        units = {one.unit for one in self.paper.published.values() if one.row == cell.row}
        return "ticks" if "ticks" in units else "cycles"

    def value(self, reference: Reference, let: Bindings | None = None) -> Value | Missing:
        if let:
            return self._value(reference, let)
        if reference not in self._known:
            self._known[reference] = self._value(reference, {})
        return self._known[reference]

    def _value(self, reference: Reference, let: Bindings) -> Value | Missing:
        quantity = self.paper.definition(reference)
        assert quantity and reference.row
        if self.paper.omits(reference):
            return Missing(NOT_APPLICABLE)
        row = self.paper.rows[reference.row]
        figure = self.paper.published.get(reference)
        if row.cited and figure and figure.digits:
            number, nature = figure.number, self._nature(reference)
            notes = tuple(as_note(one, NoteKind.SOURCE) for one in figure.notes)
            chips = self.paper.chips_of([reference]) if nature == Nature.CHIP else frozenset()
            cited = Value(number, number, number, nature, frozenset({"cited"}), notes)
            return replace(cited, timed_on=chips)
        if quantity.formula:
            return self.computed(quantity, reference.row, let)
        if not quantity.metric:
            return self._numeric(row, quantity)
        if row.cited:
            return Missing(LOST if figure else NOT_PUBLISHED)
        return self._whole(row, quantity)

    def _whole(self, row: Row, quantity: Quantity) -> Value | Missing:
        """A measurement, with the steps that it is to cover."""
        total = self._with_update(row, quantity)
        found = self.finder.find(row, quantity)
        if isinstance(total, Missing) or found is None:
            return total
        _, signatures, keys = found.summary.workload
        for step in self.finder.steps_before(row, quantity):
            formula = "a + b" if keys == 1 else f"a + b * {keys}"
            total = self._joined(formula, total, self._measured(row, step))
        return self._joined(f"a / {signatures}", total) if quantity.per_signature else total

    def _with_update(self, row: Row, quantity: Quantity) -> Value | Missing:
        signing, update = self._measured(row, quantity), self.finder.update(row, quantity)
        if update is None or isinstance(signing, Missing):
            return signing
        if not quantity.with_update:
            return replace(signing, notes=(WITHOUT_UPDATE, *signing.notes))
        if not self.finder.find(row, update):
            # An update that uses no counted primitive has no counts.
            is_free = quantity.metric in COUNTS and self.finder.rows(row, update)
            return signing if is_free else NO_UPDATE
        formula = "max(a, b)" if quantity.metric in PEAKS else "a + b"
        total = self._joined(formula, signing, self._measured(row, update))
        if isinstance(total, Missing):
            return total
        own = (
            note if note in signing.notes else as_note(note).about("Key update")
            for note in total.notes
        )
        # The slowest signature need not come with the slowest update.
        varies = (self.finder.find(row, one) for one in (quantity, update))
        is_loose = is_timing(quantity) and all(
            one and one.summary.min != one.summary.max for one in varies
        )
        return replace(
            total,
            notes=(WITH_UPDATE, *own),
            at_least=total.at_least or (is_loose and quantity.statistic == "min"),
            at_most=total.at_most or (is_loose and quantity.statistic == "max"),
        )

    def _joined(self, formula: str, *parts: Value | Missing) -> Value | Missing:
        """Takes them as a and b. A sum of counts is as much a count as they are."""
        values = {}
        for name, part in zip("ab", parts, strict=False):
            if isinstance(part, Missing):
                return part
            values[Reference(None, name)] = part
        result = self._apply(formula, values)
        bases = frozenset[str]().union(*(one.bases for one in values.values()))
        return replace(result, bases=bases) if isinstance(result, Value) else result

    def formula(
        self, formula: str, row: str | None = None, let: Bindings | None = None
    ) -> Value | Missing:
        device = device_cell(self, self.finder, formula, row, let or {})
        if isinstance(device, DeviceCell):
            return device.value()
        return device or super().formula(formula, row, let)

    def _nature_of(self, quantity: Quantity) -> Nature:
        if not is_time(quantity):
            return Nature.EXACT
        return Nature.CHIP if self.paper.chip(quantity.target) else Nature.HOST

    def _nature(self, reference: Reference) -> Nature:
        natures = (self._nature_of(quantity) for _, quantity in self.paper.leaves(reference))
        return max(natures, default=Nature.EXACT)

    def constant(self, name: str, formula: str, row: str | None) -> Value | Missing:
        """The chip's current is that of the chip or board which the formula's figures are of."""
        paper = self.paper
        used = meterings(paper, self.results.manifest, paper.formula_leaves(formula, row), row)
        number, *others = {paper.constants(one.model, one.chip)[name] for one in used}
        if others:
            return Missing(NOT_COMPARABLE, OTHER_CURRENT)
        changed = number != _printed_constant(paper, name, used[0].chip)
        value = replace(Value.point(number), other_energy_model=changed)
        if name not in paper.energy.chip_constants():
            return value
        metered = (one for one in used if one.power and one.model.constants()[name] == number)
        return replace(
            value,
            notes=tuple(as_note(one.statement, NoteKind.ENERGY) for one in metered),
            priced_for=frozenset(one.chip.name for one in used),
        )

    def _operand(self, value: Value) -> float | Interval:
        if value.nature != Nature.HOST:
            return value.number
        results = value.batch.results if value.batch else self.results
        return Interval(results, value.number, value.low, value.high, value.timings)

    def fact(self, row: Row, quantity: Quantity) -> Fact | Missing:
        """A fact, a parameter or the capacity: the row's own, or else that of its scheme."""
        facts = self.facts(row, quantity.target)
        if quantity.fact in facts:
            return facts[quantity.fact]
        if row.cited or quantity.fact == SECURITY_BITS:
            return Missing(NOT_STATED)
        return Missing(NOT_APPLICABLE) if facts else self._absent(row, quantity)

    def facts(self, row: Row, target: str = HOST.name) -> dict[str, Fact]:
        return self._facts(row, target) | row.facts

    def _facts(self, row: Row, target: str = HOST.name) -> dict[str, Fact]:
        """Those of the implementation that was measured, where the paper measures only one."""
        if row.cited:
            return {}
        used = self._targets[row.scheme]
        first = [target] if target != HOST.name or target in used else []
        facts = (
            self.results.facts(row.scheme, one)
            for one in (*first, *used, target, self.paper.usual_chip.simulator_name)
        )
        return next(filter(None, facts), {})

    def _numeric(self, row: Row, quantity: Quantity) -> Value | Missing:
        fact = self.fact(row, quantity)
        if isinstance(fact, str):
            return Missing("undefined", f"“{fact}” is not a number.")
        return fact if isinstance(fact, Missing) else Value.point(fact)

    def loading(self, row: Row, quantity: Quantity) -> tuple[Value, float] | None:
        """The one-time work that a timing leaves out, if any, and how many calls it is worth."""
        leaves_it_out = quantity.operation in LOADING and not quantity.with_loading
        if row.cited or not (is_timing(quantity) and leaves_it_out):
            return None
        load, call = self._measured(row, loading_of(quantity)), self._measured(row, quantity)
        found = self.finder.find(row, quantity)
        if (
            found
            and isinstance(load, Value)
            and isinstance(call, Value)
            and min(load.number, call.number) > 0
        ):
            return load, found.summary.keys * load.number / call.number
        return None

    def _absent(self, row: Row, quantity: Quantity) -> Missing:
        results, target = self.finder.results(quantity), self.paper.target(quantity.target)
        if results is None:
            return Missing(NOT_MEASURED, f"No such machine ({quantity.place.name}) was used.")
        if self.paper.needs_full(row, quantity) and not results.manifest.settings.full:
            return TOO_SLOW
        if target.chip and quantity.operation == LOADING["verify"]:
            call = self.finder.find(row, quantity.model_copy(update={"operation": "verify"}))
            if call:
                return NO_LOADING if call.summary.status == "ok" else not_ok(call.summary)
        rows, operation = self.finder.rows(row, quantity), self.finder.operation(row, quantity)
        if not rows and self.finder.offers(row, quantity, operation) is False:
            return LACKING[operation]
        builds = (build for one in rows for build in Found(results, one, self.results).builds)
        if quantity.metric in COUNTS and any(build.libraries for build in builds):
            return Missing(NOT_MEASURED, NOT_COUNTED)
        if quantity.metric not in COUNTS and any(one.metric not in COUNTS for one in rows):
            return Missing(NOT_MEASURED, NOT_RECORDED)
        return self._unimplemented(row, quantity, results.lacks(row.scheme, quantity.target))

    def _unimplemented(self, row: Row, quantity: Quantity, lacking: str = "") -> Missing:
        """The row's own reason also holds where a chip has only some of the operations."""
        target = self.paper.target(quantity.target)
        own = next(filter(None, map(row.unimplemented.get, target.names)), "")
        if not (own or lacking):
            return Missing(NOT_MEASURED)
        usual = f"No implementation for the {label_of(target.chip) if target.chip else 'host'}."
        return Missing(NOT_MEASURED, NeededNote(own or usual, NoteKind.REASON, usual))

    def _measured(self, row: Row, quantity: Quantity) -> Value | Missing:
        found = self.finder.find(row, quantity)
        if found is None:
            return self._absent(row, quantity)
        summary = found.summary
        platforms = self.paper.target(quantity.target).names if row.unimplemented else ()
        if summary.status == "unavailable" and row.unimplemented.keys() & set(platforms):
            return self._unimplemented(row, quantity)
        if summary.status != "ok":
            return not_ok(summary)
        nature, statistic = self._nature_of(quantity), self.statistic(quantity)
        scale = stored_scale(summary, quantity)
        number = getattr(summary, statistic) * scale
        below, above = _errors(found, statistic, nature)
        at_least, at_most = summary.bounds
        value = Value(
            number,
            number - below * scale,
            number + above * scale,
            nature,
            frozenset({str(summary.basis)}),
            (*self._other_way(row, quantity, summary), *notes_on(found, statistic, nature)),
            at_least=at_least,
            at_most=at_most,
        )
        if nature == Nature.HOST:
            return replace(
                value,
                batch=found.batch,
                timings=(summary,) if statistic == "median" else (),
                has_interval=summary.ci_low is not None
                and summary.basis != "derived"
                and statistic in ("median", "mean"),
            )
        # A chip's times and cycles are the same samples, as are a signature's length and overhead.
        samples = (summary.job, summary.label, summary.workload, summary.operation, nature)
        value = replace(value, errors={samples: 1} if below or above else {})
        return with_model_error(found, quantity, at_chip_clock(self.paper, found, quantity, value))

    def _other_way(self, row: Row, quantity: Quantity, summary: SummaryRow) -> tuple[Note, ...]:
        """Says why a scheme was not verified in the way that it prefers."""
        own = (one for one in operations(row, quantity) if self.finder.offers(row, quantity, one))
        if (first := next(own, summary.operation)) == summary.operation:
            return ()
        way = WAYS[summary.operation].capitalize()
        text = f"{way} under several keys, as its {WAYS[first]} takes only one."
        return (NeededNote.short(text, NoteKind.MANY),)


def _printed_constant(paper: Paper, name: str, chip: Platform) -> float:
    return paper.constants(paper.description.energy.on(chip), chip)[name]


def _errors(found: Found, statistic: str, nature: Nature) -> tuple[float, float]:
    """How far the true figure may be below and above the stored one, in the store's unit."""
    summary = found.summary
    if nature != Nature.HOST and (summary.min == summary.max or statistic in ("min", "max")):
        return 0, 0
    estimate = found.results.mean(summary) if statistic == "mean" else found.results.median(summary)
    below, above = estimate.value - estimate.low, estimate.high - estimate.value
    if statistic in ("min", "max"):
        # An extreme has no interval. It may be anywhere between the median and itself.
        away = abs(getattr(summary, statistic) - estimate.value)
        return (below, above + away) if statistic == "min" else (below + away, above)
    return below, above


def stored_scale(summary: SummaryRow, quantity: Quantity) -> float:
    """From the store's unit to that of formulas. The host's clock stays in its own."""
    if quantity.metric == CLOCK:
        return 1
    return UNITS[STORED_UNITS.get(summary.unit or "", "")].scale
