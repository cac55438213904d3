"""One of a plugin's images on a running chip, with the cost of each call."""

import struct
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from sigbench.chip.image import footprint, with_secret_table
from sigbench.chip.profile import Profiler
from sigbench.chip.simulator import Simulator, Timing
from sigbench.link.frames import Link
from sigbench.link.protocol import Command, Reply
from sigbench.link.signer import Secrets, Signer, require_sense
from sigbench.platforms import ChipBasis
from sigbench.plugins.variant import Variant
from sigbench.targets import Target

# The cycles that one second of a time limit allows: about what a simulator runs in a second.
CYCLES_PER_LIMIT_SECOND = 100_000_000
LARGEST_CYCLE_LIMIT = 2**62


class Timer(Protocol):
    def timings(self) -> list[Timing]:
        """The timed calls that have ended since the last time."""


@dataclass(frozen=True)
class Cost:
    cycles: int  # from the call instruction to the end of its return
    stack: int  # with the return address
    whole_stack: int  # the peak since power-on, with the harness's frames and the message
    profile: dict[str, int] = field(default_factory=dict)  # `cycles` by function, if asked for

    def __add__(self, later: "Cost") -> "Cost":
        profile = Counter(self.profile)
        profile.update(later.profile)
        stack, whole = max(self.stack, later.stack), max(self.whole_stack, later.whole_stack)
        return Cost(self.cycles + later.cycles, stack, whole, dict(profile))

    def __sub__(self, part: "Cost") -> "Cost":
        profile = Counter(self.profile)
        profile.subtract(part.profile)
        left = {name: cycles for name, cycles in profile.items() if cycles}
        return Cost(self.cycles - part.cycles, self.stack, self.whole_stack, left)


@dataclass(frozen=True)
class Flashing:
    """All that is written to a chip's flash."""

    firmware: Path
    secret_table: bytes = b""  # of a signer
    inputs: bytes = b""  # of a verifier; they lie at the footprint's `free_flash`

    @property
    def elf(self) -> bytes:
        return with_secret_table(self.firmware, self.secret_table)


@dataclass(frozen=True)
class PlacedCase:
    """Where a signature and its message lie in flash."""

    signature: int
    signature_bytes: int
    message: int
    message_bytes: int


@dataclass(frozen=True)
class ChipKey:
    public_key: bytes  # with all its slices
    secrets: Secrets


class Chip(Signer):
    def __init__(
        self,
        link: Link,
        timer: Timer,
        variant: Variant,
        basis: ChipBasis,
        profiler: Profiler | None = None,
    ) -> None:
        super().__init__(link, variant)
        self.basis = basis
        self.false_clock = ""  # why its costs mean nothing, if they do not
        self._timer = timer
        self._profiler = profiler
        self._before_update: Cost | None = None
        # Before it says that it is ready, the firmware times an empty region.
        self._overhead = self._timings()[0].cycles
        self._profile(self._overhead)

    def cost(self) -> Cost:
        """Of the last timed call, or of a signature with its key's update. Ask after each."""
        first, *rest = self.signing_costs().values()
        return sum(rest, first)

    def signing_costs(self) -> dict[str, Cost]:
        """In place of `cost`, after a signature: by operation."""
        signing, self._before_update = self._before_update, None
        last = self._last_cost()
        return {"sign": signing, "update-key": last} if signing else {"sign": last}

    def update_key(self) -> bytes:
        self._before_update = self._last_cost()
        return super().update_key()

    def _last_cost(self) -> Cost:
        timing = self._timings()[-1]
        overhead = self._overhead * (1 + timing.pauses)
        profile = self._profile(overhead)
        return Cost(timing.cycles - overhead, timing.stack, timing.whole_stack, profile)

    def load_verifier(self, key_address: int) -> None:
        self.call("placing the key", Command.PLACE_KEY, struct.pack("<I", key_address))
        self.call("load-verifier", Command.LOAD_VERIFIER)

    def take_step(self, step: int, placed: PlacedCase) -> bytes:
        """One of the manifest's operations, or after them `verify`, which gives the new state."""
        name = (*self.variant.manifest.operations, "verify")[step]
        payload = struct.pack("<5I", *vars(placed).values(), step)
        return self.call(name, Command.VERIFY_PLACED, payload).joined(Reply.VERIFIER_STATE)

    def keygen(self) -> tuple[ChipKey, Cost]:
        variant = self.variant
        answer = self.call("keygen", Command.KEYGEN)
        cost, public_key = self.cost(), answer.joined(Reply.PUBLIC_KEY)
        sliced = variant.sizes.public_slice and not variant.implementation.streams_key
        for index in range(variant.capacity if sliced else 0):
            piece = self.call("keygen", Command.SLICES, struct.pack("<QQ", index, 1))
            cost, public_key = cost + self.cost(), public_key + piece.joined(Reply.PUBLIC_KEY)
        secret_key, state, verifier_state, rest = answer.exactly(Reply.PART, 4)
        role_keys = []
        for size in (role.holders * role.key for role in variant.roles):
            role_keys.append(rest[:size])
            rest = rest[size:]
        table = answer.joined(Reply.SECRET_TABLE)
        secrets = Secrets(secret_key, table, state, verifier_state, tuple(role_keys))
        return ChipKey(public_key, secrets), cost

    def _timings(self) -> list[Timing]:
        timings = self._timer.timings()
        require_sense(bool(timings))
        return timings

    def _profile(self, overhead: int) -> dict[str, int]:
        return self._profiler.take(overhead) if self._profiler else {}


def cycle_limit(variant: Variant, time_limit: float | None) -> int:
    seconds = time_limit or variant.manifest.time_limit
    return max(1, round(min(seconds * CYCLES_PER_LIMIT_SECOND, LARGEST_CYCLE_LIMIT)))


@contextmanager
def simulated_chip(
    flashing: Flashing,
    variant: Variant,
    target: Target,
    time_limit: float | None = None,
    options: Sequence[str] = (),
    profile: bool = False,
) -> Iterator[Chip]:
    assert target.chip
    memory = target.chip.memory
    with tempfile.TemporaryDirectory(prefix="sigbench-") as name:
        elf, inputs, counts = (Path(name, file) for file in ("firmware.elf", "inputs", "profile"))
        elf.write_bytes(flashing.elf)
        if flashing.inputs:
            inputs.write_bytes(flashing.inputs)
            address = footprint(flashing.firmware, memory).free_flash
            options = [*options, "-d", str(inputs), "-a", str(address)]
        options = [*options, "-p", str(counts)] if profile else options
        with closing(Simulator(elf, target, cycle_limit(variant, time_limit), options)) as link:
            profiler = Profiler(flashing.firmware, counts, memory) if profile else None
            yield Chip(link, link, variant, target.chip.simulator.basis, profiler)
