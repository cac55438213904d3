"""What a check works with: keys, running plugins, seeded choices and a budget of time."""

import itertools
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from sigbench.conformance.diagnosis import fault_in_log
from sigbench.conformance.instruments import PLAIN, Instrument
from sigbench.conformance.keys import Key, make_key, station_indices
from sigbench.conformance.records import Fault
from sigbench.conformance.targets import ChipTarget, HostTarget
from sigbench.errors import Failure
from sigbench.link.protocol import Command, Status
from sigbench.link.signer import PluginError, Secrets, Signed, Signer
from sigbench.link.worker import Accepted, Station, Worker
from sigbench.plugins.catalog import host_reference
from sigbench.plugins.variant import Variant
from sigbench.targets import simulators_of

Case = TypeVar("Case")

# For one list of cases, without --full.
RATION_SECONDS = 1.5
# For a step that no other case stands for, such as making a key under an instrument.
LONGEST_SECONDS = 60
# Errors by which a verifier may turn a forgery down, besides SB_ERROR_INVALID.
REFUSALS = (Status.MESSAGE, Status.ROLE)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sigbench-") as folder:
        yield Path(folder)


@dataclass(frozen=True)
class CheckSetup:
    """What the checks of one variant on one target share."""

    variant: Variant
    host: HostTarget  # makes keys and verifies; without a chip, it signs too
    chip: ChipTarget | None
    folder: Path
    seed: str
    full: bool = False
    home: HostTarget | None = None  # this machine, if `host` is another
    vector_files: tuple[Path, ...] = ()
    keys: dict[int, Key] = field(default_factory=dict)
    numbers: Iterator[int] = field(default_factory=itertools.count)

    @property
    def reference(self) -> Variant:
        return host_reference(self.variant) if self.chip else self.variant

    @property
    def chip_hint(self) -> str:
        """What to look for where the chip and the host disagree."""
        return f"if the host passes, {self.chip.platform.compiler.hint}" if self.chip else ""

    @property
    def more_ram(self) -> str:
        """The remedy for a lack of RAM."""
        if not self.chip:
            return "use less RAM"
        targets = simulators_of(self.chip.platform)
        largest = max(targets, key=lambda target: target.ram_bytes)
        if largest.ram_bytes <= self.chip.target.ram_bytes:
            return 'use less RAM, or give the chip more in hardware-runs/, with kind = "simulator"'
        size = largest.ram_bytes // 1024
        return (
            f"use less RAM; what needs under {size} KiB can be checked with --target {largest.name}"
        )

    def new_file(self) -> Path:
        return self.folder / f"file-{next(self.numbers)}"


class Trial:
    """One run of one check. Its choices depend on the seed and the check's name alone."""

    def __init__(self, setup: CheckSetup, name: str) -> None:
        self.setup = setup
        self.variant = setup.variant
        self.random = random.Random(f"{setup.seed} {name}")
        self.case = ""  # what is being tried, for a failure's message
        self.omitted: list[str] = []
        self.untested: list[str] = []  # what no case stood for, so the check has not passed
        self.ran_long = False  # so a slower run might not get as far, without --full

    def ration(self, cases: Sequence[Case], what: str, least: int = 2) -> Iterator[Case]:
        """The cases in their order, for as long as the budget lasts.

        The first `least` are always tried, so they must hold a case of every kind.
        """
        started = time.monotonic()
        for done, case in enumerate(cases):
            spent = time.monotonic() - started if done >= least else 0
            if spent > RATION_SECONDS and not self.setup.full:
                self.omit(f"{len(cases) - done:,} of {len(cases):,} {what}")
                return
            self.ran_long |= spent > RATION_SECONDS / 10
            yield case

    def affords(self, what: str, seconds: float) -> bool:
        """Whether to take a step of about this length. A check that leaves it out cannot pass."""
        if seconds <= LONGEST_SECONDS or self.setup.full:
            return True
        if what not in self.untested:
            self.untested.append(what)
        return False

    def omit(self, what: str, why: str = "too slow without --full") -> None:
        if f"{what}: {why}" not in self.omitted:
            self.omitted.append(f"{what}: {why}")

    def key(self, number: int = 0) -> Key:
        if number not in self.setup.keys:
            self.setup.keys[number] = self.new_key(number)
        return self.setup.keys[number]

    def new_key(
        self,
        number: int = 0,
        instrument: Instrument = PLAIN,
        variant: Variant | None = None,
        slices: int = 1,
    ) -> Key:
        with self.worker(instrument, variant) as worker:
            self.case = ""
            worker.seed(f"key {number} {self.setup.seed}".encode())
            indices = station_indices(self.variant.capacity, self.setup.seed)
            return make_key(worker, self.setup.new_file(), indices, slices)

    @contextmanager
    def worker(
        self, instrument: Instrument = PLAIN, variant: Variant | None = None
    ) -> Iterator[Worker]:
        with self.setup.host.start(variant or self.setup.reference, instrument) as worker:
            try:
                yield worker
            except Failure as error:
                if fault := fault_in_log(worker.channel.log()):
                    raise fault from error
                raise

    @contextmanager
    def unloaded_signer(self, secrets: Secrets, instrument: Instrument = PLAIN) -> Iterator[Signer]:
        """The signer under test, which has its key but has not loaded it."""
        if self.setup.chip:
            with self.setup.chip.start(self.variant, secrets.secret_table, instrument) as chip:
                chip.set_secret_key(secrets.secret_key)
                yield chip
        else:
            with self.worker(instrument) as worker:
                worker.set_secret_key(secrets.secret_key)
                worker.call("sending the key", Command.SECRET_TABLE, secrets.secret_table)
                yield worker

    @contextmanager
    def pair(
        self,
        key: Key,
        instrument: Instrument = PLAIN,
        listeners: Mapping[int, Callable[[bytes], object]] | None = None,
    ) -> Iterator["Pair"]:
        """The verifier has a process of its own, so it cannot lean on the signer's memory."""
        with (
            self.unloaded_signer(key.secrets, instrument) as signer,
            signer.listening(listeners or {}),
            self.worker(PLAIN if self.setup.chip else instrument) as verifier,
        ):
            self.case = ""
            signer.load_signer()
            key.open_verifier(verifier)
            yield Pair(self, key, signer, verifier)

    @contextmanager
    def host_pair(self, key: Key, variant: Variant, target: HostTarget) -> Iterator["Pair"]:
        """Another implementation, or another machine, to compare with."""
        other = Trial(replace(self.setup, variant=variant, host=target, chip=None), "")
        with other.pair(key) as pair:
            yield replace(pair, trial=self)


@dataclass(frozen=True)
class Pair:
    """A signer and its verifier. Each call starts from a station, by default the first."""

    trial: Trial
    key: Key
    signer: Signer
    verifier: Worker

    def sign(self, message: bytes, station: Station | None = None, seed: bytes = b"") -> Signed:
        station = station or self.key.first
        at = f" at index {station.index:,}" if self.trial.variant.stateful else ""
        self.trial.case = f"a message of {len(message):,} bytes{at}"
        self.signer.set_state(station.state)
        self.signer.seed(self.trial.setup.seed.encode() + seed)
        return self.signer.sign(message)

    def sign_if_taken(self, message: bytes, station: Station | None = None) -> Signed | None:
        """None if the scheme takes no message of this length."""
        try:
            return self.sign(message, station)
        except PluginError as error:
            if error.status != Status.MESSAGE:
                raise
            return None

    def verify(
        self,
        signature: bytes,
        message: bytes,
        station: Station | None = None,
        recover: bool = False,
    ) -> Accepted | None:
        """With `recover`, the verifier sees only the part of the message that is not carried."""
        self.verifier.set_verifier_state((station or self.key.first).verifier_state)
        try:
            if recover:
                rest = message[self.trial.variant.sizes.recovered :]
                return self.verifier.recover(signature, rest)
            return self.verifier.verify(signature, message)
        except PluginError as error:
            if error.status not in REFUSALS:
                raise
            return None

    def expect_valid(
        self, signature: bytes, message: bytes, station: Station | None = None
    ) -> Accepted:
        if accepted := self.verify(signature, message, station):
            return accepted
        if self.trial.setup.chip:
            raise Fault(
                "the host rejects the chip's signature", self.trial.setup.chip_hint, "round-trip"
            )
        raise Fault(
            "sb_verify rejects the signer's own signature",
            "make sb_sign and sb_verify hash the same bytes, and set *signature_bytes",
            "round-trip",
        )

    def step(self, message: bytes, here: Station) -> tuple[bytes, Station]:
        """A valid signature, and where it leaves the signer and its verifier."""
        signed = self.sign(message, here)
        accepted = self.expect_valid(signed.signature, message, here)
        return signed.signature, Station(here.index + 1, signed.state, accepted.verifier_state)

    def valid_signature(self, message: bytes, station: Station | None = None) -> bytes:
        signature = self.sign(message, station).signature
        self.expect_valid(signature, message, station)
        return signature
