"""Checks that a verifier rejects what was changed."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sigbench.conformance.keys import OFFSET, Key
from sigbench.conformance.records import Fault
from sigbench.conformance.trial import Pair, Trial
from sigbench.link.protocol import Status
from sigbench.link.signer import PluginError
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

MOST_FLIPS = 1024
MOST_CUTS = 256
# So many altered or resized signatures hold one of each kind.
TELLING_CHANGES = 7
# The last is past what 16 bits can count.
MESSAGE_LENGTHS = (DEFAULT_MESSAGE_BYTES, 0, 200, 70_000)


@dataclass(frozen=True)
class Change:
    what: str
    data: bytes


def flipped(data: bytes, bit: int) -> bytes:
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def bits_to_flip(length: int, chooser: random.Random, most: int = MOST_FLIPS) -> list[int]:
    """The bits of the last and first bytes, then all others or, if they are many, a spread."""
    if not length:
        return []
    step = -(-8 * length // most)
    spread = [
        min(8 * length - 1, at + chooser.randrange(step)) for at in range(0, 8 * length, step)
    ]
    chooser.shuffle(spread)
    ends = [bit for low in range(8) for bit in (8 * length - 1 - low, low)]
    return list(dict.fromkeys(ends + spread))


def flips(name: str, data: bytes, chooser: random.Random, most: int = MOST_FLIPS) -> list[Change]:
    return [
        Change(f"{name} with bit {bit % 8} of byte {bit // 8:,} flipped", flipped(data, bit))
        for bit in bits_to_flip(len(data), chooser, most)
    ]


def altered_signatures(
    signature: bytes, chooser: random.Random, most: int, name: str = "a signature"
) -> list[Change]:
    length = len(signature)
    wholly = [
        Change(f"{name} of zeros", bytes(length)),
        Change(f"{name} of 0xff bytes", b"\xff" * length),
        Change(f"{name} of random bytes", chooser.randbytes(length)),
    ]
    changes = flips(name, signature, chooser, most)
    return [one for one in [*changes[:2], *wholly, *changes[2:]] if one.data != signature]


def resized_signatures(
    signature: bytes, chooser: random.Random, most: int, name: str = "a signature"
) -> list[Change]:
    length = len(signature)
    cuts = [length - 1, 0, 1, length // 2, *chooser.sample(range(length), min(length, most))]
    shorter = [
        Change(f"{name} cut to {cut:,} of its {length:,} bytes", signature[:cut])
        for cut in dict.fromkeys(cuts)
        if 0 <= cut < length
    ]
    longer = [
        Change(f"{name} followed by {count:,} more bytes", signature + bytes(count))
        for count in (1, 64, 1 << 16)
    ]
    return [*shorter[:1], *longer[:1], *shorter[1:4], *longer[1:], *shorter[4:]]


def accepting_function(pair: Pair, signature: bytes, message: bytes) -> str | None:
    if pair.verify(signature, message):
        return "sb_verify"
    if pair.trial.variant.sizes.recovered and pair.verify(signature, message, recover=True):
        return "sb_recover"
    return None


def check_changed_messages(trial: Trial) -> str:
    count = 0
    with trial.pair(trial.key()) as pair:
        for length in MESSAGE_LENGTHS:
            message = trial.random.randbytes(length)
            if not (signed := pair.sign_if_taken(message)):
                continue
            pair.expect_valid(signed.signature, message)
            changes = list(changed_messages(message, trial.random))
            for change in trial.ration(changes, f"changes to {length:,} bytes", least=4):
                count += 1
                trial.case = change.what
                if pair.verify(signed.signature, change.data):
                    fix = "hash the whole message, and its length if it is padded"
                    raise Fault("sb_verify accepts a changed message", fix)
    return f"{count:,} changed messages rejected"


def changed_messages(message: bytes, chooser: random.Random) -> Iterator[Change]:
    name = f"a message of {len(message):,} bytes"
    yield Change(f"{name} followed by a zero", message + b"\0")
    if message:
        yield Change(f"{name} less its last byte", message[:-1])
        yield from flips(name, message, chooser, 256 if len(message) < 1024 else 16)


def check_changed_signatures(trial: Trial) -> str:
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    with trial.pair(trial.key()) as pair:
        changes = altered_signatures(pair.valid_signature(message), trial.random, MOST_FLIPS)
        fix = "let every bit of the signature count, and refuse all encodings but one"
        count = _expect_rejected(pair, changes, message, "a changed signature", fix)
    return f"{count:,} changed signatures rejected"


def check_truncation(trial: Trial) -> str:
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    with trial.pair(trial.key()) as pair:
        changes = resized_signatures(pair.valid_signature(message), trial.random, MOST_CUTS)
        fix = "return SB_ERROR_INVALID first if signature_bytes is not the signature's length"
        count = _expect_rejected(pair, changes, message, "a signature of the wrong length", fix)
    return f"{count:,} shortened or lengthened signatures rejected"


def _expect_rejected(pair: Pair, changes: list[Change], message: bytes, what: str, fix: str) -> int:
    count = 0
    for change in pair.trial.ration(changes, "signatures", TELLING_CHANGES):
        count += 1
        pair.trial.case = change.what
        if function := accepting_function(pair, change.data, message):
            raise Fault(f"{function} accepts {what}", fix)
    return count


def check_changed_keys(trial: Trial) -> str:
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    with trial.pair(trial.key()) as pair:
        signature = pair.valid_signature(message)
        other = replace(pair, key=trial.key(1))
        other.key.open_verifier(pair.verifier)
        trial.case = ""
        if function := accepting_function(other, signature, message):
            fix = "make verification depend on the public key"
            raise Fault(f"{function} accepts a signature under another key", fix)
        verdicts = list(verdicts_of_damaged_keys(pair, signature, message, 64))
    # A key may have parts that one signature does not use, so a flipped bit need not matter.
    rejected = verdicts.count(False)
    return f"another key rejects, as do {rejected} of {len(verdicts)} keys with a flipped bit"


def verdicts_of_damaged_keys(
    pair: Pair, signature: bytes, message: bytes, most: int
) -> Iterator[bool]:
    """Leaves the verifier with its own key again."""
    trial, key = pair.trial, pair.key
    bits = bits_to_flip(len(key.public_key), trial.random, most)
    try:
        for bit in trial.ration(bits, "damaged keys"):
            trial.case = f"a public key with bit {bit % 8} of byte {bit // 8:,} flipped"
            _write_public_key(key, flipped(key.public_key, bit))
            yield accepts_after_loading(pair, signature, message)
    finally:
        _write_public_key(key, key.public_key)
    key.open_verifier(pair.verifier)


def accepts_after_loading(pair: Pair, signature: bytes, message: bytes) -> bool:
    try:
        pair.key.open_verifier(pair.verifier)
        return pair.verify(signature, message) is not None
    except PluginError as error:
        if error.status not in (Status.KEY, Status.INVALID):
            raise
        return False


def _write_public_key(key: Key, content: bytes) -> None:
    with key.path.open("r+b") as file:
        file.seek(OFFSET)
        file.write(content)
