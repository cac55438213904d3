"""Tries to sign for an earlier index with a later key, using only what its thief would have.

Each attempt that succeeds is a forgery, so there is no false alarm. None of them proves anything.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sigbench.conformance.keys import Key
from sigbench.conformance.records import Fault, Noted
from sigbench.conformance.trial import Pair, Trial
from sigbench.link.protocol import Feature
from sigbench.link.signer import PluginError
from sigbench.link.worker import Station, Worker
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

STEPS = 4
# Bytes on which so many keys agree are no secret: they hold the index, or other bookkeeping.
KEYS = 3
# A piece with so many different bytes is not found again by chance.
PIECE_BYTES, PIECE_VALUES = 16, 12
SEARCHED_BYTES = 1 << 20
FIX = (
    "keep every signing secret in the state, and overwrite it with one that it cannot be computed "
    "from; or remove forward_secure = true"
)


@dataclass(frozen=True)
class _Step:
    before: Station
    signature: bytes
    after: Station


def check_forward_security(trial: Trial) -> str | Noted:
    variant = trial.variant
    if not variant.stateful:
        raise Fault("a key without a state never changes, so it is not forward-secure", FIX)
    steps = min(STEPS, variant.capacity)
    keys = [
        trial.new_key(number, slices=steps) if variant.sizes.public_slice else trial.key(number)
        for number in range(KEYS)
    ]
    lives = [_life(trial, key, steps) for key in keys]
    # Each is one step of all the keys, the victim's first.
    moments = list(zip(*lives, strict=True))
    attempts = [(one, one[0].after) for one in moments]
    attempts += [(moments[0], lives[0][steps - 1].after)] if steps > 1 else []
    field = _index_field(moments)
    with trial.pair(keys[0]) as pair:
        doubts = list(filter(None, [_turn_back(pair, *attempt, field) for attempt in attempts]))
        if steps > 1:
            _try_constant_parts(pair, lives[1][0].before, lives[0][1].before)
    if doubts:
        return Noted(f"undecided: {doubts[0]}")
    return f"{len(attempts)} later states, set back, do not sign for an earlier index"


def _life(trial: Trial, key: Key, steps: int) -> list[_Step]:
    """The first steps, and one from each station: the last leaves a spent key."""
    life: list[_Step] = []
    with trial.pair(key) as pair:
        for station in [key.first, *[None] * (steps - 1), *key.stations[1:]]:
            here = station or life[-1].after
            life.append(
                _Step(here, *pair.step(trial.random.randbytes(DEFAULT_MESSAGE_BYTES), here))
            )
    return life


def _turn_back(pair: Pair, early: Sequence[_Step], stolen: Station, field: set[int]) -> str:
    """To the state before `early`. Returns what it cannot decide."""
    trial, secrets = pair.trial, pair.key.secrets
    target = early[0].before
    public = b"" if trial.variant.manifest.designated_verifier else pair.key.public_key
    loot = (stolen.state, secrets.secret_key, secrets.secret_table, public, early[0].signature)
    shared = _shared_places([one.before.state for one in early])
    attempts = {
        "with its index set back": shared,
        "with its index set back and old secrets that it still holds": (
            shared | _places_found(target.state, loot)
        ),
    }
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    genuine, current = (_signature(pair, one.state, message) for one in (target, stolen))
    doubt = ""
    for how, places in attempts.items():
        pairs = enumerate(zip(target.state, stolen.state, strict=True))
        state = bytes(old if at in places else new for at, (old, new) in pairs)
        key = f"the key at index {stolen.index:,}, {how},"
        trial.case = f"{key} signs"
        forged = _signature(pair, state, message)
        if forged is None or not pair.verify(forged, message, target):
            continue
        same = _shared_places([forged, early[0].signature])
        if forged == genuine or (field and field <= same and forged != current):
            trial.case = ""
            raise Fault(f"{key} signs validly for index {target.index:,}", FIX)
        if forged != current:
            doubt = f"{key} signs validly, but it is not clear for which index"
    return doubt


def _try_constant_parts(pair: Pair, foreign: Station, second: Station) -> None:
    """A seed that never changes may give any index's secrets, from a state of the thief's own."""
    trial, signer = pair.trial, pair.signer
    assert isinstance(signer, Worker)
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    start = replace(pair.key.first, state=foreign.state)

    def seek() -> bytes:
        signer.go_to(start)
        return signer.seek(second.index).state

    moves = [lambda: pair.sign(message, start).state, *[seek] * (Feature.SEEK in signer.features)]
    for move in moves:
        try:
            forged = _signature(pair, move(), message)
        except PluginError:
            continue
        if forged is not None and pair.verify(forged, message, second):
            trial.case = ""
            raise Fault("the parts of the key that never change are enough to sign", FIX)


def _signature(pair: Pair, state: bytes, message: bytes) -> bytes | None:
    """None if it refuses. No update follows, which a thief could leave out too."""
    pair.signer.set_state(state)
    pair.signer.seed(pair.trial.setup.seed.encode())
    try:
        return pair.signer.sign_alone(message).signature
    except PluginError:
        return None


def _shared_places(values: Sequence[bytes]) -> set[int]:
    return {at for at, column in enumerate(zip(*values, strict=False)) if len(set(column)) == 1}


def _places_found(state: bytes, loot: Iterable[bytes]) -> set[int]:
    """Those that lie in a piece of which the loot holds a copy, wherever."""
    pieces = [state[at : at + PIECE_BYTES] for at in range(len(state) - PIECE_BYTES + 1)]
    wanted = {piece for piece in pieces if len(set(piece)) >= PIECE_VALUES}
    found = wanted.intersection(
        part[at : at + PIECE_BYTES] for part in loot for at in range(min(len(part), SEARCHED_BYTES))
    )
    starts = (at for at, piece in enumerate(pieces) if piece in found)
    return {at + step for at in starts for step in range(PIECE_BYTES)}


def _index_field(moments: Sequence[Sequence[_Step]]) -> set[int]:
    """The places of a signature that change with the index, but not with the key or message."""
    shared = [_shared_places([one.signature for one in steps]) for steps in moments]
    return set.intersection(*shared) - _shared_places([steps[0].signature for steps in moments])
