"""Timing leaks on a chip: compares the runs of many keys.

Every key signs the same messages at the same indices, with randomness of its own. Whatever is
declared public is replaced by the first key's value. So the runs differ in their secrets alone,
and must leave the same trace. Where the simulator keeps none, they must take the same exact cycles.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from sigbench.chip.chip import Chip, Cost
from sigbench.conformance import questions
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.keys import Key
from sigbench.conformance.leak_records import BRANCH, Leak, Leakage, public_ranges
from sigbench.conformance.places import first_difference, place_of
from sigbench.conformance.trial import RATION_SECONDS, Pair, Trial
from sigbench.link.protocol import Feature
from sigbench.link.worker import Station
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

MOST_KEYS = 64
LEAST_KEYS = 6
CYCLE_BUDGET = 400_000_000
# From a new key. What an update does often depends on the low bits of the index.
UPDATES_IN_A_ROW = 4
CALL_NAMES = {"sign": "signing", "update-key": "updating the key"}
REPLAYING = Instrument(
    "replay", flags=("-DSB_LEAK_CHECK", "-gdwarf-2"), names_lines=True, roomy=True
)


@dataclass(frozen=True)
class Call:
    name: str
    cycles: int
    trace: bytes  # the digests of its windows since power-on, if the simulator keeps them
    declassified: tuple[bytes, ...]


class _Declassifier:
    """Answers a chip's sb_declassify with the first key's values, or with its own."""

    def __init__(self, first_run: list[Call]) -> None:
        self._recorded = (value for call in first_run for value in call.declassified)
        self._given: list[bytes] = []

    def replace(self, own: bytes) -> bytes:
        recorded = next(self._recorded, own)
        self._given.append(recorded if len(recorded) == len(own) else own)
        return self._given[-1]

    def take_given(self) -> tuple[bytes, ...]:
        given, self._given = self._given, []
        return tuple(given)


def find_chip_leaks(trial: Trial) -> Leakage:
    assert trial.setup.chip
    traces = trial.setup.chip.platform.simulator.traces
    messages = [trial.random.randbytes(DEFAULT_MESSAGE_BYTES) for _ in trial.key().stations]
    search = _Search(trial, messages, traces, [])
    search = replace(search, first_run=list(search.calls(0)))
    keys = _key_count(trial, search.first_run)
    for number in range(1, keys):
        calls = search.calls(number)
        for position, (first, call) in enumerate(zip(search.first_run, calls, strict=True)):
            if (call.trace != first.trace) if traces else (call.cycles != first.cycles):
                calls.close()
                return Leakage((search.leak(number, position, call),), "")
    method = "traces of instructions, addresses and divisions" if traces else "exact cycles"
    return Leakage((), f"by {method} over {keys} keys")


def _key_count(trial: Trial, first_run: list[Call]) -> int:
    """It does not depend on the clock, unless keys are slow to make."""
    if trial.setup.full:
        return MOST_KEYS
    affordable = CYCLE_BUDGET // max(1, sum(call.cycles for call in first_run))
    is_slow = trial.key().seconds > RATION_SECONDS
    return next((n for n in (MOST_KEYS, 16) if n <= affordable and not is_slow), LEAST_KEYS)


@dataclass(frozen=True)
class _Search:
    trial: Trial
    messages: list[bytes]
    traces: bool
    first_run: list[Call]

    def leak(self, number: int, position: int, call: Call) -> Leak:
        """Runs both keys again, up to the call that differs, and finds where they first part."""
        # Imported here because planning, which has to be quick, needs no arrays.
        from sigbench.conformance.traces import first_window, leak_between

        assert self.trial.setup.chip
        first = self.first_run[position]
        window = ("-w", str(first_window(first.trace, call.trace))) if self.traces else ()
        records = {0: self.trial.setup.new_file(), number: self.trial.setup.new_file()}
        for key_number, record in records.items():
            with closing(self.calls(key_number, record, window)) as run:
                list(islice(run, position + 1))
        firmware = self.trial.setup.chip.plan(self.trial.variant, REPLAYING).build()
        if self.traces:
            return leak_between(firmware, records[0], records[number])
        address = first_difference(*records.values())
        counts = f"{first.cycles:,} cycles with one key, {call.cycles:,} with another"
        places = () if address is None else (place_of(firmware, address),)
        return Leak(f"{call.name} takes {counts}: {BRANCH}", places)

    def calls(
        self, number: int, record: Path | None = None, options: tuple[str, ...] = ()
    ) -> Generator[Call, None, None]:
        """Only the first key's signatures can be verified: the others hold its public values."""
        trial = self.trial
        digests = trial.setup.new_file() if self.traces and not record else None
        if path := record or digests:
            options = ("-j", str(path), *options)
        instrument = replace(REPLAYING, options=options)
        key = _with_public_parts(trial, trial.key(number), trial.key())
        with trial.unloaded_signer(key.secrets, instrument) as chip, trial.worker() as verifier:
            assert isinstance(chip, Chip)
            declassifier = _Declassifier(self.first_run)

            def ended(name: str, cost: Cost) -> Call:
                trace = digests.read_bytes() if digests else b""
                return Call(name, cost.cycles, trace, declassifier.take_given())

            key.open_verifier(verifier)
            pair = Pair(trial, key, chip, verifier)
            with questions.answering(chip, questions.DECLASSIFIED, declassifier.replace):
                chip.load_signer()
                if Feature.LOAD_SIGNER in chip.features:
                    yield ended("loading the key", chip.cost())
                for message, station in zip(self.messages, key.stations, strict=True):
                    for _ in _signatures(pair, message, station, number):
                        for operation, cost in chip.signing_costs().items():
                            yield ended(CALL_NAMES[operation], cost)


def _signatures(pair: Pair, message: bytes, here: Station, number: int) -> Iterator[None]:
    """Signs from a station, and pauses after each signature."""
    variant = pair.trial.variant
    walks = variant.manifest.updates_key and here.index == 0 and not variant.sizes.public_slice
    for _ in range(min(UPDATES_IN_A_ROW, variant.capacity) if walks else 1):
        signed = pair.sign(message, here, seed=bytes([number]))
        verified = pair.expect_valid(signed.signature, message, here) if number == 0 else here
        here = Station(here.index + 1, signed.state, verified.verifier_state)
        yield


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
