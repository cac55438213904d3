"""Checks a key whose update is a step of its own, sb_update_key."""

from collections.abc import Callable
from itertools import pairwise

from sigbench.conformance.diagnosis import OWN_UPDATE
from sigbench.conformance.records import Fault
from sigbench.conformance.trial import Pair, Trial
from sigbench.errors import Failure
from sigbench.link.protocol import Feature
from sigbench.link.worker import Station
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

# Past the first few levels of a tree of keys.
STEPS, LEAST_STEPS = 34, 5
AS_IF_SIGNED = "make sb_seek leave the state that so many calls of sb_update_key would"


def check_key_update(trial: Trial) -> str:
    steps = min(trial.variant.capacity, STEPS)
    key = trial.new_key(slices=steps) if trial.variant.sizes.public_slice else trial.key()
    walk = [key.first]
    with trial.pair(key) as pair:
        _expect_one_step(pair)
        for _ in trial.ration(range(steps), "updates in a row", LEAST_STEPS):
            walk.append(pair.step(trial.random.randbytes(DEFAULT_MESSAGE_BYTES), walk[-1])[1])
        sought = _compare_seeking(pair, walk[:-1])
    summary = f"{len(walk) - 1} updates in a row advance the index by one, and sb_sign leaves it"
    return f"{summary}; sb_seek agrees at {sought} indices" if sought else summary


def _expect_one_step(pair: Pair) -> None:
    """The harness refuses either mistake. The index that is left says which it was."""
    signer = pair.signer
    signer.set_state(pair.key.first.state)
    calls: dict[str, Callable[[], object]] = {
        "sb_sign": lambda: signer.sign_alone(bytes(DEFAULT_MESSAGE_BYTES)),
        "sb_update_key": signer.update_key,
    }
    for due, (function, call) in enumerate(calls.items()):
        try:
            call()
        except Failure as error:
            if "did not advance" not in str(error):
                raise
            cause = f"{function} leaves a new key at index {signer.index():,}, where {due} is due"
            raise Fault(cause, OWN_UPDATE) from None


def _compare_seeking(pair: Pair, walk: list[Station]) -> int:
    """Signatures must be equal only where neither messages nor randomness enter the state."""
    trial, key = pair.trial, pair.key
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    is_fixed = True
    with trial.worker() as seeker:
        if Feature.SEEK not in seeker.features:
            return 0
        seeker.open_signer(key.secrets)
        for before, walked in pairwise(walk):
            is_fixed &= pair.sign(message, before, seed=b"other").state == walked.state
            for start in dict.fromkeys([key.first, before]):
                trial.case = f"from index {start.index:,} to {walked.index:,}"
                seeker.go_to(start)
                _expect_alike(pair, message, seeker.seek(walked.index), walked, is_fixed)
    return len(walk) - 1


def _expect_alike(
    pair: Pair, message: bytes, sought: Station, walked: Station, is_fixed: bool
) -> None:
    case = pair.trial.case
    signature = pair.sign(message, sought).signature
    is_valid = pair.verify(signature, message, sought)
    differs = is_fixed and signature != pair.sign(message, walked).signature
    pair.trial.case = case
    if not is_valid:
        raise Fault("after sb_seek, the key's signature is rejected", AS_IF_SIGNED)
    if differs:
        raise Fault("after sb_seek, the key signs otherwise than after updates", AS_IF_SIGNED)
