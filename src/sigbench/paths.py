"""Where sigbench's own files are."""

import fcntl
import functools
import os
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# The folder that holds harness/, primitives/, schemes/ and the rest: a wheel carries them inside
# the package, and a checkout has them at its top.
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parents[1]


def cache_folder() -> Path:
    """Holds only what can be made again: libraries, builds and benchmark keys.

    Nothing is pruned from it while a process that has asked for it lives.
    """
    if chosen := os.environ.get("SIGBENCH_CACHE"):
        folder = Path(chosen).absolute()
    else:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sigbench"
    with suppress(OSError):  # it is not there yet, or is read-only
        cache_lock(folder)
    return folder


@functools.cache
def cache_lock(folder: Path) -> int:
    """A descriptor that stays open, with a shared lock."""
    descriptor = os.open(folder / ".lock", os.O_RDWR | os.O_CREAT, 0o666)
    with suppress(OSError):  # a file system without locks, where pruning fails for the same reason
        fcntl.flock(descriptor, fcntl.LOCK_SH)
    return descriptor
