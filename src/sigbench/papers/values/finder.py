"""Finds the stored row behind a measured quantity, in the paper's run or on another machine."""

from dataclasses import dataclass

from sigbench.derive.results import HostBatch, Results
from sigbench.measure.records import UPDATED_APART, Workload
from sigbench.operations import OPERATIONS
from sigbench.papers.description.paper import Paper, loading_of, update_of
from sigbench.papers.description.schema import Location, Quantity, Row
from sigbench.papers.description.units import CLOCK
from sigbench.papers.description.workloads import OFFERED_IF, is_on_many, operations, workload
from sigbench.store.records import BuildRecord, ChipRecord, Job, SummaryRow, serving_target


@dataclass(frozen=True)
class Found:
    results: Results
    summary: SummaryRow
    home: Results  # the paper's own run

    @property
    def edited_since(self) -> bool:
        """Whether it is from another run, which had other sources of the scheme."""
        if self.results.manifest.name == self.home.manifest.name:
            return False
        theirs = {name: value for build in self.builds for name, value in build.sources.items()}
        return any(
            name.startswith("schemes/") and theirs.get(name, value) != value
            for build in self.home.manifest.builds
            for name, value in build.sources.items()
        )

    @property
    def job(self) -> Job:
        return next(job for job in self.results.manifest.jobs if job.identity == self.summary.job)

    @property
    def batch(self) -> HostBatch:
        return HostBatch(self.results.manifest.name, self.summary.job, self.results)

    @property
    def chip(self) -> ChipRecord | None:
        return self.results.manifest.chips.get(self.summary.target)

    @property
    def model_error(self) -> float:
        """As a share of the figure."""
        return self.chip.error if self.chip and self.summary.basis == "modelled" else 0

    @property
    def writes_memory(self) -> bool:
        return self.beside("writes") is not None

    def beside(self, metric: str) -> SummaryRow | None:
        """Another metric of the calls that gave this figure."""
        return self.results.beside(self.summary, metric)

    @property
    def builds(self) -> list[BuildRecord]:
        return self.job.builds_of(self.summary)


class Finder:
    def __init__(self, paper: Paper, results: Results) -> None:
        self._paper = paper
        self._results = results
        self._host_metric = results.host_metric
        self._elsewhere = {pattern: self._fullest(paper, pattern) for pattern in paper.machines}

    def _fullest(self, paper: Paper, pattern: str) -> Results | None:
        """One batch serves all cells of a machine: the newest of those that fill the most.

        A failure fills its cell, so that an older figure does not hide it.
        """
        wanted = [(row, one) for row, one in paper.all_leaves() if one.machine == pattern]

        def filled(batch: Results) -> int:
            summaries = (self._summary(batch, row, quantity) for row, quantity in wanted)
            return sum(
                summary is not None and summary.status != "unavailable" for summary in summaries
            )

        fullest, most = None, -1
        for batch in self._results.batches_on(pattern):
            if (count := filled(batch)) > most:
                fullest, most = batch, count
            if most == len(wanted):
                break  # no older run need be read
        return fullest

    def results(self, quantity: Quantity) -> Results | None:
        """None until a run from the quantity's machine is in the store."""
        return self._elsewhere.get(quantity.machine) if quantity.machine else self._results

    def place_title(self, quantity: Quantity) -> str:
        """Where it was measured, which is a board if one stood in for the simulator."""
        target = serving_target(
            quantity.target, quantity.operation, self._results.manifest.stand_ins
        )
        return self._paper.title_of(Location(target, quantity.machine))

    def find(self, row: Row, quantity: Quantity) -> Found | None:
        results = self.results(quantity) if quantity.metric and not row.cited else None
        summary = results and self._summary(results, row, quantity)
        return Found(results, summary, self._results) if results and summary else None

    def operation(self, row: Row, quantity: Quantity) -> str:
        """The one that gives the figure."""
        return self._operation(self.results(quantity) or self._results, row, quantity)

    def rows(self, row: Row, quantity: Quantity) -> list[SummaryRow]:
        """Of all the metrics of that operation."""
        results = self.results(quantity)
        return self._rows(results, row, quantity, self.operation(row, quantity)) if results else []

    def offers(self, row: Row, quantity: Quantity, operation: str) -> bool | None:
        """Whether the scheme has an operation that only some have. None if that is not known."""
        return _offers(self.results(quantity) or self._results, row, quantity, operation)

    def is_on_many(self, row: Row, quantity: Quantity) -> bool:
        """Whether it is a figure of ours on many signatures at once, or would be."""
        if row.cited or not is_on_many(quantity):
            return False
        is_lacking = self.offers(row, quantity, quantity.operation) is False
        return not (is_lacking and self.rows(row, quantity))

    def update(self, row: Row, quantity: Quantity) -> Quantity | None:
        """The key's update, if the stored figure of signing leaves one out."""
        update = update_of(quantity)
        signing = update and self.find(row, quantity)
        if not (update and signing):
            return None
        is_apart = UPDATED_APART in signing.summary.note or self.find(row, update)
        return update if is_apart or self.offers(row, update, update.operation) else None

    def steps_before(self, row: Row, quantity: Quantity) -> list[Quantity]:
        """What `with_loading` adds: loading the key, and a chip verifier's own earlier steps."""
        call = self.find(row, quantity) if quantity.with_loading else None
        if call is None:
            return []
        is_verifier = call.chip and quantity.operation == "verify"
        rows = (one for one in call.results.run.rows if is_verifier and one.job == call.summary.job)
        own = dict.fromkeys(one.operation for one in rows if one.operation not in OPERATIONS)
        load = loading_of(quantity)
        steps = [load, *(load.model_copy(update={"operation": name}) for name in own)]
        return [step for step in steps if self.find(row, step)]

    def _summary(self, results: Results, row: Row, quantity: Quantity) -> SummaryRow | None:
        metric = self._host_metric if quantity.metric == CLOCK else quantity.metric
        operation = self._operation(results, row, quantity)
        rows = self._rows(results, row, quantity, operation)
        return next((one for one in rows if one.metric == metric or one.status != "ok"), None)

    def _operation(self, results: Results, row: Row, quantity: Quantity) -> str:
        """The first that the scheme has, and that takes as many keys."""
        asked = operations(row, quantity)
        if len(asked) == 1:
            return asked[0]
        own = [one for one in asked if _offers(results, row, quantity, one)]

        def takes_it(operation: str) -> bool:
            rows = self._rows(results, row, quantity, operation)
            return all(one.status != "unavailable" for one in rows)

        return next(filter(takes_it, own), own[0])

    def _rows(
        self, results: Results, row: Row, quantity: Quantity, operation: str
    ) -> list[SummaryRow]:
        load = workload(row, quantity)
        if _offers(results, row, quantity, operation) is False:
            # The scheme may have a step or a role of that name, which takes one signature.
            load = Workload(load.message_bytes)
        return results.rows(row.scheme, quantity.target, operation, load, row.flags)


def _offers(results: Results, row: Row, quantity: Quantity, operation: str) -> bool | None:
    if operation not in OFFERED_IF:
        return True
    fact = results.facts(row.scheme, quantity.target).get(OFFERED_IF[operation])
    return fact if isinstance(fact, bool) else None
