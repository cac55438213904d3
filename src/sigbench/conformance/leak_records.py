"""What a search for timing leaks finds, and what a manifest says about leaks."""

from dataclasses import dataclass

from sigbench.conformance.places import Place
from sigbench.errors import InputError
from sigbench.plugins.manifest import Leaks
from sigbench.plugins.variant import Variant

BRANCH = "a branch depends on a secret"


@dataclass(frozen=True)
class Leak:
    what: str  # such as "a branch depends on a secret"
    places: tuple[Place, ...]  # where it is, then the callers
    foreign: bool = False  # in a library, where nobody can declare a value public

    def __str__(self) -> str:
        return f"{self.what} at {self.places[0]}" if self.places else self.what

    @property
    def portable(self) -> str:
        return f"{self.what} at {self.places[0].portable}" if self.places else self.what


@dataclass(frozen=True)
class Leakage:
    leaks: tuple[Leak, ...]
    coverage: str  # what was searched, and how


def declared_leaks(variant: Variant) -> Leaks:
    return variant.implementation.leaks or variant.manifest.leaks


def public_ranges(variant: Variant) -> dict[str, list[range]]:
    """By the part of the key. Empty ranges are left out."""
    scheme = variant.scheme
    ranges: dict[str, list[range]] = {}
    for part, pairs in declared_leaks(variant).public:
        key, size = f"leaks.public.{part}", getattr(variant.sizes, part)
        found = [range(*(scheme.count(key, f, variant.parameters) for f in pair)) for pair in pairs]
        for one in found:
            if not one.start <= one.stop <= size:
                raise InputError(
                    f"{scheme.manifest_path}: {key}: [{one.start}, {one.stop}] is no range "
                    f"[from, up to] within the {size:,} bytes of sizes.{part}"
                )
        ranges[part] = [one for one in found if one]
    return ranges
