"""The errors that users see as one message, without a traceback."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class SigbenchError(Exception):
    exit_status = 1


class InputError(SigbenchError):
    """Bad usage or bad input. The message names the file and the cause."""

    exit_status = 2


class Failure(SigbenchError):
    """A build, a check or a verification failed."""


class TimedOut(Failure):
    """A plugin ran past its limit."""


class Unavailable(SigbenchError):
    """A tool, a library or an implementation is missing. The message says how to get it."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: its nearest match, or all that are known."""
    names = {name.lower(): name for name in sorted(known)}
    if near := difflib.get_close_matches(word.lower(), names, n=1):
        return f"did you mean '{names[near[0]]}'?"
    return f"known: {', '.join(names.values()) or 'none'}"


def require_known(kind: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise InputError(f"unknown {kind} '{name}'; {suggestion(name, known)}")


@contextmanager
def located(*places: object) -> Iterator[None]:
    """Puts a file or a key before the message of any bad input in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(": ".join(map(str, (*places, error)))) from error
