"""Secret key files: the constant key, its table and the signer's state."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from sigbench.errors import InputError
from sigbench.keys.disk import (
    erase_end,
    is_at,
    naming,
    open_key,
    refuse_unfinished,
    replace_only_copy,
)
from sigbench.keys.format import decode, encode, has_header, new_header
from sigbench.keys.matching import NamedScheme, require_length
from sigbench.link.signer import Secrets
from sigbench.plugins.variant import Variant
from sigbench.progress import say


@dataclass(frozen=True)
class SecretKey:
    path: Path
    variant: Variant
    pair: str
    secrets: Secrets
    parameters: str  # as its header has them


def signer_bytes(secrets: Secrets) -> bytes:
    return secrets.secret_key + secrets.secret_table + secrets.state


def encode_secret_key(variant: Variant, pair: str, secrets: Secrets, parameters: str) -> bytes:
    """A key keeps the text of its `parameters`, which shows those that its scheme did not have."""
    body = signer_bytes(secrets)
    header = new_header("secret key", variant, pair, len(body))
    return encode(header.model_copy(update={"parameters": parameters}), body)


def read_secret_key(file: BinaryIO, path: Path, named: NamedScheme) -> SecretKey:
    with naming(path):
        refuse_unfinished(path)
        wanted = f"a secret key of {named.scheme.name}"
        if not has_header(file):
            wanted += ", not a public key"
        key = decode(file, path, wanted)
    variant = named.for_key(key, "secret key")
    sizes = variant.sizes
    state = sizes.secret_key + sizes.secret_table
    require_length(key, variant, state + sizes.state)
    body = key.body
    secrets = Secrets(body[: sizes.secret_key], body[sizes.secret_key : state], body[state:])
    return SecretKey(path, variant, key.header.pair, secrets, key.header.parameters)


def peek_secret_key(path: Path, named: NamedScheme) -> SecretKey:
    """Without its lock, so another signer may replace and erase the file while it is read."""
    while True:
        with open_key(path) as file:
            try:
                return read_secret_key(file, path, named)
            except InputError:
                if is_at(file.fileno(), path):
                    raise


def store_state(file: BinaryIO, key: SecretKey, state: bytes) -> None:
    """Replaces the key, whose open `file` is locked, by one with a new state."""
    secrets = replace(key.secrets, state=state)
    content = encode_secret_key(key.variant, key.pair, secrets, key.parameters)
    subject = f"this stateful key of {key.variant.scheme.name}"
    with naming(key.path, f"cannot store the new state of {subject}, so nothing is signed"):
        replace_only_copy(file, key.path, content, subject, "repeat an index")
    if key.variant.manifest.forward_secure:
        try:
            erase_end(file, len(state))
        except OSError as error:
            cause = error.strerror or error
            say(f"warning: {key.path}: cannot overwrite the key's earlier state: {cause}")
