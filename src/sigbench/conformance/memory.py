"""Checks of how a plugin treats memory. Each runs one exercise under another instrument."""

import time

from sigbench.conformance import instruments
from sigbench.conformance.diagnosis import CONSTANT_INPUTS
from sigbench.conformance.extras import send_stray_requests
from sigbench.conformance.forgeries import (
    TELLING_CHANGES,
    accepting_function,
    altered_signatures,
    resized_signatures,
    verdicts_of_damaged_keys,
)
from sigbench.conformance.group_calls import expect_same_with_groups
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.records import Fault, Noted, Skipped
from sigbench.conformance.signing import TELLING_LENGTHS, message_lengths
from sigbench.conformance.trial import LONGEST_SECONDS, Pair, Trial
from sigbench.conformance.undefined import check_chip_sanitizer
from sigbench.link.protocol import Status
from sigbench.link.signer import PluginError
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

LENGTHS = 48
CHANGES = 48
# As in harness/check/inputs/inputs.c.
CHANGED = {-100: "the message", -101: "the secret key"}
SAME_ANYWHERE = (
    "write every byte of each output, read none before it is written, "
    "and assume nothing of a buffer's alignment"
)


def check_guards(trial: Trial) -> str:
    if trial.setup.chip:
        return f"{_sign_lengths(trial, instruments.PLAIN)} signatures leave the guard bytes alone"
    for edge in ("end", "start"):
        _exercise(trial, instruments.placed(edge))
    return "no access past either end of any buffer"


def check_unaligned(trial: Trial) -> str:
    offsets = []
    for offset in trial.ration([1, 4, 7], "offsets", least=1):
        _exercise(trial, instruments.placed(offset))
        offsets.append(offset)
    return f"the same results with buffers at the offsets {', '.join(map(str, offsets))}"


def check_inputs(trial: Trial) -> str:
    if not trial.setup.chip:
        _exercise(trial, instruments.placed(64, compare=True))
        return "keys, messages and signatures stay as they were, and so does state after an error"
    try:
        count = _sign_lengths(trial, instruments.CHECKSUMS)
    except PluginError as error:
        if error.status not in CHANGED:
            raise
        raise Fault(f"signing changes {CHANGED[error.status]}", CONSTANT_INPUTS) from None
    return f"the message and the key stay as they were in {count} signatures"


def check_sanitizers(trial: Trial) -> str | Noted:
    if trial.setup.chip:
        return check_chip_sanitizer(trial)
    if trial.setup.host.launcher:
        raise Skipped(f"the sanitizers do not run under {trial.setup.host.launcher[0]}")
    if libraries := trial.variant.implementation.libraries:
        trial.omit(f"the code of {', '.join(libraries)}", "it is not built with sanitizers")
    if crate := trial.variant.implementation.crate:
        trial.omit(f"the crate in {crate}/", "it is not built with sanitizers")
    require_speed(trial, instruments.SANITIZED)
    _exercise(trial, instruments.SANITIZED)
    return "ASan and UBSan report nothing"


def require_speed(trial: Trial, instrument: Instrument) -> None:
    with trial.pair(trial.key()) as pair:
        started = time.monotonic()
        pair.sign(bytes(DEFAULT_MESSAGE_BYTES))
    seconds = (time.monotonic() - started) * instrument.slowdown
    if seconds > LONGEST_SECONDS and not trial.setup.full:
        raise Skipped(f"needs --full: one signature would take about {seconds:.0f} s")


def _sign_lengths(trial: Trial, instrument: Instrument) -> int:
    with trial.pair(trial.key()) as plain:
        lengths = message_lengths(plain)[:LENGTHS]
    with trial.pair(trial.key(), instrument) as pair:
        messages = [trial.random.randbytes(length) for length in lengths]
        tried = trial.ration(messages, "lengths", TELLING_LENGTHS)
        return sum(bool(pair.sign_if_taken(one)) for one in tried)


def _exercise(trial: Trial, instrument: Instrument) -> None:
    """Calls each function with good and bad input. What a verifier says is for other checks."""
    key = trial.key()
    affordable = trial.affords("key generation", key.seconds * instrument.slowdown)
    if affordable and trial.new_key(instrument=instrument).content != key.content:
        raise Fault("the key depends on where its buffers lie", SAME_ANYWHERE, "replay")
    with trial.pair(key, instrument) as pair:
        _sign_as_usual(pair)
        _verify_bad_input(pair)
        _sign_when_spent(pair)
    send_stray_requests(trial, instrument)
    cause = "the result for a group depends on where its buffers lie, or on what they held"
    expect_same_with_groups(trial, instrument, Fault(cause, SAME_ANYWHERE, "replay"))


def _sign_as_usual(pair: Pair) -> None:
    trial, stations = pair.trial, pair.key.stations
    with trial.pair(pair.key) as plain:
        lengths = message_lengths(plain)[:LENGTHS]
        for turn, length in enumerate(trial.ration(lengths, "lengths", TELLING_LENGTHS)):
            message, station = trial.random.randbytes(length), stations[turn % len(stations)]
            signed = pair.sign_if_taken(message, station)
            if signed != plain.sign_if_taken(message, station):
                cause = "the signature depends on where its buffers lie, or on what they held"
                raise Fault(cause, SAME_ANYWHERE, "replay")
            if signed:
                pair.expect_valid(signed.signature, message, station)
            if signed and trial.variant.sizes.recovered:
                pair.verify(signed.signature, message, station, recover=True)


def _verify_bad_input(pair: Pair) -> None:
    trial = pair.trial
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    signature = pair.sign(message).signature
    for make in (resized_signatures, altered_signatures):
        changes = make(signature, trial.random, CHANGES)
        for change in trial.ration(changes, "bad signatures", TELLING_CHANGES):
            trial.case = change.what
            accepting_function(pair, change.data, message)
    list(verdicts_of_damaged_keys(pair, signature, message, 1))


def _sign_when_spent(pair: Pair) -> None:
    last = pair.key.stations[-1]
    if last.index != pair.trial.variant.capacity - 1:
        return
    pair.sign(bytes(DEFAULT_MESSAGE_BYTES), last)
    pair.trial.case = "a spent key"
    try:
        pair.signer.sign(bytes(DEFAULT_MESSAGE_BYTES))
    except PluginError as error:
        if error.status != Status.EXHAUSTED:
            raise
