"""Runs the holder of a key file as a server."""

import signal
from collections.abc import Callable
from pathlib import Path

from sigbench.address import Address
from sigbench.errors import InputError
from sigbench.keys.credential import credential_in
from sigbench.keys.format import read_key_file
from sigbench.keys.holders import holder_in
from sigbench.keys.matching import NamedScheme
from sigbench.keys.running import blaming, built
from sigbench.link.protocol import Status
from sigbench.parties.party import Party
from sigbench.parties.server import serve_party
from sigbench.workspace import Workspace


def read_party(workspace: Workspace, scheme: str | None, path: Path) -> Party:
    """Without a `scheme`, the file's own is used."""
    key = read_key_file(path, "a holder's key")
    named = NamedScheme.parse(workspace, scheme or key.header.scheme)
    variant = named.for_key(key, "role key")
    holder = holder_in(key, variant)
    role = holder.role
    if not role.request:
        raise InputError(f"{path}: {holder.name} takes no requests, so there is nothing to serve")
    credential = credential_in(key, role.key)
    program = built(workspace, variant)
    return Party(variant, program, role, holder.number, key.body[: role.key], credential)


def serve_file(
    workspace: Workspace,
    scheme: str | None,
    path: Path,
    address: Address,
    announce: Callable[[str], object],
) -> None:
    """Returns after SIGINT or SIGTERM."""
    party = read_party(workspace, scheme, path)
    signals: list[int] = []

    def ready(bound: Address) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda caught, frame: signals.append(caught))
        name = party.variant.scheme.name
        announce(f"{party.role.name} {party.number} of {name} is listening on {bound}")

    with blaming(party.variant, {Status.KEY: path}):
        serve_party(party, address, ready, stopped=lambda: bool(signals))
