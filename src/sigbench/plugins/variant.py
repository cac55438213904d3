"""A scheme with its parameters and implementation chosen, and its formulas evaluated."""

import functools
import reprlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sigbench.errors import InputError
from sigbench.formula import evaluate
from sigbench.operations import AGGREGATION, Side
from sigbench.platforms import HOST_PLATFORM
from sigbench.plugins.adapters import libraries_for
from sigbench.plugins.manifest import Formula, Implementation, Manifest, SizeFormulas
from sigbench.plugins.parameters import Parameters, format_parameters, join_spec

SIZE_LIMIT = 2**32 - 1
ELEMENT_LIMIT = 2**20


@functools.lru_cache(maxsize=4096)
def _evaluate(formula: str, symbols: tuple[tuple[str, int | str], ...]) -> Any:
    """A plan asks for the same few hundreds of times, and a count of attacks is a long sum."""
    return evaluate(formula, dict(symbols))


@dataclass(frozen=True)
class Scheme:
    name: str
    folder: Path
    manifest: Manifest

    @property
    def manifest_path(self) -> Path:
        return self.folder / "scheme.toml"

    @property
    def title(self) -> str:
        return self.manifest.title or self.name

    def symbols(self, parameters: Parameters) -> Parameters:
        """The parameters, and the constants that follow from them."""
        symbols = dict(self.manifest.constants)
        for name, values in self.manifest.choices.items():
            symbols |= values[str(parameters[name])]
        return symbols | parameters

    def evaluate(self, key: str, formula: Formula | float, parameters: Parameters) -> Any:
        if not isinstance(formula, str):
            return formula
        try:
            return _evaluate(formula, tuple(self.symbols(parameters).items()))
        except InputError as error:
            raise InputError(f"{self.manifest_path}: {key}: {error}") from error

    def count(
        self, key: str, formula: Formula, parameters: Parameters, limit: int = SIZE_LIMIT
    ) -> int:
        value = self.evaluate(key, formula, parameters)
        if isinstance(value, int | float) and 0 <= value <= limit and value == int(value):
            return int(value)
        raise InputError(
            f"{self.manifest_path}: {key}: '{formula}' gives {reprlib.repr(value)}, "
            f"which is no whole number from 0 to {limit:,}"
        )


@dataclass(frozen=True)
class Sizes:
    public_key: int
    public_slice: int
    secret_key: int
    secret_table: int
    state: int
    verifier_state: int
    signer_cache: int
    verifier_cache: int
    signature: int
    recovered: int
    index: int
    prepared: int
    seed: int
    element: int


@dataclass(frozen=True)
class Role:
    name: str
    holders: int
    key: int
    cache: int
    request: int
    reply: int


@dataclass(frozen=True)
class Variant:
    scheme: Scheme
    parameters: Parameters
    implementation_name: str
    capacity: int
    sizes: Sizes
    roles: tuple[Role, ...]
    signers: int = 1
    elements: int = 0
    flags: tuple[str, ...] = ()  # for the compiler, asked for with it; they come after all others
    platforms: tuple[str, ...] = (HOST_PLATFORM,)  # where it runs, the most exact name first
    image: Side | None = None  # what it is built to do, on a chip

    @property
    def manifest(self) -> Manifest:
        return self.scheme.manifest

    @property
    def implementation(self) -> Implementation:
        own = self.manifest.implementations[self.implementation_name]
        if own.streams_key:
            key = f"implementations.{self.implementation_name}.streams_key_when"
            if not self.scheme.evaluate(key, own.streams_key_when, self.parameters):
                own = own.model_copy(update={"streams_key": False})
        if not own.adapter:
            return own
        chosen = [table for choice in self.manifest.choices.values() for table in choice.values()]
        libraries = libraries_for(own.libraries, [self.manifest.constants, *chosen])
        return own.model_copy(update={"libraries": libraries})

    @property
    def parameter_text(self) -> str:
        return format_parameters(self.parameters)

    @property
    def spec(self) -> str:
        """The full name, which resolves to this variant again."""
        return join_spec(self.scheme.name, self.parameter_text, self.implementation_name)

    @property
    def stateful(self) -> bool:
        return self.capacity > 0

    @property
    def standard(self) -> str:
        """The standard that these parameters belong to, or "" if there is none."""
        covered = self.scheme.evaluate(
            "standard_when", self.manifest.standard_when, self.parameters
        )
        return self.manifest.standard if covered else ""

    @property
    def longest_context(self) -> int:
        """An imported folder's interface has no context string."""
        return 0 if self.implementation.crypto_sign else self.manifest.longest_context

    @property
    def many_operations(self) -> dict[str, bool]:
        """Those on many signatures at once, each with whether it takes several keys."""
        own, aggregation = self.implementation, self.manifest.aggregation
        found: dict[str, bool] = {}
        if own.trusted or own.stand_in:
            return found
        if aggregation and not own.crypto_sign:
            found |= dict.fromkeys(AGGREGATION, aggregation.keys == "many")
        if own.batch_keys:
            found["verify-batch"] = own.batch_keys == "many"
        if "verify-each" not in (*self.manifest.operations, *self.manifest.roles):
            found["verify-each"] = True
        return found

    def aggregate_bytes(self, signatures: int) -> int:
        """The longest aggregate of that many."""
        assert self.manifest.aggregation
        symbols = self.parameters | {"signatures": signatures}
        return self.scheme.count("aggregation.bytes", self.manifest.aggregation.bytes, symbols)

    def needs_full(self, side: Side) -> bool:
        """Whether this is measured here only with --full."""
        if set(self.platforms).isdisjoint(self.manifest.needs_full):
            return False
        symbols: Parameters = {"operation": side, "platform": self.platforms[0]}
        formula = self.manifest.needs_full_when
        return bool(self.scheme.evaluate("needs_full_when", formula, symbols | self.parameters))

    def obstacle(self, side: Side) -> str:
        """Why a chip cannot do this, or ""."""
        if reason := self.implementation.not_on_chips.get(side):
            return reason
        if side == "verify" and (asked := [role.name for role in self.roles if role.request]):
            return f"its verifier asks a server ({', '.join(asked)}), and a chip has none to ask"
        if side != "sign" and self.implementation.trusted:
            return "this implementation only stands in for the scheme's real verifier and keys"
        return ""

    @property
    def is_borrowed(self) -> bool:
        """Whether it was written for other chips than this one."""
        return set(self.platforms).isdisjoint(self.implementation.targets)

    @property
    def accepted_leak(self) -> str:
        """Why a signer that depends on its secrets is accepted here, or ""."""
        accepted = (self.implementation.leaks or self.manifest.leaks).accepted
        return next((accepted[name] for name in self.platforms if name in accepted), "")

    @property
    def whole_public_key_bytes(self) -> int:
        return self.sizes.public_key + self.sizes.public_slice * self.capacity

    @property
    def scheme_public_key_bytes(self) -> int:
        """What a real verifier holds, which is not what a trusted one does."""
        formula = self.manifest.sizes.public_key
        head = self.scheme.count("sizes.public_key", formula, self.parameters)
        return head + self.sizes.public_slice * self.capacity

    @property
    def signer(self) -> "Variant":
        """The implementation that signs for this one, with a verifier that is quick."""
        name = self.implementation.stand_in
        if not name:
            return self
        other = make_variant(self.scheme, self.parameters, name)
        return replace(other, flags=self.flags, platforms=self.platforms, image=self.image)

    @property
    def own_flags(self) -> tuple[str, ...]:
        """What the plugin's own sources add. Those asked for come again, to have the last word."""
        own = self.implementation.flags
        return (*own, *self.flags) if own else ()


def make_variant(scheme: Scheme, parameters: Parameters, implementation: str) -> Variant:
    manifest = scheme.manifest
    own = manifest.implementations[implementation].sizes
    sizes = {
        name: scheme.count(
            f"sizes.{name}",
            getattr(own if name in own.model_fields_set else manifest.sizes, name),
            parameters,
        )
        for name in SizeFormulas.model_fields
    }
    roles = tuple(
        Role(name, **{key: scheme.count(f"roles.{name}.{key}", f, parameters) for key, f in role})
        for name, role in manifest.roles.items()
        if not (role.request and manifest.implementations[implementation].trusted)
    )
    capacity = scheme.count("capacity", manifest.capacity, parameters, limit=2**63)
    if bool(capacity) != bool(sizes["state"]):
        raise InputError(
            f"{scheme.manifest_path}: a stateful scheme needs both capacity and sizes.state"
        )
    if sizes["public_slice"] and not capacity:
        raise InputError(f"{scheme.manifest_path}: sizes.public_slice needs a capacity")
    if sizes["recovered"] and manifest.operations:
        cause = "extra operations need the whole message, which sizes.recovered withholds"
        raise InputError(f"{scheme.manifest_path}: {cause}")
    signers = scheme.count("signers", manifest.signers, parameters, limit=2**63)
    elements = scheme.count("elements", manifest.elements, parameters, limit=ELEMENT_LIMIT)
    if sizes["element"] and not (elements and manifest.implementations[implementation].stand_in):
        cause = "sizes.element needs elements, and an implementation with a stand_in"
        raise InputError(f"{scheme.manifest_path}: {cause}")
    variant = Variant(
        scheme, parameters, implementation, capacity, Sizes(**sizes), roles, signers, elements
    )
    if manifest.aggregation:
        variant.aggregate_bytes(1)
    return variant
