"""The file in which a verifier that has state keeps it, beside the public key."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sigbench.keys.disk import SHARED, locked_key, naming, real_path, replacing
from sigbench.keys.format import encode, new_header, read_key_file
from sigbench.keys.matching import require_kind, require_length, require_pair
from sigbench.keys.public import PublicKey
from sigbench.progress import say

SUFFIX = ".state"


def state_path(public_key: Path) -> Path:
    place = real_path(public_key)
    return place.with_name(place.name + SUFFIX)


@contextmanager
def locked_state(public_key: PublicKey) -> Iterator[bytes]:
    """The current state. The lock is the public key's, since the state may have no file yet."""
    if not public_key.variant.sizes.verifier_state:
        yield b""
        return
    with locked_key(public_key.path):
        yield _read_state(public_key)


def store_verifier_state(public_key: PublicKey, state: bytes) -> None:
    if not state:
        return
    path = state_path(public_key.path)
    first = not os.path.lexists(path)
    content = encode(
        new_header("verifier state", public_key.variant, public_key.pair, len(state)), state
    )
    doing = "cannot store the verifier's state, so the signature is not accepted"
    with naming(path, doing), replacing(real_path(path), content, SHARED):
        pass
    if first:
        say(f"This verifier started at the key's first index, and keeps its state in {path}.")


def _read_state(public_key: PublicKey) -> bytes:
    path = state_path(public_key.path)
    if not os.path.lexists(path):
        return public_key.first_state
    variant = public_key.variant
    stored = read_key_file(path, f"a verifier state of {variant.scheme.name}")
    require_kind(stored, "verifier state", variant.scheme.name)
    require_pair(stored, public_key.pair, variant)
    require_length(stored, variant, variant.sizes.verifier_state)
    return stored.body
