"""Asks a plugin about many signatures at once."""

import tempfile
from pathlib import Path

from sigbench.link import many
from sigbench.link.signer import Secrets


def hold(plugin, public_keys):
    """A member's key is its place in this list."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(public_keys))]
        for path, public_key in zip(paths, public_keys, strict=True):
            path.write_bytes(public_key)
        many.hold_keys(plugin.worker, [(path, Secrets()) for path in paths])


def accepts_batch(plugin, members):
    """Verifying them one by one must give the same."""
    batch, each = (
        many.decide(plugin.worker, operation, many.Group(members)).accepted
        for operation in ("verify-batch", "verify-each")
    )
    assert batch == each
    return batch


def accepts_aggregate(plugin, members, aggregate):
    return many.decide(plugin.worker, "verify-aggregate", many.Group(members, aggregate)).accepted
