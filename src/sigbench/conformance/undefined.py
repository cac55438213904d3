"""UBSan on a chip, where an int has 16 bits and so overflows where the host's does not."""

import os

from sigbench.conformance import questions
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.records import Fault, Noted
from sigbench.conformance.trial import Trial
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

WATCHED = Instrument(
    "undefined",
    own_flags=("-fsanitize=shift,signed-integer-overflow,bounds",),
    names_lines=True,
    roomy=True,
    slowdown=10,
)
LENGTHS = (DEFAULT_MESSAGE_BYTES, 0, 300, 1100)
HARMLESS = "the signatures are right all the same, with this compiler"


def check_chip_sanitizer(trial: Trial) -> str | Noted:
    """A byte that is shifted into an int's sign is common and mostly harmless, so what UBSan
    finds fails the check only if a signature is wrong."""
    key = trial.key()
    frames: list[bytes] = []
    cases = [(DEFAULT_MESSAGE_BYTES, station) for station in reversed(key.stations)]
    cases += [(length, key.first) for length in LENGTHS[1:]]
    right = True
    with trial.pair(key, WATCHED, {questions.UNDEFINED: frames.append}) as pair:
        for length, station in cases:
            message = trial.random.randbytes(length)
            if signed := pair.sign_if_taken(message, station):
                right &= pair.verify(signed.signature, message, station) is not None
    trial.case = ""
    findings = [
        f"{what.decode()} at {os.fsdecode(file)}:{int.from_bytes(line, 'little')}"
        for what, file, line in zip(frames[::3], frames[1::3], frames[2::3], strict=True)
    ]
    if not findings:
        return "UBSan finds no bad shift, overflow or index in the scheme's own sources"
    cause = f"UBSan, with an int of 16 bits: {findings[0]}"
    if right:
        return Noted(f"{cause}; {HARMLESS}", "\n".join(findings[1:]))
    raise Fault(cause, trial.setup.chip_hint, detail="\n".join(findings[1:]))
