"""Timing leaks on a chip: compares exact cycles over many keys.

Every key signs the same messages at the same indices, with randomness of its own. Whatever is
declared public is replaced by the first key's value. So the runs differ in their secrets alone,
and must take the same cycles.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sigbench.avr.chip import Chip
from sigbench.conformance import questions
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.keys import Key
from sigbench.conformance.leakage import Leak, Leakage, public_ranges
from sigbench.conformance.trial import Pair, Trial
from sigbench.link.protocol import Feature
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

KEYS = 32
LEAST_KEYS = 4
REPLAYING = Instrument("replay", flags=("-DSB_LEAK_CHECK", "-gdwarf-2"), roomy=True)


@dataclass(frozen=True)
class Call:
    name: str
    cycles: int
    declassified: tuple[bytes, ...]


class _Declassifier:
    """Answers a chip's sb_declassify with the first key's values, or with its own."""

    def __init__(self, chip: Chip, first_run: list[Call]) -> None:
        self._chip = chip
        self._recorded = (value for call in first_run for value in call.declassified)
        self._given: list[bytes] = []

    def replace(self, own: bytes) -> bytes:
        recorded = next(self._recorded, own)
        self._given.append(recorded if len(recorded) == len(own) else own)
        return self._given[-1]

    def end_call(self, name: str) -> Call:
        given, self._given = self._given, []
        return Call(name, self._chip.cost().cycles, tuple(given))


def find_chip_leaks(trial: Trial) -> Leakage:
    messages = [trial.random.randbytes(DEFAULT_MESSAGE_BYTES) for _ in trial.key().stations]
    first_run = list(_calls(trial, 0, messages, []))
    keys = 1
    for number in trial.ration(range(1, KEYS), "further keys", LEAST_KEYS - 1):
        keys += 1
        for first, call in zip(first_run, _calls(trial, number, messages, first_run), strict=True):
            if call.cycles != first.cycles:
                what = (
                    f"{call.name} takes {first.cycles:,} cycles with one key "
                    f"and {call.cycles:,} with another"
                )
                return Leakage((Leak(what, ""),), f"by exact cycles over {keys} keys")
    return Leakage((), f"by exact cycles over {keys} keys")


def _calls(
    trial: Trial, number: int, messages: list[bytes], first_run: list[Call]
) -> Iterator[Call]:
    """Only the first key's signatures can be verified: the others hold its public values."""
    key = _with_public_parts(trial, trial.key(number), trial.key())
    with trial.unloaded_signer(key.secrets, REPLAYING) as chip, trial.worker() as verifier:
        assert isinstance(chip, Chip)
        declassifier = _Declassifier(chip, first_run)
        key.open_verifier(verifier)
        pair = Pair(trial, key, chip, verifier)
        with questions.answering(chip, questions.DECLASSIFIED, declassifier.replace):
            chip.load_signer()
            if Feature.LOAD_SIGNER in chip.features:
                yield declassifier.end_call("loading the key")
            for message, station in zip(messages, key.stations, strict=True):
                signature = pair.sign(message, station, seed=bytes([number])).signature
                if number == 0:
                    pair.expect_valid(signature, message, station)
                yield declassifier.end_call("signing")


def _with_public_parts(trial: Trial, key: Key, first: Key) -> Key:
    ranges = public_ranges(trial.variant)

    def mixed(part: str, own: bytes, public: bytes) -> bytes:
        data = bytearray(own)
        for one in ranges[part]:
            data[one.start : one.stop] = public[one.start : one.stop]
        return bytes(data)

    secrets = replace(
        key.secrets,
        secret_key=mixed("secret_key", key.secrets.secret_key, first.secrets.secret_key),
        secret_table=mixed("secret_table", key.secrets.secret_table, first.secrets.secret_table),
    )
    stations = tuple(
        replace(own, state=mixed("state", own.state, public.state))
        for own, public in zip(key.stations, first.stations, strict=True)
    )
    return replace(key, secrets=secrets, stations=stations)
