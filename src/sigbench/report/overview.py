"""The first view: one row for each scheme of a run, with its security, sizes and costs."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sigbench.measure.records import NEEDS_FULL
from sigbench.operations import SIDES
from sigbench.report.cells import (
    PageCell,
    PageColumn,
    PageTable,
    count_cell,
    figure_cell,
    needs_cell,
    whole_cell,
)
from sigbench.report.provenance import Provenance
from sigbench.report.subjects import Facts, Subjects
from sigbench.report.views import StoredFigure

PROPERTIES = {
    "post_quantum": "post-quantum",
    "stateful": "stateful",
    "forward_secure": "forward-secure",
    "constant_time": "constant-time",
    "needs_servers": "needs servers",
    "designated_verifier": "designated verifier",
}
KEYS = {"public_key": "Public", "secret_key": "Secret"}
CHIP_COSTS = {
    ("sign", "cycles"): ("Signing cycles", "cycles"),
    ("sign", "ram"): ("RAM", "bytes"),
    ("sign", "flash"): ("Flash", "bytes"),
    ("load-verifier", "cycles"): ("Verifier's loading cycles", "cycles"),
    ("verify", "cycles"): ("Verifying cycles", "cycles"),
    ("verify", "ram"): ("Verifier's RAM", "bytes"),
    ("verify", "flash"): ("Verifier's flash", "bytes"),
    ("keygen", "cycles"): ("Key generation cycles", "cycles"),
}
HOST_COSTS = {"sign": "Signing", "verify": "Verifying", "keygen": "Key generation"}
# More signatures than any key with a capacity makes.
UNLIMITED = 2.0**64
ORDER = "Sound sets come first, from the cheapest signer; a heading sorts by its column alone."
OTHER_BATCH = (
    "A host time whose small print names a batch or a long job was taken apart from the rest of "
    "its column. The machine's speed drifts, so it compares with them only roughly."
)


@dataclass(frozen=True)
class CostColumn:
    """A column of one target's figures."""

    column: PageColumn
    target: str
    operation: str
    metric: str


def overview(
    figures: Sequence[StoredFigure], subjects: Subjects, provenance: Provenance
) -> PageTable:
    """Of one run."""
    return _Overview(figures, subjects, provenance).table()


class _Overview:
    def __init__(
        self, figures: Sequence[StoredFigure], subjects: Subjects, provenance: Provenance
    ) -> None:
        self._provenance = provenance
        self._subjects = subjects
        self._figures = figures
        self._schemes: dict[tuple[str, int], list[StoredFigure]] = defaultdict(list)
        for figure in figures:
            self._schemes[subjects.name(figure), figure.row.message_bytes].append(figure)
        timed = (one for one in figures if one.job.kind == "host-batch")
        self._batch_sizes = Counter(one.job.identity for one in timed)
        self._costs = self._chip_costs() + self._host_costs()

    def table(self) -> PageTable:
        columns = [
            PageColumn("Scheme"),
            PageColumn("Bits", "Security", "bits", "at least", label="Security"),
            PageColumn("NIST", "Security", limit="at least", label="NIST category"),
            PageColumn("Signature", unit="bytes", limit="at most"),
        ]
        first_cost = len(columns)
        columns += [
            *(cost.column for cost in self._costs),
            *(
                PageColumn(title, "Key", "bytes", "at most", f"{title} key")
                for title in KEYS.values()
            ),
            PageColumn("Capacity", "Key", "count", "at least", "Signatures per key"),
            PageColumn("Properties", properties=tuple(PROPERTIES.values())),
        ]
        rows = [self._row(own) for own in self._schemes.values()]
        signing = [
            first_cost + place
            for place, cost in enumerate(self._costs)
            if cost.operation == "sign" and cost.metric in ("cycles", "time")
        ]
        rows.sort(
            key=lambda row: (bool(row[0].flag), [row[at].number or math.inf for at in signing])
        )
        run, letter = self._figures[0].run, self._figures[0].letter
        timed = (one for one in self._figures if one.row.metric == "time")
        is_mixed = any(map(self._apart, timed))
        notes = [ORDER, OTHER_BATCH] if is_mixed else [ORDER]
        return PageTable(columns, rows, f"{letter}: {run.folder.name}", notes)

    def _chip_costs(self) -> list[CostColumn]:
        on_chips = [one for one in self._figures if one.on_chip]
        costs = []
        for target in dict.fromkeys(one.row.target for one in on_chips):
            rows = [one.row for one in on_chips if one.row.target == target]
            bases = {row.basis for row in rows if row.basis and row.metric == "cycles"}
            group = ", ".join([target, *sorted(bases)[-1:]])
            costs += [
                CostColumn(PageColumn(title, group, unit, "at most"), target, operation, metric)
                for (operation, metric), (title, unit) in CHIP_COSTS.items()
                if any(row.operation == operation for row in rows)
            ]
        return costs

    def _host_costs(self) -> list[CostColumn]:
        timed = [one for one in self._figures if one.job.kind in ("host-batch", "long")]
        done = {(one.row.target, one.row.operation) for one in timed}
        return [
            CostColumn(
                PageColumn(title, f"{target}, median", "ns", "at most"), target, operation, "time"
            )
            for target in dict.fromkeys(one.row.target for one in timed)
            for operation, title in HOST_COSTS.items()
            if (target, operation) in done
        ]

    def _row(self, own: list[StoredFigure]) -> list[PageCell]:
        facts = self._subjects.facts(own[0])
        category = facts.get("nist_category")
        return [
            self._subjects.name_cell(own[0], with_count=False),
            self._security(own[0]),
            count_cell(category if isinstance(category, int) else None),
            _size(own, "signature"),
            *(self._cost(own, cost) for cost in self._costs),
            *(_size(own, metric) for metric in KEYS),
            _capacity(facts),
            self._properties(own),
        ]

    def _security(self, figure: StoredFigure) -> PageCell:
        bits = self._subjects.security_bits(figure)
        if bits is None:
            return PageCell("not stated", tone="quiet")
        cell = PageCell(str(int(bits)), bits, tone="bad" if self._subjects.weakness(figure) else "")
        if condition := self._subjects.facts(figure).get("security_assumes"):
            text = f"{figure.label} has {cell.text} bits of security only if {condition}."
            return replace(cell, remark="conditional", origin=self._provenance.of(text))
        return cell

    def _properties(self, own: list[StoredFigure]) -> PageCell:
        """An implementation may be constant-time on one target and not on another."""
        by_target = {one.row.target: self._subjects.facts(one) for one in own}
        stated, texts = {}, []
        for name, words in PROPERTIES.items():
            having = [target for target, facts in by_target.items() if facts.get(name) is True]
            if len(having) == len(by_target):
                stated[words] = True
            elif any(facts.get(name) is False for facts in by_target.values()):
                stated[words] = False
            if having:
                texts.append(words if stated.get(words) else f"{words} on {' and '.join(having)}")
        return PageCell(", ".join(texts), properties=stated)

    def _cost(self, own: list[StoredFigure], cost: CostColumn) -> PageCell:
        tried = [
            one
            for one in own
            if (one.row.target, one.row.operation) == (cost.target, cost.operation)
            and one.row.metric in (cost.metric, None)
            and one.job.kind != "counts"
        ]
        if not tried:
            return PageCell()
        figure = max(tried, key=lambda one: self._batch_sizes[one.job.identity])
        if figure.row.status != "ok":
            return _absent(figure, cost.metric)
        cell = whole_cell(figure, symbol=False)
        return replace(cell, remark=", ".join(filter(None, [cell.remark, self._apart(figure)])))

    def _apart(self, figure: StoredFigure) -> str:
        """Where a host time is from, unless that is the largest batch on its target."""
        if figure.job.kind != "host-batch":
            return "long job" if figure.job.kind == "long" else ""
        jobs = (job for job in figure.run.manifest.jobs if job.target == figure.job.target)
        largest = max(jobs, key=lambda job: self._batch_sizes[job.identity])
        return (
            "" if largest.identity == figure.job.identity else figure.batch_title or "another batch"
        )


def _capacity(facts: Facts) -> PageCell:
    capacity = facts.get("capacity")
    if not isinstance(capacity, int) or not 0 <= capacity < UNLIMITED:
        return PageCell()
    if not capacity:
        return PageCell("no limit", UNLIMITED, tone="quiet")
    power = round(math.log2(capacity))
    texts = {2**power: f"2^{power}", 2**power - 1: f"2^{power} − 1"} if capacity > 10**7 else {}
    return PageCell(texts.get(capacity, f"{capacity:,}"), capacity)


def _size(own: list[StoredFigure], metric: str) -> PageCell:
    """A chip's verifier and key generator give sizes too, for a run in which nothing signed."""
    sized = [one for one in own if one.row.operation in SIDES and one.row.metric == metric]
    signed = [one for one in sized if one.row.operation == "sign"]
    figure = max(signed or sized, key=lambda one: one.value("max"), default=None)
    if figure is None:
        return PageCell()
    cell = figure_cell(figure)
    if figure.row.min == figure.row.max:
        return cell
    # A limit on a size has to hold for every signature.
    return replace(figure_cell(figure, "max"), remark=f"mean {cell.text}")


def _absent(figure: StoredFigure, metric: str) -> PageCell:
    row = figure.row
    if metric in ("ram", "flash"):
        is_lacking = ("flash" if "of flash" in row.reason else "ram") == metric
        return needs_cell(figure) if is_lacking else PageCell()
    if row.reason.startswith(NEEDS_FULL):
        return PageCell(NEEDS_FULL, origin=figure.origin, tone="quiet")
    return figure_cell(figure)
