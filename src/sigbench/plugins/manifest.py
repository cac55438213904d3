"""The schema of scheme.toml; docs/reference/plugins.md describes each key."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, StringConstraints, model_validator

from sigbench.errors import suggestion
from sigbench.formula import BITS_LIMIT
from sigbench.operations import AGGREGATION, OWN_OPERATIONS, PHASES, SERVER_OPERATIONS, Side
from sigbench.platforms import EVERY_CHIP, HOST_PLATFORM
from sigbench.plugins.adapters import with_defaults
from sigbench.plugins.crypto_sign import CryptoSign
from sigbench.plugins.outside import Acvp, KeyFiles
from sigbench.setup.libraries import LIBRARIES
from sigbench.setup.library_description import LibraryDescription
from sigbench.strict import Typed

NAME_PATTERN = r"^[a-z0-9][a-z0-9-]{0,63}$"
# Keys that [facts] may state instead, with the types that they then have.
SECURITY_FACTS = {
    "security_bits": (int, float),
    "nist_category": (int,),
    "post_quantum": (bool,),
    "forward_secure": (bool,),
    "constant_time": (bool,),
    "designated_verifier": (bool,),
}
DERIVED_FACTS = {"stateful": "a capacity", "needs_servers": "a role that takes requests"}


def _integer_or_text(value: object) -> int | str:
    if isinstance(value, int) and value.bit_length() > BITS_LIMIT:
        raise ValueError(f"has more than {BITS_LIMIT:,} bits")
    if isinstance(value, int | str):
        return int(value) if isinstance(value, int) else value
    raise ValueError("must be a whole number or a string")


def _number_or_text(value: object) -> float | str:
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        return value if isinstance(value, float) else _integer_or_text(value)
    raise ValueError("must be a number or a formula")


def _everywhere_or_on(value: object) -> bool | tuple[str, ...]:
    if isinstance(value, bool):
        return value
    if isinstance(value, list | tuple) and all(isinstance(one, str) for one in value):
        return tuple(one.lower() for one in value)
    raise ValueError('must be true, false or the platforms on which it holds, such as ["chips"]')


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


Value = Annotated[int | str, PlainValidator(_integer_or_text)]
Formula = Value
Name = Annotated[str, StringConstraints(pattern=NAME_PATTERN), BeforeValidator(_lower)]
Platforms = tuple[Name, ...]
Reason = Annotated[str, StringConstraints(min_length=1)]
Where = Annotated[bool | tuple[str, ...], PlainValidator(_everywhere_or_on)]
KeyCount = Annotated[Literal["one", "many"], BeforeValidator(_lower)]
Symbol = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]


class PrivateSizes(Typed):
    """The sizes in which the implementations of one scheme may differ."""

    secret_key: Formula = 0
    secret_table: Formula = 0
    state: Formula = 0
    signer_cache: Formula = 0
    verifier_cache: Formula = 0
    prepared: Formula = 0
    # Only a trusted implementation may have its own.
    public_key: Formula = 0
    element: Formula = 0


class SizeFormulas(PrivateSizes):
    public_key: Formula = Field()
    secret_key: Formula = Field()
    signature: Formula
    verifier_state: Formula = 0
    public_slice: Formula = 0
    recovered: Formula = 0
    index: Formula = 0
    seed: Formula = 0


class RoleFormulas(Typed):
    holders: Formula = 1
    key: Formula = 0
    cache: Formula = 0
    request: Formula = 0
    reply: Formula = 0


class Aggregation(Typed):
    bytes: Formula  # may use `signatures`
    keys: KeyCount
    ordered: bool = False  # an aggregate holds for its members in one order alone


class Derivation(Typed):
    formula: str
    note: str = ""


class PublicRanges(Typed):
    """Bytes that are no secret, each as [from, up to]."""

    secret_key: tuple[tuple[Formula, Formula], ...] = ()
    secret_table: tuple[tuple[Formula, Formula], ...] = ()
    state: tuple[tuple[Formula, Formula], ...] = ()


class Leaks(Typed):
    public: PublicRanges = Field(default_factory=PublicRanges)
    # Why a signer that depends on its secrets is accepted on a platform.
    accepted: dict[Name, Reason] = {}


class Implementation(Typed):
    sources: tuple[str, ...] | None = None
    targets: Platforms = (HOST_PLATFORM, EVERY_CHIP)
    when: Formula = 1
    libraries: tuple[Name, ...] = ()
    adapter: Name | None = None
    crypto_sign: CryptoSign | None = None
    crate: Name | None = None
    flags: tuple[str, ...] = ()
    portable: bool = False
    small: bool = False
    streams: bool = False
    streams_key: bool = False
    streams_key_when: Formula = 1
    reads_flash: bool = False
    batch_keys: KeyCount | None = None
    not_on_chips: dict[Side, Reason] = {}
    key_format: Name = "common"
    sizes: PrivateSizes = Field(default_factory=PrivateSizes)
    leaks: Leaks | None = None
    constant_time: Where | None = None
    stand_in: Name | None = None
    trusted: bool = False
    parts: tuple[Name, ...] = ()
    derived: dict[Name, Derivation] = {}

    @model_validator(mode="after")
    def _rust_is_for_the_host(self) -> Self:
        if self.crate and set(self.targets) != {"host"}:
            raise ValueError('a crate is for the host only; set targets = ["host"]')
        return self

    @model_validator(mode="after")
    def _an_import_names_its_sources(self) -> Self:
        if self.crypto_sign and (self.adapter or not self.sources):
            raise ValueError("crypto_sign needs sources, and no adapter")
        for group in self.crypto_sign.groups if self.crypto_sign else ():
            for name in set(group.sources).difference(self.sources or ()):
                raise ValueError(f"'{name}' is in crypto_sign.groups, but not in sources")
        return self

    @model_validator(mode="after")
    def _trust_is_declared(self) -> Self:
        if not self.trusted and self.sizes.model_fields_set & {"public_key", "element"}:
            raise ValueError("its own sizes.public_key or sizes.element needs trusted = true")
        if not self.trusted and self.parts:
            raise ValueError("parts are run with every key at hand, so they need trusted = true")
        if self.derived and not self.parts:
            raise ValueError("derived figures need parts")
        if both := self.derived.keys() & set(self.parts):
            raise ValueError(f"'{min(both)}' is both a part and a derived figure")
        return self


class Manifest(Typed):
    format: Literal[1]
    title: str = ""
    description: str = ""
    standard: str = ""
    standard_when: Formula = 1
    security_bits: Annotated[float | str, PlainValidator(_number_or_text)] | None = None
    security_assumes: str = ""
    security_assumes_when: Formula = 1
    nist_category: Formula = 0
    post_quantum: bool | None = None
    forward_secure: bool = False
    constant_time: Where | None = None
    designated_verifier: bool = False
    capacity: Formula = 0
    updates_key: bool = False
    aggregation: Aggregation | None = None
    signers: Formula = 1
    enrolled_by: Name | None = None
    elements: Formula = 0
    longest_context: int = Field(0, ge=0, le=65535)
    deterministic: bool = True
    restarts: bool = False
    time_limit: float = Field(60, gt=0, le=1e6)
    needs_full: Platforms = ()
    needs_full_when: Formula = 1
    require: tuple[str, ...] = ()
    operations: tuple[Name, ...] = ()
    parameters: dict[Symbol, Annotated[Value, BeforeValidator(_lower)]] = {}
    added_parameters: dict[Symbol, Annotated[Value, BeforeValidator(_lower)]] = {}
    constants: dict[Symbol, Value] = {}
    choices: dict[Symbol, dict[Name, dict[Symbol, Value]]] = {}
    sets: dict[Name, dict[Symbol, Value]] = {}
    facts: dict[str, bool | int | float | str] = {}
    sizes: SizeFormulas
    leaks: Leaks = Field(default_factory=Leaks)
    roles: dict[Name, RoleFormulas] = {}
    libraries: dict[Name, LibraryDescription] = {}
    acvp: Acvp | None = None
    key_files: KeyFiles | None = None
    implementations: dict[Name, Implementation] = Field(
        default_factory=lambda: {"default": Implementation()}, min_length=1
    )

    @model_validator(mode="before")
    @classmethod
    def _a_library_knows_its_sizes(cls, content: object) -> object:
        return with_defaults(content)

    @model_validator(mode="before")
    @classmethod
    def _derived_facts_are_not_stated(cls, content: object) -> object:
        for name in DERIVED_FACTS.keys() & content.keys() if isinstance(content, dict) else ():
            raise ValueError(f"remove '{name}'; it follows from having {DERIVED_FACTS[name]}")
        return content

    @model_validator(mode="before")
    @classmethod
    def _facts_may_state_security(cls, content: object) -> object:
        if not isinstance(content, dict) or not isinstance(facts := content.get("facts"), dict):
            return content
        for name in SECURITY_FACTS.keys() & facts.keys() & content.keys():
            raise ValueError(f"'{name}' is stated twice; remove it from [facts]")
        usable = [name for name, types in SECURITY_FACTS.items() if type(facts.get(name)) in types]
        return content | {name: facts[name] for name in usable}

    @model_validator(mode="after")
    def _parameters_agree(self) -> Self:
        used = {table: set(values) for table, values in self.sets.items()}
        used |= {"choices": set(self.choices), "added_parameters": set(self.added_parameters)}
        for table, names in used.items():
            for name in names - self.parameters.keys():
                hint = suggestion(name, self.parameters)
                raise ValueError(f"'{name}' in '{table}' is no parameter; {hint}")
        for table in ("parameters", "added_parameters"):
            for name, value in getattr(self, table).items():
                allowed = self.choices.get(name)
                if (allowed is not None or isinstance(value, str)) and value not in (allowed or {}):
                    cause = f"'{value}' is not in [choices.{name}]"
                    hint = suggestion(str(value), allowed or ())
                    raise ValueError(f"{table}.{name}: {cause}; {hint}")
        return self

    @model_validator(mode="after")
    def _own_libraries_are_new_and_for_the_host(self) -> Self:
        for name in self.libraries.keys() & LIBRARIES:
            raise ValueError(f"libraries.{name}: that is built in; call yours '{name}-own', say")
        for name, one in self.implementations.items():
            if self.libraries.keys() & one.libraries and set(one.targets) != {HOST_PLATFORM}:
                cause = 'a library is for the host only; set targets = ["host"]'
                raise ValueError(f"implementations.{name}: {cause}")
        return self

    @model_validator(mode="after")
    def _restarts_are_stateless(self) -> Self:
        if self.restarts and (self.capacity != 0 or not self.deterministic):
            raise ValueError("restarts = true is for a deterministic scheme without a capacity")
        return self

    @model_validator(mode="after")
    def _an_updated_key_has_state(self) -> Self:
        if self.updates_key and self.capacity == 0:
            raise ValueError("updates_key = true is for a scheme with a capacity")
        if self.updates_key and any(one.streams for one in self.implementations.values()):
            raise ValueError("a streamed signature would leave before updates_key has its turn")
        return self

    @model_validator(mode="after")
    def _references_exist(self) -> Self:
        if (self.signers != 1) != (self.enrolled_by in self.roles):
            raise ValueError("signers and enrolled_by, which names one of the roles, go together")
        for name, one in self.implementations.items():
            other = self.implementations.get(one.stand_in or "")
            if one.stand_in and not (other and other.trusted and not other.stand_in):
                raise ValueError(
                    f"implementations.{name}.stand_in: '{one.stand_in}' is no trusted "
                    "implementation that needs no stand-in itself"
                )
        return self

    @property
    def named_platforms(self) -> dict[str, tuple[str, ...]]:
        """By the key that names them."""
        named = {"needs_full": self.needs_full}
        owners: dict[str, Manifest | Implementation] = {"": self}
        for name, one in self.implementations.items():
            named[f"implementations.{name}.targets"] = one.targets
            owners[f"implementations.{name}."] = one
        for prefix, owner in owners.items():
            named[f"{prefix}leaks.accepted"] = tuple(owner.leaks.accepted if owner.leaks else ())
            if isinstance(owner.constant_time, tuple):
                named[f"{prefix}constant_time"] = owner.constant_time
        return named

    @model_validator(mode="after")
    def _extra_operations_take_pointers(self) -> Self:
        if self.operations and any(one.reads_flash for one in self.implementations.values()):
            raise ValueError("extra operations take pointers, so they do not go with reads_flash")
        return self

    @model_validator(mode="after")
    def _operations_are_distinct(self) -> Self:
        names = [*OWN_OPERATIONS, *SERVER_OPERATIONS, "timing-leaks", *self.operations, *self.roles]
        names += PHASES if self.elements else ()
        names += AGGREGATION if self.aggregation else ()
        names += ["update-key"] if self.updates_key else []
        names += {"verify-batch" for one in self.implementations.values() if one.batch_keys}
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"two operations or roles have the name '{name}'")
        return self
