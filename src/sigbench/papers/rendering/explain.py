"""Traces a cell to its formula, samples, sources, flags and machine."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from sigbench.derive.bootstrap import Estimate
from sigbench.errors import InputError, suggestion
from sigbench.measure.records import NEEDS_FULL, PEAKS
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.schema import Quantity, Row
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.units import UNITS, readable_unit
from sigbench.papers.grid import decimals_for, plain, rounded
from sigbench.papers.rendering.tables import described
from sigbench.papers.rendering.verdict_tables import (
    claim_notes,
    comparison_text,
    ours_text,
    stated_text,
)
from sigbench.papers.values.device import DeviceCell, device_cell
from sigbench.papers.values.digits import scaled, sign
from sigbench.papers.values.finder import Found
from sigbench.papers.values.formulas import Bindings
from sigbench.papers.values.origins import job_lines, source_lines, toolchain_lines
from sigbench.papers.values.sources import Ours
from sigbench.papers.values.value import Missing, Value
from sigbench.papers.verdicts.claims import ClaimVerdict
from sigbench.papers.verdicts.judgement import judge
from sigbench.store.records import BuildRecord, SummaryRow
from sigbench.store.runs import SAMPLES

CLAIM = "claim"
# Without `whole`, a longer list of samples or sources is cut here.
SHOWN = 8


@dataclass(frozen=True)
class Trace:
    text: str
    parts: list["Trace"] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        yield from self.text.splitlines()
        for part in self.parts:
            yield textwrap.indent("\n".join(part.lines()), "  ")


def cell_names(paper: Paper) -> dict[str, list[str]]:
    """By exhibit, and then the claims."""
    names = {exhibit.name: list(map(str, exhibit.cells)) for exhibit in paper.exhibits}
    claims = [f"{CLAIM}.{claim.name}" for claim in paper.description.claims]
    return names | ({"claims": claims} if claims else {})


class Explainer:
    def __init__(self, ours: Ours, whole: bool = False) -> None:
        self._ours = ours
        self._paper = ours.paper
        self._whole = whole
        self.judgement = judge(ours)
        self._claims = {f"{CLAIM}.{one.claim.name}": one for one in self.judgement.claims}
        self._traced: set[tuple[Reference, str]] = set()

    def cells(self) -> Iterator[Trace]:
        for exhibit, names in cell_names(self._paper).items():
            yield Trace(exhibit, [Trace(self._headline(name)) for name in names])

    def trace(self, name: str) -> Trace:
        known = [one for names in cell_names(self._paper).values() for one in names]
        if name not in known:
            hint = suggestion(name, known)
            if hint.startswith("known"):
                hint = f"`sigbench explain {self._paper.name}` lists them"
            raise InputError(f"{self._paper.name} has no cell '{name}'; {hint}")
        self._traced.clear()
        if name in self._claims:
            return Trace(self._headline(name), list(self._claim(self._claims[name])))
        cell = _reference(name)
        return Trace(self._headline(name), [*self._verdict(cell), *self._origin(cell, {})])

    def _headline(self, name: str) -> str:
        if verdict := self._claims.get(name):
            if verdict.claim.is_yes_or_no:
                return f"{name} = {ours_text(verdict)}"
            unit = verdict.claim.unit
            return f"{name} = {_figure(verdict.ours, unit, self._ours.symbol(unit))}"
        cell = _reference(name)
        quantity = self._paper.column(cell)
        if not quantity.is_figure:
            return f"{name} = {plain(described(self._ours, cell))}"
        value, symbol = self._ours.value(cell), self._ours.cell_symbol(cell)
        return f"{name} = {_figure(value, quantity.unit, symbol, quantity.decimals)}"

    def _claim(self, verdict: ClaimVerdict) -> Iterator[Trace]:
        claim = verdict.claim
        yield Trace(f"text: {claim.full_text}")
        yield Trace(f"stated: {stated_text(claim)}")
        yield Trace(f"verdict: {verdict.summary}. {verdict.reason}".strip())
        yield from (Trace(f"note: {note}") for note in claim_notes(verdict))
        yield from (Trace(f"erratum: {one.title}") for one in verdict.errata)
        yield from _remarks(verdict.ours, claim.unit)
        if claim.formula:
            yield self._formula(claim.formula, None, {})

    def _verdict(self, cell: Reference) -> Iterator[Trace]:
        yield from _remarks(self._ours.value(cell), self._paper.column(cell).unit)
        for _, verdicts in self.judgement.cells:
            for one in verdicts:
                if one.published and Reference(one.row, one.quantity) == cell:
                    yield Trace(f"published: {one.published.description}")
                    yield Trace(f"verdict: {one.verdict}. {one.reason}".strip())
                    if comparison := comparison_text(one):
                        yield Trace(f"against the published figure: {comparison}")
                    yield from (Trace(f"erratum: {erratum.title}") for erratum in one.errata)

    def _origin(self, cell: Reference, let: Bindings) -> Iterator[Trace]:
        quantity, row = self._paper.definition(cell), self._paper.rows[cell.row or ""]
        assert quantity is not None
        figure = self._paper.published.get(cell)
        if self._paper.omits(cell):
            yield Trace("the row omits it")
        elif row.cited and figure and figure.digits:
            yield Trace(f"cited from {row.cited}: {figure.description}")
        elif quantity.formula:
            bound = {**let, **quantity.let}
            yield self._formula(quantity.formula, cell.row, bound)
            if quantity.over:
                yield Trace("divided by:", [self._formula(quantity.formula, quantity.over, bound)])
        elif quantity.typeset:
            yield Trace(f"the term '{quantity.typeset}' of the row, in paper.toml")
        elif quantity.fact in row.facts:
            yield Trace(f"'{quantity.fact}' in the facts of the row, in paper.toml")
        elif quantity.fact and not row.cited:
            yield Trace(f"'{quantity.fact}' in the manifest of {row.scheme}")
        elif found := self._ours.finder.find(row, quantity):
            yield from self._measurement(found, quantity)
            yield from self._additions(row, quantity, found.summary)
        elif quantity.metric and not row.cited:
            yield Trace(self._why_absent(row, quantity))

    def _additions(self, row: Row, quantity: Quantity, summary: SummaryRow) -> Iterator[Trace]:
        finder = self._ours.finder
        update = finder.update(row, quantity) if quantity.with_update else None
        for step in filter(None, [update, *finder.steps_before(row, quantity)]):
            if found := finder.find(row, step):
                joined = "or, if it takes more," if step.metric in PEAKS else "plus"
                times = f", for each of {summary.keys} keys" if summary.keys > 1 else ""
                parts = list(self._measurement(found, step))
                yield Trace(f"{joined} {step.operation}{times}:", parts)
        if quantity.per_signature:
            yield Trace(f"divided by the number of signatures, {summary.signatures}")

    def _why_absent(self, row: Row, quantity: Quantity) -> str:
        """What a page does not say: how to get the figure."""
        if quantity.machine:
            return f"no stored run from a machine that matches '{quantity.machine}' has it"
        if self._paper.needs_full(row, quantity):
            return f"{NEEDS_FULL}: the row says so, in paper.toml"
        operation = self._ours.finder.operation(row, quantity)
        if self._ours.finder.offers(row, quantity, operation) is False:
            return f"the manifest of {row.scheme} gives it no {operation}"
        missing = self._ours.results.lacks(row.scheme, quantity.target)
        return missing or f"the run {self._ours.results.manifest.name} does not have it"

    def _formula(self, formula: str, row: str | None, let: Bindings) -> Trace:
        inputs = self._ours.inputs(formula, row, let).items()
        parts = [self._input(*one, row, let) for one in inputs]
        device = device_cell(self._ours, self._ours.finder, formula, row, let)
        steps = device.workings() if isinstance(device, DeviceCell) else ()
        return Trace(f"formula: {formula}", [*map(Trace, steps), *parts])

    def _input(
        self, written: Reference, value: Value | Missing, row: str | None, let: Bindings
    ) -> Trace:
        if written.row is None and written.name in let:
            return Trace(f"{written} = {let[written.name]:.12g} (set for this column)")
        cell = Reference(written.row or row, written.name)
        if self._paper.definition(cell) is None:
            number = f"{value.number:.12g}" if isinstance(value, Value) else value.status
            return Trace(f"{cell.name} = {number} (constant)")
        # A term has no unit, so it shows as formulas see it.
        unit, symbol = "", ""
        if cell.name in self._paper.quantities:
            unit, symbol = self._paper.column(cell).unit, self._ours.cell_symbol(cell)
        text = f"{cell} = {_figure(value, unit, symbol)}"
        if (cell, repr(let)) in self._traced:
            return Trace(f"{text}, as above")
        self._traced.add((cell, repr(let)))
        return Trace(text, list(self._origin(cell, let)))

    def _measurement(self, found: Found, quantity: Quantity) -> Iterator[Trace]:
        summary = found.summary
        yield Trace(
            f"subject: {summary.operation} of {summary.spec} on {summary.target}, "
            f"{summary.workload}"
        )
        if summary.status == "ok":
            yield self._samples(found, self._ours.statistic(quantity))
        else:
            yield Trace(f"status: {summary.status}: {summary.reason}")
        yield Trace(
            f"run: {found.results.run.folder}, seed '{found.results.manifest.settings.seed}'"
        )
        yield from map(Trace, job_lines(found.job, found.results.manifest))
        yield from map(self._build, found.builds)

    def _samples(self, found: Found, statistic: str) -> Trace:
        summary, series = found.summary, found.results.series(found.summary)
        labels = {"round": series.rounds, "index": series.indices}
        samples = [
            f"{value:.12g}" + "".join(f", {name} {one[at]}" for name, one in labels.items() if one)
            for at, value in enumerate(series.values)
        ]
        estimates = {"median": found.results.median(summary), "mean": found.results.mean(summary)}
        centres = [f"{name} {_estimate(one, summary)}" for name, one in estimates.items()]
        figures = ", ".join([*centres, f"min {summary.min}", f"max {summary.max}"])
        return Trace(
            f"samples: the {statistic} of {summary.n}, {summary.metric} in {summary.unit}, "
            f"{summary.basis}; in {SAMPLES}",
            [Trace(figures), *self._listed(samples)],
        )

    def _build(self, build: BuildRecord) -> Trace:
        sources = source_lines(build)
        parts = [
            *map(Trace, toolchain_lines(build)),
            Trace(f"sources: {len(sources)}, by the start of their SHA-256", self._listed(sources)),
        ]
        return Trace(f"build: {build.spec}, {build.identity}", parts)

    def _listed(self, items: list[str]) -> list[Trace]:
        if not self._whole and len(items) > SHOWN:
            items = [*items[:SHOWN], f"and {len(items) - SHOWN} more, which --all prints"]
        return list(map(Trace, items))


def _figure(value: Value | Missing, unit: str, symbol: str, decimals: int | None = None) -> str:
    if isinstance(value, Missing):
        return value.status
    if (readable := readable_unit(unit, [value.number])) != unit:
        unit, symbol, decimals = readable, UNITS[readable].symbol, None
    number = f"{sign(value)} {scaled(value, unit, decimals).digits} {symbol}".strip()
    return f"{number} ({value.basis})"


def _estimate(estimate: Estimate, summary: SummaryRow) -> str:
    if estimate.low == estimate.high:
        return f"{estimate.value:.12g}"
    number = scaled(Value(estimate.value, estimate.low, estimate.high), "").digits
    if summary.ci_low is None:
        return number
    return f"{number} (95%: {_interval(estimate.low, estimate.high)})"


def _interval(low: float, high: float, scale: float = 1) -> str:
    """To two digits of its width."""
    decimals = decimals_for((high - low) / scale, 2)
    return " to ".join(rounded(end / scale, decimals).digits for end in (low, high))


def _reference(name: str) -> Reference:
    row, _, quantity = name.rpartition(".")
    return Reference(row, quantity)


def _remarks(value: Value | Missing, unit: str) -> Iterator[Trace]:
    if isinstance(value, Missing):
        yield from [Trace(f"reason: {value.reason}")] if value.reason else []
        return
    if not value.has_interval:
        yield Trace("interval: none")
    elif value.low != value.high:
        yield Trace(f"interval: {_interval(value.low, value.high, UNITS[unit].scale)}")
    if value.model_errors:
        yield Trace(f"with the model's error: {_interval(*value.span, UNITS[unit].scale)}")
    yield from (Trace(f"note: {note}") for note in value.notes)
