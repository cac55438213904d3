"""Makes the secret key of one more signer under an existing public key."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sigbench.errors import InputError
from sigbench.files import sync
from sigbench.keys.disk import PRIVATE, naming, new_file, real_path, write_through
from sigbench.keys.folder import SECRET_KEY, draft_folder
from sigbench.keys.format import read_key_file
from sigbench.keys.holders import holder_in
from sigbench.keys.matching import NamedScheme
from sigbench.keys.running import blaming, running
from sigbench.keys.secret import encode_secret_key
from sigbench.link.protocol import Status
from sigbench.plugins.variant import Variant
from sigbench.workspace import Workspace

LEDGER_SUFFIX = ".enrolled"
LEDGER_ENTRY = b"sigbench-enrolled 1\n"


def enrol_signer(workspace: Workspace, scheme: str, path: Path, signer: int, folder: Path) -> Path:
    """Gives the path of the new secret key."""
    named = NamedScheme.parse(workspace, scheme)
    role = named.scheme.manifest.enrolled_by
    if role is None:
        raise InputError(f"{named.scheme.name} has one signer for each public key; use keygen")
    key = read_key_file(path, f"the {role} key of {named.scheme.name}")
    variant = named.for_key(key, "role key")
    holder = holder_in(key, variant)
    if holder.role.name != role:
        raise InputError(f"{path}: the key of the {holder.role.name}, but the {role} enrols")
    if not 1 <= signer < variant.signers:
        raise InputError(
            f"--signer {signer}: give 1 to {variant.signers - 1:,}; keygen made signer 0"
        )
    with draft_folder(folder, [SECRET_KEY]) as draft:
        with running(workspace, variant.signer) as worker, blaming(variant, {Status.KEY: path}):
            secrets = worker.enrol(key.body[: holder.role.key], signer)
        entry = _record(path, key.header.pair, signer, variant)
        with (
            _removed_on_error(draft / SECRET_KEY, entry),
            new_file(draft / SECRET_KEY, PRIVATE) as file,
        ):
            write_through(file, encode_secret_key(variant, key.header.pair, secrets))
    return folder / SECRET_KEY


def _record(path: Path, pair: str, signer: int, variant: Variant) -> Path:
    """Comes before the key exists: a kill can waste a number, but never gives one out twice."""
    place = real_path(path)
    entry = place.with_name(place.name + LEDGER_SUFFIX) / f"{pair}-{signer}"
    with naming(entry.parent, "cannot record the signer"):
        entry.parent.mkdir(exist_ok=True)
        try:
            with new_file(entry, PRIVATE) as file, _removed_on_error(entry):
                write_through(file, LEDGER_ENTRY)
                sync(entry.parent)
                sync(place.parent)
        except FileExistsError:
            raise InputError(
                f"{entry}: signer {signer} of this {variant.scheme.name} key is enrolled "
                "already, and a second key would repeat its indices; choose another number"
            ) from None
    return entry


@contextmanager
def _removed_on_error(*paths: Path) -> Iterator[None]:
    """A full disk gives the number back, since no key has it yet."""
    try:
        yield
    except OSError:
        for path in paths:
            path.unlink(missing_ok=True)
        raise
