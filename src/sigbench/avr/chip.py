"""A plugin's signer on the chip, with the cost of each call."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sigbench.avr.eeprom import Eeprom
from sigbench.avr.image import with_secret_table
from sigbench.avr.laps import Timing
from sigbench.avr.profile import Profiler
from sigbench.avr.simulator import Simulator
from sigbench.avr.wire import Wire
from sigbench.link.protocol import Command, Reply
from sigbench.link.signer import Signer, require_sense
from sigbench.plugins.variant import Variant
from sigbench.targets import Target

ChipBasis = Literal["simulated", "measured"]

# The cycles that one second of a time limit allows: about what the simulator runs in a second.
CYCLES_PER_LIMIT_SECOND = 100_000_000
LARGEST_CYCLE_LIMIT = 2**62


@dataclass(frozen=True)
class Cost:
    cycles: int  # from the call instruction to the end of its return
    stack: int  # with the return address
    whole_stack: int  # the peak since power-on, with the harness's frames and the message
    profile: dict[str, int] = field(default_factory=dict)  # `cycles` by function, if asked for


class Chip(Signer):
    def __init__(
        self,
        link: Simulator | Wire,
        variant: Variant,
        basis: ChipBasis,
        profiler: Profiler | None = None,
    ) -> None:
        super().__init__(link, variant)
        self.basis = basis
        self._link = link
        self._profiler = profiler
        # Before it says that it is ready, the firmware times an empty region.
        self._overhead = self._timings()[0].cycles
        self._profile(self._overhead)

    def cost(self) -> Cost:
        """Of the last sign, load or reservation. Ask after each, before reports pile up."""
        timing = self._timings()[-1]
        overhead = self._overhead * (1 + timing.pauses)
        profile = self._profile(overhead)
        return Cost(timing.cycles - overhead, timing.stack, timing.whole_stack, profile)

    def _timings(self) -> list[Timing]:
        timings = self._link.timings()
        require_sense(bool(timings))
        return timings

    def _profile(self, overhead: int) -> dict[str, int]:
        return self._profiler.take(overhead) if self._profiler else {}

    def open_counter(self, block: int) -> None:
        """This and `reserve` need a firmware from `with_counter`."""
        self.call("opening the counter", Command.OPEN_COUNTER, block.to_bytes(2, "little"))

    def reserve(self) -> int:
        """Takes the counter's next index, and makes it the signer's state."""
        answer = self.call("reserving an index", Command.RESERVE)
        return int.from_bytes(answer.joined(Reply.INDEX), "little")


def cycle_limit(variant: Variant, time_limit: float | None) -> int:
    seconds = time_limit or variant.manifest.time_limit
    return max(1, round(min(seconds * CYCLES_PER_LIMIT_SECOND, LARGEST_CYCLE_LIMIT)))


@contextmanager
def power_on(
    firmware: Path,
    variant: Variant,
    target: Target,
    secret_table: bytes,
    time_limit: float | None = None,
    eeprom: Eeprom | None = None,
    jumps: Path | None = None,
    profile: bool = False,
) -> Iterator[Chip]:
    """Flashes the firmware with a key's table. The rest of the key is sent like a command."""
    limit = cycle_limit(variant, time_limit)
    with tempfile.TemporaryDirectory(prefix="sigbench-") as folder:
        flashed = Path(folder) / "firmware.elf"
        flashed.write_bytes(with_secret_table(firmware, secret_table))
        counts = Path(folder) / "profile" if profile else None
        simulator = Simulator(flashed, target.ram_bytes, limit, eeprom, jumps=jumps, profile=counts)
        with closing(simulator):
            profiler = Profiler(firmware, counts) if counts else None
            yield Chip(simulator, variant, "simulated", profiler)
