"""Spells out ratios, workloads, targets and sweeps as ordinary quantities, rows and claims."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from sigbench.errors import InputError, located, require_known
from sigbench.papers.description.claim_schema import Claim
from sigbench.papers.description.paper import Paper, is_time, is_timing
from sigbench.papers.description.quantities import LOADING
from sigbench.papers.description.schema import (
    COLUMN_LIMIT,
    PANEL_LIMIT,
    ROW_LIMIT,
    Exhibit,
    Figure,
    Location,
    Quantity,
    Row,
    RowGroup,
    Sweep,
)
from sigbench.papers.description.spec_words import raised
from sigbench.papers.description.syntax import references, renamed, slug
from sigbench.papers.description.units import RATIO
from sigbench.papers.description.workloads import PARTS, UPDATE_KEY, Setting, is_on_many
from sigbench.plugins.parameters import join_spec, split_spec

AnyExhibit = TypeVar("AnyExhibit", bound=Exhibit)
WITHOUT_MESSAGE = ("keygen", UPDATE_KEY, *LOADING.values())


def expanded(paper: Paper) -> Paper:
    wider = replace(paper, rows=dict(paper.rows), quantities=dict(paper.quantities))
    expansion, description = _Expansion(wider, paper), paper.description
    parts = {
        "tables": tuple(map(expansion.of, description.tables)),
        "figures": tuple(map(expansion.of, description.figures)),
        "claims": tuple(expansion.claims(description.claims)),
    }
    return replace(wider, description=description.model_copy(update=parts))


def point_name(row: str, sweep: Sweep, point: str) -> str:
    return f"{row}[{sweep.subject}={point}]"


def swept_rows(exhibit: Exhibit, sweep: Sweep) -> list[str]:
    """The rows that an expanded exhibit was written with."""
    firsts = exhibit.row_names[:: len(sweep.points)]
    return [name.removesuffix(point_name("", sweep, sweep.points[0])) for name in firsts]


def rows_by_target(exhibit: Exhibit) -> dict[str, list[str]]:
    """The rows at each target of its sweep. Without such a sweep, all rows are under ""."""
    if not (exhibit.sweep and exhibit.sweep.targets):
        return {"": exhibit.row_names}
    endings = {one: point_name("", exhibit.sweep, one) for one in exhibit.sweep.targets}
    return {
        target: [row for row in exhibit.row_names if row.endswith(ending)]
        for target, ending in endings.items()
    }


def ratio_title(quantity: Quantity, baseline: Row) -> str:
    return f"{quantity.title} / {baseline.title}"


@dataclass(frozen=True)
class _Expansion:
    paper: Paper  # gains rows and quantities
    written: Paper
    # The quantities and terms that were copied: by the part of the workload, and to a location.
    at_workloads: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    at_locations: set[str] = field(default_factory=set)

    def of(self, exhibit: AnyExhibit) -> AnyExhibit:
        with located(exhibit.name):
            for column in (*exhibit.columns, *exhibit.ratios):
                require_known("quantity", column, self.paper.quantities)
            for row in exhibit.row_names:
                require_known("row", row, self.paper.rows)
            changes: dict[str, object] = {"columns": self._columns(exhibit)}
            if exhibit.sweep:
                changes |= {"rows": (), "groups": self._points(exhibit, exhibit.sweep)}
            return exhibit.model_copy(update=changes)

    def claims(self, written: Iterable[Claim]) -> Iterator[Claim]:
        """One for each target of each."""
        copy_to = functools.cache(self._copy_to)
        for claim in written:
            yield from self._placed(claim, copy_to)

    def _placed(
        self, claim: Claim, copy_to: Callable[[Location], dict[str, str]]
    ) -> Iterator[Claim]:
        if not claim.targets:
            yield claim
        for location in map(Location, claim.targets):
            with located(f"claim {claim.name}"):
                used = references(claim.formula or "0")
                self._require_no_location(one.row for one in used if one.row in self.paper.rows)
                names = copy_to(location)
                if names.keys().isdisjoint(one.name for one in used):
                    raise InputError(f"none of its figures can be measured on '{location.name}'")
            changes = {
                "name": f"{claim.name}_on_{slug(location.name)}",
                "targets": (location.target,),
                "formula": renamed(claim.formula, names),
                "also": tuple(
                    one.model_copy(update={"formula": renamed(one.formula, names)})
                    for one in claim.also
                ),
            }
            yield claim.model_copy(update=changes).placed(self.paper.heading_of(location))

    def _columns(self, exhibit: Exhibit) -> tuple[str, ...]:
        columns = self._with_ratios(exhibit)
        for part in PARTS:
            columns = self._at_workloads(exhibit, part, columns)
        columns = self._on_places(exhibit, columns)
        limit = PANEL_LIMIT if isinstance(exhibit, Figure) else COLUMN_LIMIT
        if len(columns) > limit:
            raise InputError(f"its ratios and targets make {len(columns)} columns, over {limit}")
        return tuple(columns)

    def _add(self, name: str, quantity: Quantity) -> str:
        if name in self.written.quantities or self.paper.quantities.get(name, quantity) != quantity:
            raise InputError(f"it needs the name '{name}' for a column of its own")
        self.paper.quantities[name] = quantity
        return name

    def _with_ratios(self, exhibit: Exhibit) -> list[str]:
        if exhibit.baseline:
            require_known("baseline row", exhibit.baseline, exhibit.row_names)
        columns = list(exhibit.columns)
        for name in exhibit.ratios:
            own = self.paper.quantities[name]
            ratio = Quantity(
                title=ratio_title(own, self.paper.rows[exhibit.baseline]),
                group=own.group,
                formula=name,
                over=exhibit.baseline,
                unit=RATIO,
                better=own.better,
            )
            position = columns.index(name) + 1 if name in columns else len(columns)
            columns.insert(position, self._add(f"{name}_over_{slug(exhibit.baseline)}", ratio))
        return columns

    def _at_workloads(self, exhibit: Exhibit, part: str, columns: list[str]) -> list[str]:
        copies = [self._copy_at(part, one) for one in getattr(exhibit, part)]
        if any(names.keys().isdisjoint(columns) for names in copies):
            what = "the time of a call" if part == "message_bytes" else "many signatures at once"
            raise InputError(f"{part}: none of its columns rests on {what}, or each has its own")
        return _repeated(columns, copies)

    def _on_places(self, exhibit: Exhibit, columns: list[str]) -> list[str]:
        places = [Location(target=name) for name in exhibit.targets]
        places += [Location(machine=pattern) for pattern in exhibit.machines]
        if places and exhibit.swept_targets:
            raise InputError("give targets for its columns or for its sweep, not both")
        if places or exhibit.swept_targets:
            self._require_no_location(exhibit.row_names)
        copies = [self._copy_to(place) for place in places]
        reaches = [
            *zip(places, copies, strict=True),
            *((one, self._moving_to(one)) for one in map(Location, exhibit.swept_targets)),
        ]
        for place, names in reaches:
            if set(names).isdisjoint(columns):
                raise InputError(f"none of its columns can be measured on '{place.name}'")
        return _repeated(columns, copies)

    def _require_no_location(self, rows: Iterable[str | None]) -> None:
        for name in filter(None, rows):
            if self.paper.rows[name].place:
                raise InputError(f"the row '{name}' has a target or a machine of its own")

    def _copy_at(self, part: str, point: Setting) -> dict[str, str]:
        """Copies each measurement that the part bears on, and all that rests on one.

        Returns their new names.
        """
        # A copy is copied again only for a later part.
        later = [*PARTS][[*PARTS].index(part) :]
        copies = self.at_locations.union(*(self.at_workloads[one] for one in later))
        own = self._without(copies)
        measured = {name for name, one in own.items() if _takes(one, part)}
        bearing = self._resting_on(measured, own, copies)
        names = {name: f"{name}_{PARTS[part].infix}_{point}" for name in bearing}
        own |= {name: own[name].model_copy(update={part: point}) for name in measured}
        self._copy(own, names, PARTS[part].heading(point))
        self.at_workloads[part].update(names.values())
        return names

    def _copy_to(self, place: Location) -> dict[str, str]:
        """Copies each quantity and term that the place bears on, and returns their new names."""
        names = {name: f"{name}_on_{slug(place.name)}" for name in self._moving_to(place)}
        self._copy(self._moved(place), names, self.paper.heading_of(place))
        self.at_locations.update(names.values())
        return names

    def _copy(self, quantities: dict[str, Quantity], names: dict[str, str], heading: str) -> None:
        for name in sorted(names.keys() & quantities.keys()):
            own = quantities[name]
            group = f"{heading}: {own.group}" if own.group else heading
            changes = {"group": group, "formula": own.formula and renamed(own.formula, names)}
            self._add(names[name], own.model_copy(update=changes))
        for name, row in self.paper.rows.items():
            self.paper.rows[name] = _with_copies(row, names)

    def _without(self, copies: set[str]) -> dict[str, Quantity]:
        return {name: one for name, one in self.paper.quantities.items() if name not in copies}

    def _moved(self, place: Location) -> dict[str, Quantity]:
        own = self._without(self.at_locations)
        return {name: self.paper.moved(one, place) for name, one in own.items()}

    def _moving_to(self, place: Location) -> set[str]:
        """Sizes are the same on every host, so only its times are worth a column each."""
        on_chip = self.paper.chip(place.target) is not None
        measured = {
            name
            for name, one in self._without(self.at_locations).items()
            if self.paper.can_move(one, place) and (is_time(one) or on_chip)
        }
        return self._resting_on(measured, self._moved(place), self.at_locations)

    def _resting_on(
        self, measured: set[str], quantities: dict[str, Quantity], copies: set[str]
    ) -> set[str]:
        """Those names, and the quantities and terms that use one of them, however deeply."""
        formulas = {(name, one.formula) for name, one in quantities.items() if one.formula}
        formulas |= {term for row in self.paper.rows.values() for term in row.terms.items()}
        names = set(measured)
        while reached := {
            name
            for name, formula in formulas
            if not (name in names or name in copies)
            and any(one.name in names for one in references(formula))
        }:
            names |= reached
        return names

    def _points(self, exhibit: Exhibit, sweep: Sweep) -> tuple[RowGroup, ...]:
        if len(exhibit.row_names) * len(sweep.points) > ROW_LIMIT:
            raise InputError(f"its sweep makes more than {ROW_LIMIT} rows")
        for name in sweep.fixed:
            require_known("fixed row", name, exhibit.row_names)
        # A table keeps each target's rows together, since only those are compared.
        is_by_target = sweep.targets and not isinstance(exhibit, Figure)
        parts = [(one,) for one in sweep.points] if is_by_target else [sweep.points]
        groups = []
        for points, group in itertools.product(parts, exhibit.row_groups):
            rows = {
                point_name(name, sweep, point): self._at(name, sweep, point)
                for name in group.rows
                for point in points
            }
            self.paper.rows.update(rows)
            groups.append(RowGroup(heading=group.heading, rows=tuple(rows)))
        return tuple(groups)

    def _at(self, name: str, sweep: Sweep, point: str) -> Row:
        row = self.paper.rows[name]
        if name in sweep.fixed:
            return row
        if row.cited:
            raise InputError(f"the cited row '{name}' cannot be swept; list it in sweep.fixed")
        changes: dict[str, object]
        if sweep.part:
            value = getattr(sweep, sweep.part)[sweep.points.index(point)]
            changes, detail = {sweep.part: value}, PARTS[sweep.part].detail(value)
        elif sweep.targets:
            changes, detail = {"target": point}, ""
        elif sweep.flags:
            changes, detail = {"flags": f"{row.flags} {point}".strip()}, point or "default flags"
        else:
            changes = {"scheme": _with_parameter(row.scheme, sweep.parameter, point)}
            # Without a label, the title has the parameters already.
            detail = f"{sweep.parameter} = {raised(point)}" if row.label else ""
        details = ", ".join(filter(None, [row.detail, detail]))
        return row.model_copy(update=changes | {"detail": details})


def _takes(quantity: Quantity, part: str) -> bool:
    """Whether that part of the workload bears on it, and is left open."""
    if getattr(quantity, part) is not None:
        return False
    if part == "message_bytes":
        return is_timing(quantity) and quantity.operation not in WITHOUT_MESSAGE
    return is_on_many(quantity)


def _repeated(columns: list[str], copies: list[dict[str, str]]) -> list[str]:
    """The columns that have no copy, and then each set of copies."""
    staying = [column for column in columns if not any(column in names for names in copies)]
    return staying + [names[one] for names in copies for one in columns if one in names]


def _with_copies(row: Row, names: dict[str, str]) -> Row:
    terms = {names[name]: renamed(one, names) for name, one in row.terms.items() if name in names}
    changes = {
        "terms": row.terms | terms,
        "omit": (*row.omit, *(names[name] for name in row.omit if name in names)),
        "needs_full": (*row.needs_full, *(names[one] for one in row.needs_full if one in names)),
        "units": row.units | {names[name]: one for name, one in row.units.items() if name in names},
    }
    return row.model_copy(update=changes)


def _with_parameter(scheme: str, name: str, value: str) -> str:
    spec = split_spec(scheme)
    items = [item.strip() for item in spec.parameters.split(",")]
    others = [item for item in items if item and item.partition("=")[0].strip() != name]
    return join_spec(spec.name, ",".join([*others, f"{name}={value}"]), spec.implementation or "")
