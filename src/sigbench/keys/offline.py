"""Builds a verifier's elements ahead of the signatures that will need them."""

import re
from dataclasses import dataclass
from pathlib import Path

from sigbench.errors import InputError
from sigbench.keys.elements import ElementStore, require_elements
from sigbench.keys.matching import NamedScheme
from sigbench.keys.public import read_public_key
from sigbench.keys.running import blaming, running
from sigbench.link.elements import Selection
from sigbench.link.protocol import Status
from sigbench.link.signer import Secrets
from sigbench.plugins.variant import Variant
from sigbench.workspace import Workspace

RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?")


@dataclass(frozen=True)
class Stock:
    folder: Path
    built: int
    found: int


def build_offline(
    workspace: Workspace,
    scheme: str,
    key: Path,
    folder: Path,
    origin: tuple[int, int],
    numbers: str | None = None,
) -> Stock:
    """`origin` is a signer and an index, and `numbers` is as in "0-63,100"; by default all."""
    public_key = read_public_key(key, NamedScheme.parse(workspace, scheme))
    variant = public_key.variant
    require_elements(public_key, "there is nothing to build")
    wanted = select_elements(variant, *origin, numbers)
    store = ElementStore(folder, public_key)
    missing = store.missing(wanted)
    if missing.numbers:
        with (
            running(workspace, variant) as worker,
            blaming(variant, {Status.KEY: key}),
            worker.showing_progress(f"{variant.spec}: {len(missing.numbers):,} elements"),
        ):
            worker.open_verifier(
                key, Secrets(verifier_state=public_key.first_state), public_key.offset
            )
            store.build(worker, missing)
    built = len(missing.numbers)
    return Stock(store.path(wanted, 0).parent, built, len(wanted.numbers) - built)


def select_elements(variant: Variant, signer: int, index: int, numbers: str | None) -> Selection:
    limits = {"--signer": (signer, variant.signers), "--index": (index, variant.capacity or 1)}
    for option, (value, limit) in limits.items():
        if not 0 <= value < limit:
            raise InputError(f"{option} {value}: {variant.scheme.name} has 0 to {limit - 1:,}")
    everything = range(variant.elements)
    return Selection(signer, index, everything if numbers is None else _parse(numbers, everything))


def _parse(text: str, allowed: range) -> list[int]:
    numbers: set[int] = set()
    for item in text.split(","):
        match = RANGE.fullmatch(item)
        if not (match and int(match[1]) <= int(match[2] or match[1]) < len(allowed)):
            raise InputError(
                f"--numbers: '{item}' is no number or range from 0 to {len(allowed) - 1}, "
                "as in 0-63,100"
            )
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(numbers)
