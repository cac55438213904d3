"""What a manifest says about security, and the one rule by which levels are compared."""

import math
import reprlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from sigbench.errors import InputError
from sigbench.plugins.parameters import Parameters
from sigbench.plugins.variant import Scheme, Variant

SOUND_BITS = 112
# A count this far below 128, 192 or 256 still belongs to that level, as FourQ's 123 does.
LEVEL_MARGIN = 8
MOST_BITS = 4096
NIST_CATEGORIES = 5
# For a new manifest. They are comments, so that no table prints a claim that nobody made.
MANIFEST_LINES = """\
# State what holds for your scheme, and remove the #. docs/reference/security.md defines each key.
# security_bits = 128   # a formula of the parameters: classical, against chosen messages
# security_assumes = "" # a condition without which those bits do not hold
# nist_category = 1
# post_quantum = true
# constant_time = true
# forward_secure = false
# designated_verifier = false
"""


@dataclass(frozen=True)
class Security:
    """None stands for what the manifest does not say. The names are those of the facts."""

    security_bits: int | None
    security_assumes: str | None
    nist_category: int | None
    stateful: bool
    post_quantum: bool | None
    forward_secure: bool
    constant_time: bool | None
    needs_servers: bool
    designated_verifier: bool

    @property
    def weak(self) -> bool:
        return self.security_bits is not None and self.security_bits < SOUND_BITS

    @property
    def facts(self) -> dict[str, bool | int | float | str]:
        return {name: value for name, value in asdict(self).items() if value is not None}


def security_of(variant: Variant) -> Security:
    manifest, scheme, parameters = variant.manifest, variant.scheme, variant.parameters
    category = 0
    if scheme.evaluate("standard_when", manifest.standard_when, parameters):
        category = scheme.count(
            "nist_category", manifest.nist_category, parameters, NIST_CATEGORIES
        )
    assumes = scheme.evaluate("security_assumes_when", manifest.security_assumes_when, parameters)
    requests = [
        scheme.count(f"roles.{name}.request", role.request, parameters)
        for name, role in manifest.roles.items()
    ]
    return Security(
        security_bits=security_bits(scheme, parameters),
        security_assumes=(manifest.security_assumes or None) if assumes else None,
        nist_category=category or None,
        stateful=variant.stateful,
        post_quantum=manifest.post_quantum,
        forward_secure=manifest.forward_secure,
        constant_time=_constant_time(variant),
        needs_servers=any(requests),
        designated_verifier=manifest.designated_verifier,
    )


def level_of(bits: float) -> float:
    """The level to which a count belongs: 112, 128, 192 or 256. A weaker count is its own."""
    for level in (256, 192, 128):
        if bits >= level - LEVEL_MARGIN:
            return level
    return min(bits, SOUND_BITS)


def mixes_levels(counts: Iterable[float]) -> bool:
    return len({level_of(bits) for bits in counts}) > 1


def is_weaker(bits: float, counts: Iterable[float]) -> bool:
    """Whether a row is below the level of the strongest row of its table."""
    return level_of(bits) < max(map(level_of, counts), default=0)


def security_bits(scheme: Scheme, parameters: Parameters) -> int | None:
    """In whole bits, since no count of an attack is finer."""
    formula = scheme.manifest.security_bits
    if formula is None:
        return None
    bits = scheme.evaluate("security_bits", formula, parameters)
    if isinstance(bits, bool) or not isinstance(bits, int | float) or not 0 <= bits <= MOST_BITS:
        raise InputError(
            f"{scheme.manifest_path}: security_bits: '{formula}' gives "
            f"{reprlib.repr(bits)}, which is no number from 0 to {MOST_BITS:,}"
        )
    return math.floor(bits + 0.5)


def _constant_time(variant: Variant) -> bool | None:
    manifest, own = variant.manifest, variant.implementation
    if variant.accepted_leak:
        return False
    stated = manifest.constant_time if own.constant_time is None else own.constant_time
    return not set(stated).isdisjoint(variant.platforms) if isinstance(stated, tuple) else stated
