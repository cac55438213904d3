"""The keys of paper.toml, which docs/reference/papers.md describes."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PrivateAttr, StrictBool, model_validator

from sigbench.derive.energy import EnergySettings
from sigbench.errors import InputError
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES, DEFAULT_SIGNATURES, Workload
from sigbench.papers.description.claim_schema import Claim
from sigbench.papers.description.fields import (
    PLACE_LIMIT,
    CitationKeys,
    FileName,
    Flags,
    Formula,
    Identifier,
    Keys,
    MachinePattern,
    MessageBytes,
    Number,
    OneOrMore,
    Point,
    Signatures,
    Text,
    Texts,
    UnitName,
)
from sigbench.papers.description.spec_words import spec_words
from sigbench.papers.description.syntax import Reference
from sigbench.plugins.parameters import NUMBER, split_spec
from sigbench.strict import NotEmpty, Typed
from sigbench.targets import HOST

ROW_LIMIT = 300
COLUMN_LIMIT = 30
FIGURE_ROW_LIMIT = 25
PANEL_LIMIT = 4
POINT_LIMIT = 20
SECURITY_BITS = "security_bits"
ALL_NOTES = "all"
Scale = Literal["linear", "log"]


def _exactly_one(record: Typed, *keys: str) -> None:
    if sum(bool(getattr(record, key)) for key in keys) != 1:
        raise ValueError(f"give exactly one of {', '.join(keys)}")


@dataclass(frozen=True)
class Location:
    """A target to measure on, or a kind of machine whose stored host batch is read."""

    target: str = HOST.name
    machine: str = ""

    @property
    def name(self) -> str:
        return self.machine.partition("|")[0].strip() or self.target


class WrittenNote(Typed):
    """A text, or a text and the works that it cites."""

    text: Text = ""
    cite: CitationKeys = ()

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, content: Any) -> Any:
        if not isinstance(content, str | dict):
            raise ValueError('must be text, or { text = "...", cite = "KEY" }')
        return {"text": content} if isinstance(content, str) else content


class Row(Typed):
    """A scheme, or figures cited from elsewhere."""

    scheme: str = ""
    cited: Text = ""
    label: Text = ""
    detail: Text = ""  # what tells it from other rows with its label
    note: WrittenNote = WrittenNote()
    cite: CitationKeys = ()
    facts: dict[Identifier, StrictBool | Number | Text] = Field(default_factory=dict)
    message_bytes: MessageBytes = DEFAULT_MESSAGE_BYTES
    signatures: Signatures = DEFAULT_SIGNATURES
    keys: Keys = 1
    verify_by: Literal["aggregate", "batch", "each"] | None = None  # by default the first it has
    terms: dict[Identifier, Formula] = Field(default_factory=dict)
    omit: tuple[str, ...] = ()
    needs_full: tuple[str, ...] = ()  # quantities that only a full run measures
    units: dict[Identifier, UnitName] = Field(default_factory=dict)
    target: str = ""
    machine: MachinePattern = ""
    flags: Flags = ""
    unimplemented: dict[str, Text] = Field(default_factory=dict)
    _scheme_title: str = PrivateAttr("")

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        _exactly_one(self, "scheme", "cited")
        if self.target and self.machine:
            raise ValueError("give a target or a machine, not both")
        return self

    @property
    def place(self) -> Location | None:
        if self.machine:
            return Location(machine=self.machine)
        return Location(self.target) if self.target else None

    def titled(self, scheme_title: str) -> Self:
        row = self.model_copy()
        row._scheme_title = scheme_title
        return row

    @property
    def family(self) -> str:
        """What it shares with the other variants of its scheme."""
        return self.label or self.cited or self._scheme_title or split_spec(self.scheme).name

    @property
    def variant(self) -> str:
        """The parameters and implementation of a row that has no label to stand for them."""
        return "" if self.label or self.cited else spec_words(self.scheme)

    @property
    def title(self) -> str:
        return f"{self.family}, {self.variant}" if self.variant else self.family

    @property
    def full_title(self) -> str:
        return f"{self.title}, {self.detail}" if self.detail else self.title


class Quantity(Typed):
    """Something that a column shows and a formula can use."""

    title: Text = ""
    group: Text = ""
    note: WrittenNote = WrittenNote()
    unit: UnitName = ""
    decimals: Annotated[int, Field(ge=0, le=9)] | None = None
    better: Literal["lower", "higher", "neither"] = "lower"
    metric: str = ""
    operation: str = "sign"
    target: str = HOST.name
    machine: MachinePattern = ""
    any_chip: bool = False  # on the usual chip, unless a row or an exhibit moves it to another
    with_loading: bool = False  # it adds the time to load the key
    with_update: bool = True  # a cost of signing covers the update of a key that has one
    per_signature: bool = False
    statistic: Literal["median", "mean", "min", "max"] | None = None
    message_bytes: MessageBytes | None = None
    signatures: Signatures | None = None
    keys: Keys | None = None
    formula: Formula = ""
    let: dict[Identifier, Number] = Field(default_factory=dict)
    over: str = ""  # a row, whose figure divides the formula's
    fact: str = ""
    typeset: str = ""

    @property
    def full_title(self) -> str:
        return f"{self.group}: {self.title}" if self.group else self.title

    @property
    def place(self) -> Location:
        return Location(self.target, self.machine)

    @property
    def is_figure(self) -> bool:
        """Facts and typeset terms are described, and not computed."""
        return bool(self.metric or self.formula)

    @property
    def is_ranked(self) -> bool:
        """A fact has no best value unless the paper says which."""
        return self.is_figure or (bool(self.fact) and "better" in self.model_fields_set)

    def check_kind(self) -> None:
        """Not a validator, since a paper may give only what it changes in a built-in quantity."""
        try:
            _exactly_one(self, "metric", "formula", "fact", "typeset")
        except ValueError as error:
            raise InputError(str(error)) from error


class RowGroup(Typed):
    heading: Text = ""
    rows: Annotated[tuple[str, ...], Field(max_length=ROW_LIMIT), NotEmpty]


class Sweep(Typed):
    """Repeats each row of an exhibit at several points."""

    message_bytes: tuple[MessageBytes, ...] = Field(default=(), max_length=POINT_LIMIT)
    signatures: tuple[Signatures, ...] = Field(default=(), max_length=POINT_LIMIT)
    keys: tuple[Keys, ...] = Field(default=(), max_length=POINT_LIMIT)
    flags: tuple[Flags, ...] = Field(default=(), max_length=POINT_LIMIT)
    parameter: Identifier = ""
    values: tuple[Point, ...] = Field(default=(), max_length=POINT_LIMIT)
    targets: tuple[str, ...] = Field(default=(), max_length=PLACE_LIMIT)
    fixed: tuple[str, ...] = ()  # rows that stay as they are

    @model_validator(mode="after")
    def _has_points(self) -> Self:
        _exactly_one(self, *Workload._fields, "flags", "parameter", "targets")
        if bool(self.parameter) != bool(self.values):
            raise ValueError("parameter and values go together")
        if len(set(self.points)) < len(self.points):
            raise ValueError("a point is given twice")
        return self

    @property
    def part(self) -> str:
        """The part of the workload that it varies, if any."""
        return next((key for key in Workload._fields if getattr(self, key)), "")

    @property
    def subject(self) -> str:
        return self.part or self.parameter or ("flags" if self.flags else "target")

    @property
    def points(self) -> tuple[str, ...]:
        if self.part:
            return tuple(map(str, getattr(self, self.part)))
        return self.values or self.flags or self.targets

    @property
    def numbers(self) -> list[float] | None:
        """None unless every point is a number."""
        found = [match for point in self.points if (match := NUMBER.fullmatch(point))]
        if len(found) < len(self.points):
            return None
        return [float(min(int(match[1]) ** int(match[2] or 1), 2**63)) for match in found]


class Exhibit(Typed):
    """What tables and figures share."""

    name: FileName
    caption: Text = ""
    number: Annotated[str, Field(max_length=12)] = ""
    rows: tuple[str, ...] = Field(default=(), max_length=ROW_LIMIT)
    groups: tuple[RowGroup, ...] = Field(default=(), max_length=ROW_LIMIT)
    columns: Annotated[tuple[str, ...], Field(max_length=COLUMN_LIMIT), NotEmpty]
    baseline: str = ""
    ratios: tuple[str, ...] = Field(default=(), max_length=COLUMN_LIMIT)
    targets: tuple[str, ...] = Field(default=(), max_length=PLACE_LIMIT)
    machines: tuple[MachinePattern, ...] = Field(default=(), max_length=PLACE_LIMIT)
    message_bytes: Annotated[
        tuple[MessageBytes, ...], Field(max_length=PLACE_LIMIT), OneOrMore
    ] = ()
    signatures: Annotated[tuple[Signatures, ...], Field(max_length=PLACE_LIMIT), OneOrMore] = ()
    keys: Annotated[tuple[Keys, ...], Field(max_length=PLACE_LIMIT), OneOrMore] = ()
    sweep: Sweep | None = None
    notes: tuple[WrittenNote, ...] = ()
    method_notes: tuple[WrittenNote, ...] = ()
    show_notes: Texts = ()
    hide_notes: Texts = ()
    show_security: bool | None = None

    @model_validator(mode="after")
    def _has_rows(self) -> Self:
        _exactly_one(self, "rows", "groups")
        if len(self.row_names) > ROW_LIMIT:
            raise ValueError(f"it has more than {ROW_LIMIT} rows")
        for name, count in Counter(self.row_names).items():
            if count > 1:
                raise ValueError(f"the row '{name}' is used twice")
        if self.ratios and not self.baseline:
            raise ValueError("ratios need a baseline, which is one of its rows")
        if self.sweep and self.baseline:
            raise ValueError("a sweep has no baseline")
        return self

    @property
    def title(self) -> str:
        return self.caption or re.sub("[-_]", " ", self.name).capitalize()

    @property
    def swept_targets(self) -> tuple[str, ...]:
        return self.sweep.targets if self.sweep else ()

    @property
    def pareto_columns(self) -> tuple[str, ...]:
        return ()

    @property
    def row_groups(self) -> tuple[RowGroup, ...]:
        return self.groups or (RowGroup(rows=self.rows),)

    @property
    def row_names(self) -> list[str]:
        return [row for group in self.row_groups for row in group.rows]

    @property
    def cells(self) -> list[Reference]:
        return [Reference(row, column) for row in self.row_names for column in self.columns]


class Table(Exhibit):
    bold_best: bool = False
    details: bool = True
    wide: bool | None = None
    pareto: tuple[str, ...] = ()  # the columns that a front is found over

    @property
    def pareto_columns(self) -> tuple[str, ...]:
        return self.pareto


class Figure(Exhibit):
    kind: Literal["bars", "life", "scatter"] = "bars"
    x_scale: Scale | None = None
    y_scale: Scale | None = None
    x_title: Texts = ()  # one for all panels, or one each
    y_title: Texts = ()
    pareto: bool = False

    @model_validator(mode="after")
    def _fits_a_page(self) -> Self:
        has_panels = self.kind == "scatter" and self.swept_targets
        if self.sweep and "kind" in self.model_fields_set and not has_panels:
            raise ValueError("a sweep is drawn in its own way, so leave kind out")
        if self.pareto and self.kind != "scatter":
            raise ValueError("only a scatter shows a Pareto front")
        if self.kind == "scatter" and len(self.columns) != 2:
            raise ValueError("a scatter has two columns: the first goes across and the second up")
        if self.kind == "scatter" and (self.ratios or self.targets or self.machines):
            raise ValueError("a scatter has no ratios, targets or machines; sweep its targets")
        for key in Workload._fields:
            if self.kind == "scatter" and getattr(self, key):
                raise ValueError(f"a scatter has no {key}; give them on its rows or columns")
        if len(self.row_names) > FIGURE_ROW_LIMIT or len(self.columns) > PANEL_LIMIT:
            raise ValueError(
                f"a figure has at most {FIGURE_ROW_LIMIT} rows and {PANEL_LIMIT} columns"
            )
        return self

    @property
    def has_bars(self) -> bool:
        return self.kind == "bars" and not self.sweep

    @property
    def panels(self) -> int:
        return len(self.swept_targets) or 1 if self.kind == "scatter" else len(self.columns)

    @property
    def drawn_sweep(self) -> Sweep | None:
        """The sweep that runs along its x axis."""
        return None if self.kind == "scatter" else self.sweep

    @property
    def pareto_columns(self) -> tuple[str, ...]:
        return self.columns if self.pareto else ()


class PaperFile(Typed):
    format: Literal[1]
    title: Text = ""
    citation: Text = ""
    introduction: tuple[Text, ...] = ()
    only_when_named: bool = False  # a bare `reproduce` leaves it out
    constants: dict[Identifier, Number] = Field(default_factory=dict)
    symbols: dict[Identifier, Text] = Field(default_factory=dict)
    energy: EnergySettings = EnergySettings()
    rows: dict[Identifier, Row] = Field(default_factory=dict, max_length=ROW_LIMIT)
    quantities: dict[Identifier, Quantity] = Field(default_factory=dict)
    tables: Annotated[tuple[Table, ...], NotEmpty]
    figures: tuple[Figure, ...] = ()
    claims: tuple[Claim, ...] = ()


class QuantitiesFile(Typed):
    quantities: dict[Identifier, Quantity]
    replaceable: dict[Identifier, Quantity]  # whole, by a paper's own use of the name
    chip: dict[Identifier, Quantity]  # every chip has these, after its name
