"""One subject that is to be measured, and the outcomes that it can have."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sigbench.build.program import Program
from sigbench.chip.driver import driver_of
from sigbench.errors import SigbenchError, TimedOut, Unavailable
from sigbench.link.worker import Worker
from sigbench.measure.records import (
    TIMING_LEAKS,
    Basis,
    Outcome,
    Record,
    Series,
    Status,
    Subject,
    lengths,
    sized,
)
from sigbench.operations import LOADS, OPERATIONS, PHASES, SERVER_OPERATIONS, SIGNING, Side
from sigbench.plugins.variant import Variant
from sigbench.targets import Target

NEVER_CALLED = "it was never called"

# Takes the variant, the time limit, the CPU and the environment.
WorkerStarter = Callable[[Variant, float | None, int | None, Mapping[str, str] | None], Worker]


class Settings(Record):
    full: bool = False
    samples: int | None = None  # for each operation; by default, what fits a budget of time
    time_limit: float | None = None  # seconds, in place of the manifest's
    seed: str = "sigbench"
    profile: bool = False  # in the simulator, also count the cycles of each function


@dataclass(frozen=True)
class HostBuild:
    variant: Variant
    program: Program

    def start(
        self,
        settings: Settings,
        cpu: int | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> Worker:
        return self._starter()(self.variant, settings.time_limit, cpu, environment)

    def _starter(self) -> WorkerStarter:
        return partial(Worker, self.program.build())


@dataclass(frozen=True)
class Task:
    variant: Variant
    target: Target
    message_bytes: int
    # A load among them gives no outcome if the plugin turns out to have no such function.
    operations: tuple[str, ...]
    counts: bool = False
    signatures: int = 1
    keys: int = 1

    @property
    def subject(self) -> Subject:
        return Subject(
            scheme=self.variant.scheme.name,
            parameters=self.variant.parameter_text,
            implementation=self.variant.implementation_name,
            target=self.target.name,
            message_bytes=self.message_bytes,
            flags=" ".join(self.variant.flags),
            signatures=self.signatures,
            keys=self.keys,
        )

    def only(self, operations: Collection[str]) -> "Task":
        return replace(self, operations=tuple(n for n in self.operations if n in operations))

    def without(self, operations: Collection[str]) -> "Task":
        return self.only(set(self.operations).difference(operations))

    @property
    def on_many(self) -> "Task":
        """With only the operations on many signatures at once."""
        return self.only(self.variant.many_operations)

    def refused(self, status: Status, reason: str, needs_bytes: int | None = None) -> list[Outcome]:
        """An outcome without figures for each operation."""
        operations = [name for name in self.operations if name not in LOADS] or self.operations
        return [
            Outcome(
                subject=self.subject,
                operation=operation,
                status=status,
                reason=reason,
                needs_bytes=needs_bytes,
            )
            for operation in operations
        ]

    def stopped_by(self, error: SigbenchError) -> list[Outcome]:
        if isinstance(error, Unavailable):
            return self.refused("unavailable", str(error))
        return self.refused("timed-out" if isinstance(error, TimedOut) else "failed", str(error))

    def size_series(self, signature_lengths: Sequence[int], basis: Basis) -> list[Series]:
        """The sizes of the key, and of the signatures that were made."""
        sizes = self.variant.sizes
        carried = min(self.message_bytes, sizes.recovered)
        values = {
            "public_key": [self.variant.scheme_public_key_bytes],
            "secret_key": [sizes.secret_key + sizes.secret_table + sizes.state],
            "state": [sizes.state],
            "signature": signature_lengths,
            "overhead": [length - carried for length in signature_lengths],
            "index": [sizes.index],
        }
        return [lengths(name, one, basis) for name, one in values.items()]

    def role_series(self, operation: str) -> list[Series]:
        """The sizes that go with an operation that is a role's answer, and none for another."""
        return [
            sized(metric, size)
            for role in self.variant.roles
            if role.name == operation
            for metric, size in (
                ("role_key", role.key),
                ("request", role.request),
                ("reply", role.reply),
            )
        ]


def extra_operations_of(variant: Variant, target: Target) -> tuple[str, ...]:
    """Those that are measured only when asked for by name, each in a job of its own."""
    own = platform_operations(target)
    return (*(name for name in own if own[name].applies_to(variant)), TIMING_LEAKS)


def platform_operations(target: Target) -> Mapping[str, Any]:
    """A driver's OPERATIONS, each a measure.chip.bench.PlatformOperation."""
    return getattr(driver_of(target.chip), "OPERATIONS", {}) if target.chip else {}


def side_of(variant: Variant, operation: str) -> Side:
    """A platform's own operations, and the search for leaks, are the signer's."""
    if operation in variant.manifest.operations:
        return "verify"
    return OPERATIONS[operation].side if operation in OPERATIONS else "sign"


def operations_of(variant: Variant, target: Target) -> tuple[str, ...]:
    """All that one signature can be timed at, in the order of its life."""
    implementation = variant.implementation
    signing = tuple(n for n in SIGNING if n != "update-key" or variant.manifest.updates_key)
    if target.chip:
        return ("keygen", *signing, "load-verifier", *variant.manifest.operations, "verify")
    if implementation.parts:
        return (*implementation.parts, *implementation.derived)
    if implementation.trusted:
        return signing
    if implementation.stand_in:
        asked = [role.name for role in variant.roles if role.request]
        phases = PHASES if variant.sizes.element else ()
        return ("keygen", *signing, "load-verifier", *phases, *asked, "verify")
    return (
        *("keygen", *signing, "load-verifier"),
        *variant.manifest.operations,
        *(role.name for role in variant.roles if role.request),
        "verify",
        *(["recover"] if variant.sizes.recovered else []),
        *(SERVER_OPERATIONS if any(role.request for role in variant.roles) else ()),
    )
