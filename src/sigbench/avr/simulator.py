"""One run of the simulator: a channel to the firmware, and the simulator's own reports."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from sigbench.avr.eeprom import Eeprom
from sigbench.avr.image import describe_address
from sigbench.avr.laps import Timing
from sigbench.avr.runner import build_runner
from sigbench.errors import Failure, TimedOut
from sigbench.link.channel import Channel

FAULTS = {
    "abort": "the firmware called abort",
    "exit": "the firmware called exit",
    "reset": "the chip was reset by a jump to address 0",
    "watchdog": "the chip was reset by its watchdog at {place}",
    "opcode": "invalid opcode at {place}",
    "jump": "a jump to {place}, outside the program",
    "store": "a store outside RAM at {place}",
    "load": "a load from outside RAM at {place}",
    "halt": "the chip went to sleep with interrupts off at {place}",
    "mark": "a write to GPIOR0, which the harness reserves, at {place}",
    "power": "the power was cut at {place}",
}
# A firmware that waits for input out of turn spends no cycles, so the wall clock must end it. It
# allows for a simulator that runs a hundred times slower than usual.
SLOWEST_CYCLES_PER_SECOND = 10**6
START_SECONDS = 60


class StackOverflow(Failure):
    """The stack reached static data."""


@dataclass(frozen=True)
class PowerCut:
    cycle: int  # since power-on
    torn: int = 0xFF  # what is left in a cell that is being programmed


def eeprom_options(eeprom: Eeprom | None, cut: PowerCut | None) -> list[str]:
    options = ["-e", str(eeprom.path)] if eeprom else []
    return [*options, "-c", str(cut.cycle), "-t", str(cut.torn)] if cut else options


class Simulator(Channel):
    """A chip from power-on until `close`. A fault of the firmware ends the channel."""

    def __init__(
        self,
        firmware: Path,
        ram_bytes: int,
        cycle_limit: int,
        eeprom: Eeprom | None = None,
        cut: PowerCut | None = None,
        jumps: Path | None = None,
        profile: Path | None = None,
    ) -> None:
        self._firmware = firmware
        self._cycle_limit = cycle_limit
        command = [str(build_runner()), *eeprom_options(eeprom, cut)]
        command += ["-j", str(jumps)] if jumps else []
        command += ["-p", str(profile)] if profile else []
        command += [str(firmware), str(ram_bytes), str(cycle_limit)]
        reading, writing = os.pipe()
        os.set_blocking(reading, False)
        self.reports = os.fdopen(reading, "rb", buffering=0)
        self._unread_reports = b""
        seconds = START_SECONDS + cycle_limit / SLOWEST_CYCLES_PER_SECOND
        try:
            super().__init__([*command, str(writing)], seconds, pass_fds=[writing])
        finally:
            os.close(writing)

    def close(self) -> None:
        super().close()
        self.reports.close()

    def timings(self) -> list[Timing]:
        """The regions that have ended since the last call. Each precedes its command's reply."""
        self._unread_reports += self.reports.read() or b""
        *lines, self._unread_reports = self._unread_reports.split(b"\n")
        reports = [json.loads(line) for line in lines]
        if reports and "fault" in reports[-1]:
            raise self._fault(reports[-1]["fault"], reports[-1]["address"])
        return [Timing(**report) for report in reports]

    def ended(self) -> Failure:
        try:
            self.timings()
        except Failure as fault:
            return fault
        return Failure(f"the simulator stopped: {super().ended()}")

    def _fault(self, kind: str, address: int) -> Failure:
        place = describe_address(self._firmware, address)
        if kind == "hang":
            return TimedOut(f"no answer within {self._cycle_limit:,} cycles; stopped at {place}")
        if kind == "stack":
            return StackOverflow(f"the stack reached .bss at {place}")
        return Failure(FAULTS[kind].format(place=place))
