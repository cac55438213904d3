"""Where checks build and run a plugin. A new kind of target needs only another class."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from sigbench.build.plugin import plan_plugin
from sigbench.build.program import Program
from sigbench.build.sources import Scanner
from sigbench.build.toolchain import Toolchain
from sigbench.chip.chip import Chip, Flashing
from sigbench.chip.driver import power_on
from sigbench.chip.firmware import plan_firmware
from sigbench.config import Config
from sigbench.conformance.instruments import PLAIN, Instrument
from sigbench.conformance.records import Skipped
from sigbench.link.worker import Worker
from sigbench.platforms import Platform
from sigbench.plugins.variant import Variant
from sigbench.targets import Target


@dataclass(frozen=True)
class HostTarget:
    """Runs workers that can read this machine's files."""

    toolchain: Toolchain
    launcher: tuple[str, ...] = ()  # such as an emulator, under which no other tool can run
    slowdown: float = 1
    scanner: Scanner = field(default_factory=Scanner)

    def plan(self, variant: Variant, instrument: Instrument = PLAIN) -> Program:
        toolchain = instrument.toolchain(self.toolchain)
        program = plan_plugin(instrument.flagged(variant), toolchain, (), self.scanner)
        return instrument.attach(program, variant, self.scanner)

    def start(self, variant: Variant, instrument: Instrument = PLAIN) -> Worker:
        return Worker(
            self.plan(variant, instrument).build(),
            variant,
            variant.manifest.time_limit * self.slowdown * instrument.slowdown,
            environment=instrument.environment,
            launcher=(*self.launcher, *instrument.launcher),
        )


@dataclass(frozen=True)
class ChipTarget:
    """Runs a plugin's images on a simulated chip, or on a board."""

    target: Target
    config: Config
    scanner: Scanner = field(default_factory=Scanner)

    @property
    def platform(self) -> Platform:
        assert self.target.chip
        return self.target.chip

    def plan(self, variant: Variant, instrument: Instrument = PLAIN) -> Program:
        target = self._target(instrument)
        program = plan_firmware(instrument.flagged(variant), target, self.config, self.scanner)
        return instrument.attach(program, variant, self.scanner)

    def start(
        self,
        variant: Variant,
        secret_table: bytes = b"",
        instrument: Instrument = PLAIN,
        inputs: bytes = b"",
    ) -> AbstractContextManager[Chip]:
        if self.target.board and instrument.roomy:
            raise Skipped(f"it needs the simulator; use --target {self.platform.simulator_name}")
        firmware, target = self.plan(variant, instrument).build(), self._target(instrument)
        limit = variant.manifest.time_limit * instrument.slowdown
        flashing = Flashing(firmware, secret_table, inputs)
        return power_on(flashing, variant, target, limit, instrument.options)

    def _target(self, instrument: Instrument) -> Target:
        return self.target.roomy if instrument.roomy else self.target
