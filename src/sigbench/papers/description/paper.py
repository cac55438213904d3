"""A paper once it is read: what its names mean, and what it needs measured."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from sigbench.derive.energy import EnergyModel, EnergySettings
from sigbench.errors import InputError, suggestion
from sigbench.measure.machine import this_machine
from sigbench.measure.records import COUNTS, TIMINGS, Request
from sigbench.papers.description.claim_schema import Erratum
from sigbench.papers.description.published import Published
from sigbench.papers.description.quantities import LOADING, on_any_chip
from sigbench.papers.description.schema import Exhibit, Location, PaperFile, Quantity, Row
from sigbench.papers.description.syntax import Reference, references
from sigbench.papers.description.units import CLOCK, UNITS
from sigbench.papers.description.workloads import UPDATE_KEY, is_on_many, operations, workload
from sigbench.platforms import Platform
from sigbench.store.machines import matches
from sigbench.targets import HOST, Target, measured_target
from sigbench.workspace import Workspace

DEPTH_LIMIT = 20


def is_timing(quantity: Quantity) -> bool:
    return quantity.metric in (CLOCK, *TIMINGS)


def is_time(quantity: Quantity) -> bool:
    """Whether it depends on the speed of the machine."""
    return is_timing(quantity) or UNITS[quantity.unit].dimension in ("time", "rate")


def loading_of(quantity: Quantity) -> Quantity:
    """The same figure for loading one key that its operation uses."""
    changes = {"with_loading": False, "per_signature": False}
    return quantity.model_copy(update=changes | {"operation": LOADING[quantity.operation]})


def update_of(quantity: Quantity) -> Quantity | None:
    """The same figure for the key's update, if a signer's is measured without it."""
    is_cost = is_timing(quantity) or quantity.metric in ("stack", "heap", *COUNTS)
    if not (is_cost and quantity.operation == "sign"):
        return None
    return quantity.model_copy(update={"operation": UPDATE_KEY, "with_loading": False})


@dataclass(frozen=True)
class Paper:
    folder: Path
    description: PaperFile
    rows: dict[str, Row]
    quantities: dict[str, Quantity]
    published: dict[Reference, Published]
    errata: tuple[Erratum, ...]
    energy: EnergySettings  # for our figures; the description has those of the published ones
    chips: dict[str, Platform]  # by name, the usual one first
    bibliography: str = ""  # the entries of its .bib files
    targets: dict[str, Target] = field(default_factory=dict)  # those read so far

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

    @property
    def usual_chip(self) -> Platform:
        return next(iter(self.chips.values()))

    @cached_property
    def constant_names(self) -> tuple[str, ...]:
        return tuple(self.constants(self.description.energy.on(self.usual_chip), self.usual_chip))

    def constants(self, model: EnergyModel, chip: Platform) -> dict[str, float]:
        """A constant that the paper gives in place of a chip's own is of the usual chip."""
        others = () if chip == self.usual_chip else self.energy.chip_constants()
        own = self.description.constants
        return model.constants() | {name: own[name] for name in own if name not in others}

    def target(self, name: str) -> Target:
        """A built-in target, or one that the paper's own workspace describes."""
        if name not in self.targets:
            self.targets[name] = measured_target(Workspace(self.folder.parent.parent), name)
        return self.targets[name]

    def chip(self, target: str) -> Platform | None:
        return self.target(target).chip

    def chips_of(self, cells: Iterable[Reference]) -> frozenset[str]:
        """The platforms that these figures are measured on, apart from hosts."""
        measured = (one for cell in cells for _, one in self.leaves(cell) if one.metric)
        return frozenset(chip.name for one in measured if (chip := self.chip(one.target)))

    def title_of(self, place: Location) -> str:
        """A page says which figures are simulated, so a simulator has its chip's title."""
        if place.machine:
            return place.name
        try:
            target = self.target(place.target)
        except InputError:
            return place.name  # a board that only a stored run knows
        if target.board:
            is_ours = target.board.virtual and target.name.startswith("virtual-")
            return "virtual board" if is_ours else target.name
        return target.title or target.name

    def heading_of(self, place: Location) -> str:
        """A name of the user's own keeps its letter case."""
        title = self.title_of(place)
        return title.capitalize() if title in (HOST.name, "virtual board") else title

    @property
    def named_targets(self) -> set[str]:
        """Those that a row, an exhibit or a claim prints the name of."""
        lists = [one.targets for one in self.exhibits]
        lists += [claim.targets for claim in self.description.claims]
        return {row.target for row in self.rows.values() if row.target}.union(*lists)

    def can_move(self, quantity: Quantity, place: Location) -> bool:
        """Whether it is a measurement of that platform which names no place of its own."""
        chip = self.chip(place.target)
        usual = Location(chip.simulator_name) if chip else Location()
        return bool(quantity.metric) and bool(
            quantity.place == usual or (chip and quantity.any_chip)
        )

    def moved(self, quantity: Quantity, place: Location | None) -> Quantity:
        if place is None:
            return quantity
        changes: dict[str, object] = {"target": place.target, "machine": place.machine}
        if quantity.formula and quantity.any_chip:
            if self.chip(place.target) in (None, self.usual_chip):
                return quantity
            changes = {"formula": on_any_chip(quantity.formula, self.usual_chip)}
        elif not self.can_move(quantity, place):
            return quantity
        return quantity.model_copy(update=changes)

    def column(self, cell: Reference) -> Quantity:
        """How a cell is printed: as its column is, unless its row has another unit for it."""
        quantity, units = self.quantities[cell.name], self.rows[cell.row or ""].units
        if cell.name not in units:
            return quantity
        return quantity.model_copy(update={"unit": units[cell.name], "decimals": None})

    def definition(self, reference: Reference) -> Quantity | None:
        """How a row gets a figure: by a term of its own, or as all rows do. None for a constant."""
        known = list(self.constant_names)
        if reference.row is not None:
            if reference.row not in self.rows:
                hint = suggestion(reference.row, self.rows)
                raise InputError(f"unknown row '{reference.row}'; {hint}")
            terms = self.rows[reference.row].terms
            if reference.name in terms:
                return Quantity(formula=terms[reference.name])
            if reference.name in self.quantities:
                return self.moved(self.quantities[reference.name], self.rows[reference.row].place)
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
            for row in filter(None, (reference.row, quantity.over)):
                yield from self.formula_leaves(quantity.formula, row, (*path, reference))
        elif not quantity.typeset:
            yield self.rows[reference.row], quantity

    def formula_leaves(
        self, formula: str, row: str | None = None, path: tuple[Reference, ...] = ()
    ) -> Iterator[tuple[Row, Quantity]]:
        for reference in references(formula):
            yield from self.leaves(Reference(reference.row or row, reference.name), path)

    def all_leaves(self) -> Iterator[tuple[Row, Quantity]]:
        for exhibit in self.exhibits:
            for cell in exhibit.cells:
                yield from self.leaves(cell)
        for claim in self.description.claims:
            for formula in claim.formulas:
                yield from self.formula_leaves(formula)

    @property
    def machines(self) -> list[str]:
        """The patterns of the other machines that it takes figures from."""
        return sorted({quantity.machine for _, quantity in self.all_leaves()} - {""})

    def needs_full(self, row: Row, quantity: Quantity) -> bool:
        """Whether the row leaves this measurement to a full run."""
        slow = (self.moved(self.quantities[name], row.place) for name in row.needs_full)
        return any(
            (one.operation, one.place) == (quantity.operation, quantity.place) for one in slow
        )

    def requests(self, full: bool = True) -> list[Request]:
        """Everything that the tables, figures and claims need, and that can be measured here."""
        asked: dict[Request, dict[str, None]] = {}
        counted = set()
        for row, quantity in self.all_leaves():
            if row.cited or quantity.fact or not _can_be_measured_here(quantity):
                continue
            if not full and self.needs_full(row, quantity):
                continue
            length, signatures, keys = workload(row, quantity)
            bare = Request(
                scheme=row.scheme,
                target=quantity.target,
                message_bytes=length,
                signatures=signatures if is_on_many(quantity) else None,
                keys=keys,
                flags=tuple(row.flags.split()),
            )
            wanted = asked.setdefault(bare, {})
            wanted |= dict.fromkeys(operations(row, quantity))
            if update_of(quantity) and not self.chip(quantity.target):
                wanted[UPDATE_KEY] = None  # a chip's signer gives it unasked
            if quantity.metric in COUNTS:
                counted.add(bare)
            if is_timing(quantity) and quantity.operation in LOADING:
                wanted[LOADING[quantity.operation]] = None
            if quantity.operation == LOADING["verify"] and self.chip(quantity.target):
                wanted["verify"] = None  # which shows whether the scheme has a load at all
        return [
            bare.model_copy(update={"operations": tuple(wanted), "counts": bare in counted})
            for bare, wanted in asked.items()
        ]


def _can_be_measured_here(quantity: Quantity) -> bool:
    return not quantity.machine or matches(quantity.machine, HOST.name, this_machine())
