"""Opening, locking and replacing the files that hold keys."""

import fcntl
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sigbench.errors import InputError
from sigbench.files import digest, sync

PRIVATE = 0o600
SHARED = 0o666
UNFINISHED = ".partial"


@contextmanager
def naming(path: Path, doing: str = "") -> Iterator[None]:
    """Reports an error of the system as one about this file."""
    try:
        yield
    except OSError as error:
        parts = (str(path), doing, error.strerror or str(error))
        raise InputError(": ".join(filter(None, parts))) from error


def real_path(path: Path) -> Path:
    """Unlike Path.resolve, this leaves a loop of links to fail when it is opened."""
    return Path(os.path.realpath(path))


def unfinished_name(path: Path) -> Path:
    """Always the same for one path, so that the next command finds what a killed one left."""
    return path.with_name(f".{path.name[:40]}.{digest(path.name)[:12]}{UNFINISHED}")


def refuse_unfinished(path: Path) -> None:
    place = real_path(path)
    names = (place.name, place.parent.name)
    if any(name.startswith(".") and name.endswith(UNFINISHED) for name in names):
        raise InputError(f"{path}: an unfinished copy of a key, which could repeat an index")


def is_at(descriptor: int, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False


def open_key(path: Path) -> BinaryIO:
    with naming(path):
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{path}: a key must be a regular file")
        return path.open("rb")


@contextmanager
def locked_key(path: Path) -> Iterator[BinaryIO]:
    """Opens a key and holds its lock, which needs no other file and dies with its holder.

    The lock belongs to the file and not to its name, so a waiter whose file was replaced
    meanwhile starts again.
    """
    while True:
        with open_key(path) as file:
            with naming(path, "cannot lock the key"):
                fcntl.flock(file, fcntl.LOCK_EX)
                current = is_at(file.fileno(), path)
            if current:
                yield file
                return


@contextmanager
def new_file(path: Path, mode: int) -> Iterator[BinaryIO]:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        yield file


def write_through(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def replacing(path: Path, content: bytes, mode: int) -> Iterator[None]:
    """Durably replaces a file, for which the caller holds a lock, unless the block raises.

    The block runs when only the rename is left, so it is the place for a last check.
    """
    temporary = unfinished_name(path)
    temporary.unlink(missing_ok=True)
    with new_file(temporary, mode) as file:
        # Else the next holder could start on the temporary name before this one is done with it.
        fcntl.flock(file, fcntl.LOCK_EX)
        try:
            _keep_owner(file, path)
            write_through(file, content)
            yield
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        sync(path.parent)


def replace_only_copy(file: BinaryIO, path: Path, content: bytes, subject: str, harm: str) -> None:
    """Replaces the private key whose open `file` is locked.

    A rename updates one name. Under any other, the old content would live on and do the `harm`.
    """
    place = real_path(path)
    with replacing(place, content, PRIVATE):
        if not is_at(file.fileno(), place):
            raise InputError(f"{path}: {subject} was moved or replaced while it was in use")
        if os.fstat(file.fileno()).st_nlink > 1:
            raise InputError(
                f"{path}: {subject} has a second hard link, which would keep the old content and "
                f"{harm}; remove that link, or make it a symbolic one"
            )


def erase_end(file: BinaryIO, count: int) -> None:
    """Overwrites the last bytes of a file that has lost its name, whose blocks would keep them."""
    status = os.fstat(file.fileno())
    if status.st_nlink:
        raise OSError("the old file still has a name")
    with suppress(PermissionError):
        os.fchmod(file.fileno(), PRIVATE)
    with Path(f"/proc/self/fd/{file.fileno()}").open("r+b") as old:
        old.seek(status.st_size - count)
        write_through(old, bytes(count))


def _keep_owner(file: BinaryIO, path: Path) -> None:
    """One signature made by root must not lock the owner out of the key."""
    with suppress(FileNotFoundError, PermissionError):
        old = path.stat()
        os.fchown(file.fileno(), old.st_uid, old.st_gid)
