"""Runs that are shown side by side go by letters."""

from collections.abc import Sequence
from string import ascii_uppercase

from sigbench.errors import InputError
from sigbench.store.runs import Run


def lettered(runs: Sequence[Run]) -> dict[str, Run]:
    if len(runs) > len(ascii_uppercase):
        raise InputError(f"{len(runs)} runs are more than the limit of {len(ascii_uppercase)}")
    return dict(zip(ascii_uppercase, runs, strict=False))
