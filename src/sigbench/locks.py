"""Locks that the kernel releases when their holder dies, so none is ever cleared by hand."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sigbench.progress import say


@contextmanager
def locked(path: Path, *, shared: bool = False, waiting: str = "") -> Iterator[None]:
    """Holds the lock of a file, which is made if need be. Says `waiting` if it has to wait."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor = _open(path)
    kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        try:
            fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            if waiting:
                say(waiting)
            fcntl.flock(descriptor, kind)
        yield
    finally:
        os.close(descriptor)


def _open(path: Path) -> int:
    try:
        # NFS gives an exclusive lock only on a file that is open for writing.
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except PermissionError:
        if not path.exists():
            raise
        # Another user made it. In a sticky folder, even O_CREAT is then refused.
        return os.open(path, os.O_RDONLY)


def _machine_lock() -> Path:
    # Not the temporary folder of the environment: every user and workspace must meet here.
    return Path(os.environ.get("SIGBENCH_LOCK") or "/tmp/sigbench.lock")


@contextmanager
def machine_alone() -> Iterator[None]:
    """For host timings: no other work of sigbench runs on this machine meanwhile."""
    with locked(_machine_lock(), waiting="Waiting for other sigbench work to end before timing."):
        yield


@contextmanager
def machine_shared() -> Iterator[None]:
    """For builds, keys, simulations and typesetting, which would disturb a host timing."""
    waiting = "Waiting for another sigbench command's host timings."
    with locked(_machine_lock(), shared=True, waiting=waiting):
        yield
