"""Checks of honest use: round trips, declared sizes and replay."""

from sigbench.chip.chip import Chip
from sigbench.chip.image import footprint
from sigbench.conformance.keys import make_key
from sigbench.conformance.records import Fault, Noted
from sigbench.conformance.trial import Pair, Trial
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

LONGEST_MESSAGE = 1 << 20
LONGEST_ON_A_CHIP = 1 << 14
# Every length past two blocks of the widest hash, and those around each power of two.
SHORT_LENGTHS = range(341)
EDGES = [(1 << power) + step for power in range(5, 20) for step in (-1, 0, 1)]
# So many of message_lengths are tried however slow the signer is.
TELLING_LENGTHS = 6
# A longer message may take the signer down deeper calls.
STACK_MARGIN = 256
# So many zeros at the end of every key are no chance.
UNUSED_BYTES = 4
FROM_THE_SEED = (
    "take randomness from sb_random_bytes alone, write every byte of each output, "
    "and keep nothing in static variables or the cache from one signature to the next"
)


def message_lengths(pair: Pair) -> list[int]:
    """The most telling come first, since a slow signer gets no further."""
    longest = _longest_message(pair)
    rest = [length for length in {*SHORT_LENGTHS, *EDGES} if length < longest]
    pair.trial.random.shuffle(rest)
    first = [DEFAULT_MESSAGE_BYTES, 0, longest, 1, 65, 257]
    return list(dict.fromkeys(length for length in first + rest if length <= longest))


def _longest_message(pair: Pair) -> int:
    chip = pair.trial.setup.chip
    if not (chip and isinstance(pair.signer, Chip)):
        return LONGEST_MESSAGE
    pair.sign(bytes(DEFAULT_MESSAGE_BYTES))
    static = footprint(chip.plan(pair.trial.variant).build(), chip.platform.memory).static_ram
    free = chip.target.ram_bytes - static - pair.signer.cost().whole_stack
    binding = pair.trial.variant.implementation.crypto_sign
    copies = 2 if binding and not binding.detached else 1  # A signed message holds the second.
    return DEFAULT_MESSAGE_BYTES + max(0, min((free - STACK_MARGIN) // copies, LONGEST_ON_A_CHIP))


def check_round_trips(trial: Trial) -> str | Noted:
    key = trial.key()
    taken: list[int] = []
    refused: list[int] = []
    with trial.pair(key) as pair:
        for station in key.stations:
            pair.valid_signature(trial.random.randbytes(DEFAULT_MESSAGE_BYTES), station)
        for length in trial.ration(message_lengths(pair), "lengths", TELLING_LENGTHS):
            message = trial.random.randbytes(length)
            if signed := pair.sign_if_taken(message):
                pair.expect_valid(signed.signature, message)
            (taken if signed else refused).append(length)
    for number in trial.ration(range(1, 4), "further keys", least=1):
        with trial.pair(trial.key(number)) as pair:
            pair.valid_signature(b"\xff" * DEFAULT_MESSAGE_BYTES)
    summary = f"{len(taken)} lengths from {min(taken):,} to {max(taken):,} bytes"
    if refused:
        return Noted(f"{summary}; it refuses {len(refused)} others, such as {min(refused):,}")
    return summary


def check_sizes(trial: Trial) -> str | Noted:
    sizes = trial.variant.sizes
    lengths = set()
    with trial.pair(trial.key()) as pair:
        for length in trial.ration([DEFAULT_MESSAGE_BYTES, *range(0, 64, 4)], "signatures"):
            if signed := pair.sign_if_taken(trial.random.randbytes(length)):
                lengths.add(len(signed.signature))
    if min(lengths, default=1) < max(1, sizes.index):
        raise Fault(
            f"a signature has only {min(lengths)} bytes", "set *signature_bytes to its length"
        )
    _check_seed_size(trial)
    keys = [trial.key(number) for number in trial.ration(range(4), "keys")]
    parts = {"public_key": [key.public_key for key in keys]}
    if trial.variant.signers == 1:  # Otherwise the zeros may be the first signer's number.
        parts["secret_key"] = [key.secrets.secret_key for key in keys]
    notes = [
        f"the last {unused:,} bytes of sizes.{name} are 0 in every key, yet tables count them"
        for name, values in parts.items()
        if (unused := min(len(one) - len(one.rstrip(b"\0")) for one in values)) >= UNUSED_BYTES
    ]
    summary = f"signatures have up to {max(lengths, default=0):,} of {sizes.signature:,} bytes"
    return Noted("; ".join(notes)) if notes else summary


def _check_seed_size(trial: Trial) -> None:
    """The key depends on the last byte of sizes.seed, and on nothing after it."""
    count = trial.variant.sizes.seed
    if not count:
        return
    tape = trial.random.randbytes(count)
    changed = tape[:-1] + bytes([tape[-1] ^ 0x18])
    keys = []
    with trial.worker() as worker:
        trial.case = ""
        for seed, given in ((b"one", tape), (b"other", tape), (b"one", changed)):
            worker.seed(seed, given)
            keys.append(make_key(worker, trial.setup.new_file()).content)
    if keys[0] != keys[1] or keys[0] == keys[2]:
        how = "more" if keys[0] != keys[1] else "fewer"
        cause = f"sb_keygen uses {how} random bytes than the {count} of sizes.seed"
        raise Fault(cause, "mend sizes.seed, or leave it out", "replay")


def check_replay(trial: Trial) -> str:
    key = trial.key()
    if trial.new_key().content != key.content:
        raise Fault("the same seed gives another key", FROM_THE_SEED)
    if trial.key(1).public_key == key.public_key and not trial.variant.sizes.public_slice:
        raise Fault("two seeds give the same public key", "make keys from sb_random_bytes")
    messages = [trial.random.randbytes(DEFAULT_MESSAGE_BYTES) for _ in range(8)]
    with trial.pair(key) as pair:
        first = {one: pair.sign(one) for one in trial.ration(messages, "messages")}
    # The other order shows what is carried from one signature to the next.
    with trial.pair(key) as pair:
        for message, signed in reversed(first.items()):
            if pair.sign(message) != signed:
                cause = "the same key, state, message and seed give another signature or state"
                raise Fault(cause, FROM_THE_SEED)
    return f"a key and {len(first)} signatures, made again after a restart"
