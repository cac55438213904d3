"""A paper once it is read: what its names mean, and what it needs measured."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sigbench.derive.energy import EnergyModel
from sigbench.errors import InputError, suggestion
from sigbench.measure.records import COUNTS, TIMINGS, Request
from sigbench.papers.published import Published
from sigbench.papers.schema import Erratum, Exhibit, PaperFile, Quantity, Row
from sigbench.papers.syntax import Reference, references
from sigbench.papers.units import CLOCK
from sigbench.targets import Target, find_target
from sigbench.workspace import Workspace

# The work that a timed operation leaves out, because it is done once when a key is loaded.
LOADING = {"sign": "load-signer", "verify": "load-verifier", "recover": "load-verifier"}
DEPTH_LIMIT = 20


def is_timing(quantity: Quantity) -> bool:
    return quantity.metric in (CLOCK, *TIMINGS)


def message_bytes(row: Row, quantity: Quantity) -> int:
    return row.message_bytes if quantity.message_bytes is None else quantity.message_bytes


@dataclass(frozen=True)
class Paper:
    folder: Path
    description: PaperFile
    rows: dict[str, Row]
    quantities: dict[str, Quantity]
    published: dict[Reference, Published]
    errata: tuple[Erratum, ...]
    energy: EnergyModel  # for our figures; the description has the model of the published ones

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        return self.description.title or self.name

    @property
    def exhibits(self) -> tuple[Exhibit, ...]:
        """Those that keep a published paper's numbers come first."""
        exhibits: list[Exhibit] = [*self.description.tables, *self.description.figures]
        return tuple(sorted(exhibits, key=lambda exhibit: not exhibit.number))

    def target(self, quantity: Quantity) -> Target:
        """A built-in target, or one that the paper's own workspace describes."""
        return find_target(Workspace(self.folder.parent.parent), quantity.target)

    def constants(self, energy: EnergyModel) -> dict[str, float]:
        return energy.constants() | self.description.constants

    def definition(self, reference: Reference) -> Quantity | None:
        """How a row gets a figure: by a term of its own, or as all rows do. None for a constant."""
        known = list(self.constants(self.description.energy))
        if reference.row is not None:
            if reference.row not in self.rows:
                hint = suggestion(reference.row, self.rows)
                raise InputError(f"unknown row '{reference.row}'; {hint}")
            terms = self.rows[reference.row].terms
            if reference.name in terms:
                return Quantity(formula=terms[reference.name])
            if reference.name in self.quantities:
                return self.quantities[reference.name]
        elif reference.name in self.quantities:
            raise InputError(f"'{reference.name}' needs a row, as in ROW.{reference.name}")
        if reference.name in known:
            return None
        if reference.row is not None:
            known += [*self.rows[reference.row].terms, *self.quantities]
        raise InputError(f"unknown name '{reference}'; {suggestion(reference.name, known)}")

    def omits(self, reference: Reference) -> bool:
        return reference.row is not None and reference.name in self.rows[reference.row].omit

    def leaves(
        self, reference: Reference, path: tuple[Reference, ...] = ()
    ) -> Iterator[tuple[Row, Quantity]]:
        """The measurements and facts that a figure comes from."""
        if reference in path or len(path) > DEPTH_LIMIT:
            raise InputError(f"'{reference}' depends on itself, or on too long a chain of formulas")
        quantity = self.definition(reference)
        if quantity is None or reference.row is None or self.omits(reference):
            return
        if quantity.formula:
            yield from self.formula_leaves(quantity.formula, reference.row, (*path, reference))
        elif not quantity.typeset:
            yield self.rows[reference.row], quantity

    def formula_leaves(
        self, formula: str, row: str | None = None, path: tuple[Reference, ...] = ()
    ) -> Iterator[tuple[Row, Quantity]]:
        for reference in references(formula):
            yield from self.leaves(Reference(reference.row or row, reference.name), path)

    def all_leaves(self) -> Iterator[tuple[Row, Quantity]]:
        for exhibit in self.exhibits:
            for row in exhibit.row_names:
                for column in exhibit.columns:
                    yield from self.leaves(Reference(row, column))
        for claim in self.description.claims:
            yield from self.formula_leaves(claim.formula or "0")

    def requests(self) -> list[Request]:
        """Everything that the tables, figures and claims need measured."""
        operations: dict[tuple[str, str, int], dict[str, None]] = {}
        counted = set()
        for row, quantity in self.all_leaves():
            if row.cited:
                continue
            key = (row.scheme, quantity.target, message_bytes(row, quantity))
            wanted = operations.setdefault(key, {})
            wanted[quantity.operation] = None
            if quantity.metric in COUNTS:
                counted.add(key)
            if is_timing(quantity) and quantity.operation in LOADING:
                wanted[LOADING[quantity.operation]] = None
        return [
            Request(
                scheme=scheme,
                target=target,
                operations=tuple(wanted),
                message_bytes=length,
                counts=(scheme, target, length) in counted,
            )
            for (scheme, target, length), wanted in operations.items()
        ]
