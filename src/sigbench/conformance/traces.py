"""Where two traces of a chip first part. A simulator's trace.h describes the files."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigbench.chip.image import function_at, start_of
from sigbench.conformance.leak_records import BRANCH, Leak
from sigbench.conformance.places import Place, place_of
from sigbench.errors import Failure

EVENT = np.dtype([("instruction", "u4"), ("kind", "u4"), ("value", "u8")])
# By the kind of event.
LEAKS = (BRANCH, "an address depends on a secret", "a division's time depends on a secret")
JUMP, TAKEN = 0, 1 << 32
MOST_PLACES = 4


def first_window(one: bytes, other: bytes) -> int:
    """From the digests of two runs that differ."""
    return _first_difference(np.frombuffer(one, "u8"), np.frombuffer(other, "u8"))


def leak_between(firmware: Path, one: Path, other: Path) -> Leak:
    """From the events of that window."""
    events = np.fromfile(one, EVENT)
    at = _first_difference(events, np.fromfile(other, EVENT))
    return Leak(LEAKS[events[at]["kind"]], _places(firmware, events[: at + 1]))


def _first_difference(one: NDArray[Any], other: NDArray[Any]) -> int:
    """A call ends with a return, so no trace is the beginning of another."""
    shared = min(len(one), len(other))
    differences = np.flatnonzero(one[:shared] != other[:shared])
    if not len(differences):
        raise Failure("two keys' traces differed, and then did not: the firmware does not repeat")
    return int(differences[0])


def _places(firmware: Path, events: NDArray[Any]) -> tuple[Place, ...]:
    """The last event's, and then those of its callers that the window still holds."""
    places: list[Place] = []
    while len(events) and len(places) < MOST_PLACES:
        address = int(events[-1]["instruction"])
        function = function_at(firmware, address)
        if function and function.name.endswith("_timed"):
            break
        places.append(place_of(firmware, address))
        if not function:
            break
        start, earlier = start_of(function), events[:-1]
        is_call = (earlier["kind"] == JUMP) & (earlier["value"] == TAKEN | start)
        is_call &= earlier["instruction"] - np.uint32(start) >= function["st_size"]
        events = earlier[: np.flatnonzero(is_call).max(initial=-1) + 1]
    return tuple(places)
