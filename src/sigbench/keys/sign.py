"""Signs a file. A stateful key's new state is on the disk before the signature is written."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sigbench.errors import Failure, InputError
from sigbench.keys.disk import locked_key
from sigbench.keys.inputs import read_message, read_passphrase, require_context
from sigbench.keys.matching import NamedScheme
from sigbench.keys.output import open_output
from sigbench.keys.outside import (
    DER_BYTES,
    OutsideSecret,
    has_der_signatures,
    read_outside_secret,
    to_der,
)
from sigbench.keys.running import SEED_BYTES, blaming, running
from sigbench.keys.secret import SecretKey, peek_secret_key, read_secret_key, store_state
from sigbench.link.protocol import Status
from sigbench.link.signer import PluginError, Signed
from sigbench.link.worker import Worker
from sigbench.workspace import Workspace


@dataclass(frozen=True)
class Signing:
    """The files and options of one signature."""

    key: Path
    message: Path
    signature: Path
    context: bytes = b""
    passphrase: Path | None = None
    der: bool | None = None  # by default, where the key is OpenSSL's and the scheme has that form


def sign_file(workspace: Workspace, scheme: str, files: Signing) -> None:
    named = NamedScheme.parse(workspace, scheme)
    key = _read_key(files, named)
    variant = key.variant
    require_context(variant, files.context)
    is_der = isinstance(key, OutsideSecret) if files.der is None else files.der
    # Whatever can wait or fail comes before the key's lock: pipes, the output and the build.
    message = read_message(files.message)
    inputs = [path for path in (files.key, files.message, files.passphrase) if path]
    with open_output(files.signature, variant.sizes.signature + DER_BYTES, inputs) as write:
        causes = {Status.KEY: files.key, Status.EXHAUSTED: files.key, Status.MESSAGE: files.message}
        with running(workspace, variant) as worker, blaming(variant, causes):
            worker.set_context(files.context)
            if variant.stateful:
                [signature] = sign_and_store(worker, named, files.key, [message])
            else:
                worker.open_signer(
                    key.secrets if isinstance(key, SecretKey) else key.expand(worker)
                )
                signature = worker.sign(message).signature
        write(to_der(signature) if is_der and has_der_signatures(variant) else signature)


def _read_key(files: Signing, named: NamedScheme) -> SecretKey | OutsideSecret:
    passphrase = read_passphrase(files.passphrase) if files.passphrase else None
    if outside := read_outside_secret(files.key, named, passphrase):
        return outside
    return peek_secret_key(files.key, named)


def sign_and_store(
    worker: Worker, named: NamedScheme, path: Path, messages: Sequence[bytes]
) -> list[bytes]:
    """For a stateful key. Its new state is on the disk before any signature is returned."""
    with locked_key(path) as file:
        key = read_secret_key(file, path, named)
        if key.variant != worker.variant:
            raise InputError(f"{path}: was replaced by another key while it was in use")
        worker.open_signer(key.secrets)
        signed = [_sign_at_next_index(worker, key, message) for message in messages[:-1]]
        seed = os.urandom(SEED_BYTES)
        worker.seed(seed)
        signed.append(_sign_at_next_index(worker, key, messages[-1]))
        _require_moved(worker, key, signed, messages[-1], seed)
        store_state(file, key, signed[-1].state)
    return [one.signature for one in signed]


def _sign_at_next_index(worker: Worker, key: SecretKey, message: bytes) -> Signed:
    """The plugin is trusted neither to stop at the end of the key nor to advance its index."""
    variant = key.variant
    index = worker.index()
    if index >= variant.capacity:
        raise InputError(
            f"{key.path}: this key of {variant.spec} is exhausted: "
            f"it has made all of its {variant.capacity:,} signatures"
        )
    signed = worker.sign(message)
    if len(signed.state) == variant.sizes.state:
        worker.set_state(signed.state)
        if worker.index() == index + 1:
            return signed
    raise Failure("sign: the signer's index did not advance as it should")


def _require_moved(
    worker: Worker, key: SecretKey, signed: Sequence[Signed], message: bytes, seed: bytes
) -> None:
    """The next command has only the stored state, so a new process must carry on from that.

    Both processes sign the last message again, with its randomness, at the next index. Those
    signatures go nowhere. They must be equal, and unlike the one that is about to be released.
    """
    states = {key.secrets.state, *(one.state for one in signed)}
    if len(states) <= len(signed):
        raise _stuck("signing did not change it")
    index = worker.index()
    with Worker(worker.program, key.variant) as restarted:
        restarted.set_context(worker.context)
        restarted.open_signer(replace(key.secrets, state=signed[-1].state))
        if (found := restarted.index()) != index:
            raise _stuck(f"a new process finds index {found:,} in it, and not {index:,}")
        if index == key.variant.capacity:
            return
        following = _try_signing(restarted, message, seed)
    if following == signed[-1].signature:
        raise _stuck("a new process makes the same signature from it again")
    if following != _try_signing(worker, message, seed):
        raise _stuck("a new process signs otherwise than this one would")


def _try_signing(worker: Worker, message: bytes, seed: bytes) -> bytes | None:
    worker.seed(seed)
    try:
        return worker.sign(message).signature
    except PluginError:
        return None


def _stuck(cause: str) -> Failure:
    return Failure(
        f"sign: the signer's state did not advance as it should, so nothing is signed: {cause}. "
        "Keep all that changes in signer->state, and take randomness from signer->random alone"
    )
