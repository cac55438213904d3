"""Checks that a stateful signer advances, never repeats itself, and ends."""

import time

from sigbench.conformance.records import Fault
from sigbench.conformance.trial import Pair, Trial
from sigbench.link.protocol import Status
from sigbench.link.signer import PluginError
from sigbench.link.worker import Station
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

# Signatures in a row: where sb_seek can reach the end, and where only signing can.
SHORT_WALK = 70
LONG_WALK = 4096


def check_state(trial: Trial) -> str:
    capacity = trial.variant.capacity
    key = trial.key()
    last = next((one for one in key.stations if one.index == capacity - 1), None)
    steps = min(capacity, SHORT_WALK if last else LONG_WALK)
    if trial.variant.sizes.public_slice:
        key = trial.new_key(slices=steps)
    with trial.pair(key) as pair:
        must_walk = last is None and steps == capacity
        to_the_end = must_walk and trial.affords("the key's end", steps * _step_seconds(pair))
        end = _walk(pair, steps, least=steps if to_the_end else 3)
        summary = f"{end.index:,} signatures in a row advance the index"
        if end.index < capacity and last is None:
            if not must_walk:
                trial.omit("the key's end", "out of reach without sb_seek, or a smaller capacity")
            return summary
        if end.index < capacity and last:
            end = _step(pair, last, bytes(DEFAULT_MESSAGE_BYTES))[1]
        _expect_exhausted(pair, end)
    return f"{summary}, and the key ends after {capacity:,}"


def _step_seconds(pair: Pair) -> float:
    started = time.monotonic()
    _step(pair, pair.key.first, bytes(DEFAULT_MESSAGE_BYTES))
    return time.monotonic() - started


def _walk(pair: Pair, steps: int, least: int) -> Station:
    """Signs one message again and again, so that only the state makes the signatures differ."""
    message = pair.trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    here = pair.key.first
    seen: dict[bytes, int] = {}
    before = b""
    for index in pair.trial.ration(range(steps), "signatures in a row", least):
        signature, here = _step(pair, here, message)
        if signature in seen or _differ_in_index_alone(pair, signature, before):
            earlier = seen.get(signature, index - 1)
            raise Fault(
                f"the indices {earlier:,} and {index:,} sign with the same one-time key",
                "derive each signature's secrets from the whole index",
            )
        seen[signature], before = index, signature
    return here


def _differ_in_index_alone(pair: Pair, one: bytes, other: bytes) -> bool:
    index_bytes = pair.trial.variant.sizes.index
    if len(one) != len(other) or len(one) <= 2 * index_bytes:
        return False
    return sum(a != b for a, b in zip(one, other, strict=True)) <= index_bytes


def _step(pair: Pair, here: Station, message: bytes) -> tuple[bytes, Station]:
    pair.signer.set_state(here.state)
    if (index := pair.signer.index()) != here.index:
        fix = "start the state at index 0, and return the next signature's index from sb_index"
        raise Fault(f"sb_index gives {index:,} where {here.index:,} is due", fix)
    return pair.step(message, here)


def _expect_exhausted(pair: Pair, end: Station) -> None:
    fix = "begin sb_sign by returning SB_ERROR_EXHAUSTED if the index is SB_CAPACITY"
    try:
        pair.sign(bytes(DEFAULT_MESSAGE_BYTES), end)
    except PluginError as error:
        if error.status != Status.EXHAUSTED:
            raise Fault(
                f"a spent key returns {error.status}, not SB_ERROR_EXHAUSTED", fix
            ) from None
    else:
        raise Fault("a spent key signs again", fix)
    if pair.signer.index() != end.index:
        raise Fault("a spent key changes its index when it refuses to sign", fix)
