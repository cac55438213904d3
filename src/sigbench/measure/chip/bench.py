"""Plans one image of a plugin for a chip, runs it there, or finds how much memory it needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from sigbench.build.oversize import oversize
from sigbench.build.program import BuildFailure, BuildStopped, Program
from sigbench.build.sources import Scanner
from sigbench.chip.driver import board_driver, flash_room
from sigbench.chip.firmware import Buffers, buffers_of, emptied, plan_firmware, with_most_ram
from sigbench.chip.image import Footprint, footprint, uses_heap
from sigbench.chip.runner import runner_of
from sigbench.chip.simulator import StackOverflow
from sigbench.chip.verifier import room_for
from sigbench.config import Config
from sigbench.errors import Failure, Unavailable
from sigbench.files import digest
from sigbench.measure.chip import strata
from sigbench.measure.chip.keygen import sample_keygen
from sigbench.measure.chip.outcomes import outcomes_of
from sigbench.measure.chip.sampling import Sampling, Setup
from sigbench.measure.chip.signing import sample_signing
from sigbench.measure.chip.verifying import sample_verifying
from sigbench.measure.counts import plan_counting
from sigbench.measure.keys import BenchKey
from sigbench.measure.records import Outcome
from sigbench.measure.task import HostBuild, Settings, Task, platform_operations
from sigbench.operations import Side
from sigbench.platforms import Platform
from sigbench.plugins.catalog import counted_reference
from sigbench.plugins.variant import Variant
from sigbench.targets import Target

# Less than the harness's frames take during a call, and more than they take before the message.
LEAST_STACK_BYTES = 32


@dataclass(frozen=True)
class _Kind:
    """How one of a plugin's three images differs from the others."""

    sample: Callable[[Setup], Sampling]
    inputs: str = "its inputs"  # on the stack
    stack_samples: int | None = None  # that show its deepest stack, if not the usual number
    # A plugin for a chip promises only that it signs there. If so, a crash is a failure.
    promised: bool = False


_KINDS: dict[Side | None, _Kind] = {
    "keygen": _Kind(sample_keygen, stack_samples=1),
    "sign": _Kind(sample_signing, inputs="the message", promised=True),
    "verify": _Kind(sample_verifying, stack_samples=1),
}


class PlatformOperation(Protocol):
    """One of a driver's OPERATIONS. It runs in the signer's image, in a job of its own."""

    def applies_to(self, variant: Variant) -> bool: ...

    def extended(self, firmware: Program, task: Task, scanner: Scanner) -> Program:
        """The signer's image with what the operation adds. It may raise Unavailable."""

    def sample(self, setup: Setup) -> Sampling: ...


class FalseClock(Unavailable):
    """Every call was made and checked, but by a chip whose cycles are not real."""


class DoesNotFit(Exception):
    def __init__(self, reason: str, needs_bytes: int, stack_overflow: bool = False) -> None:
        super().__init__(reason)
        self.stack_overflow = stack_overflow
        self.needs_bytes = needs_bytes


@dataclass(frozen=True)
class Simulation:
    task: Task  # with the operations of one image
    firmware: Program  # the run's manifest records its compiler, flags and sources
    identity: str  # of all that is built for it: firmware, empty plugin, simulator
    clock: str  # what counts the cycles, for the run's manifest
    empty: Program
    simulated: Program  # the same as `firmware`, unless the target is a board
    enlarged: Program  # that one, linked for the largest RAM
    ranking: HostBuild | None = None  # chooses the messages of a signer that restarts

    @property
    def chip(self) -> Platform:
        assert self.task.target.chip
        return self.task.target.chip


def _own_operation(task: Task) -> PlatformOperation | None:
    operation: PlatformOperation | None = platform_operations(task.target).get(task.operations[0])
    return operation


def plan_simulation(task: Task, config: Config, scanner: Scanner) -> Simulation:
    """Compiles nothing. Raises Unavailable if a tool is missing."""
    variant, target = task.variant, task.target
    assert target.chip and variant.image
    if obstacle := variant.obstacle(variant.image):
        raise Unavailable(obstacle)
    firmware = plan_firmware(variant, target, config, scanner)
    empty = plan_firmware(emptied(variant), target, config, scanner)
    if own := _own_operation(task):
        firmware = own.extended(firmware, task, scanner)
    simulated = firmware
    if target.board:
        simulated = plan_firmware(variant, target.simulated, config, scanner)
        simulated = own.extended(simulated, task, scanner) if own else simulated
    enlarged = with_most_ram(simulated, target, scanner)
    runner, chip = runner_of(target.chip), target.chip
    described = (chip.memory, chip.clock, chip.simulator.model_dump(exclude={"sources"}))
    sizes = (target.ram_bytes, target.flash_bytes)
    identity = digest(firmware.identity, empty.identity, runner.identity, described, sizes)
    clock = runner.description
    if target.board:
        driver = board_driver(target)
        identity, clock = digest(identity, driver.identity(target)), driver.clock(target)
    ranking = None
    if variant.manifest.restarts and variant.image == "sign":
        ranking = plan_counting(counted_reference(variant), config, scanner)
        identity = digest(identity, ranking.program.identity)
    return Simulation(task, firmware, identity, clock, empty, simulated, enlarged, ranking)


def _require_room(task: Task, image: Footprint | None = None) -> None:
    """Refuses what cannot run with any RAM, so that only a lower bound of its need is known.

    Without the image, the manifest alone rules out what would be too large even to link.
    """
    variant, target = task.variant, task.target
    assert target.chip
    buffers = buffers_of(variant, target.chip)
    flash, what = (image.flash if image else buffers.flash), ""
    if variant.image == "verify":
        code = image.free_flash - target.chip.memory.flash_start if image else 0
        flash = code + room_for(buffers.flash, variant.sizes.signature, task.message_bytes)
        what = f", with a public key of {buffers.flash:,}, a signature and the message"
    elif variant.image == "keygen":
        key = variant.whole_public_key_bytes + variant.sizes.secret_table
        flash, what = flash + key, f", to keep a key of {key:,}"
    room = flash_room(target)
    short = DoesNotFit(f"needs at least {flash:,} bytes of flash and has {room:,}{what}", flash)
    if flash > room and what:
        raise short
    ram = _least_ram(task, buffers, image.static_ram if image else buffers.static)
    if ram > target.roomy.ram_bytes:
        raise DoesNotFit(f"needs at least {ram:,} bytes of RAM and has {target.ram_bytes:,}", ram)
    if flash > room:
        raise short


def _least_ram(task: Task, buffers: Buffers, static_ram: int) -> int:
    copies = buffers.signature_copy + task.message_bytes * buffers.message_copy
    return static_ram + copies + LEAST_STACK_BYTES


def refused_for_size(task: Task, excess: DoesNotFit) -> list[Outcome]:
    crashed = excess.stack_overflow and _KINDS[task.variant.image].promised
    refused = task.refused("does-not-fit", str(excess), excess.needs_bytes)
    return [one.model_copy(update={"stack_overflow": crashed}) for one in refused]


def build_image(simulation: Simulation) -> Footprint:
    """Raises Unavailable where nobody promised that the code would compile for this chip."""
    variant, chip = simulation.task.variant, simulation.chip
    _require_room(simulation.task)
    try:
        path = simulation.firmware.build()
        if uses_heap(path, chip):
            raise Failure(
                "it calls malloc, whose RAM cannot be counted; use the stack or the cache"
            )
    except BuildStopped:
        raise
    except Failure as error:
        assert variant.image
        if large := oversize(simulation.firmware, error, variant.image):
            if large.needs_bytes > simulation.task.target.ram_bytes:
                raise DoesNotFit(large.reason, large.needs_bytes) from error
            raise Unavailable(large.reason) from error
        if _KINDS[variant.image].promised and not variant.is_borrowed:
            raise
        cause = "its code does not build for this chip: " * isinstance(error, BuildFailure)
        raise Unavailable(f"{cause}{error}") from error
    image = footprint(path, chip.memory)
    _require_room(simulation.task, image)
    return image


def simulate(
    simulation: Simulation,
    image: Footprint,
    reference: HostBuild,
    key: BenchKey,
    settings: Settings,
) -> list[Outcome]:
    """The caller turns a raised DoesNotFit, Failure or Unavailable into outcomes."""
    task, chip = simulation.task, simulation.chip
    buffers = buffers_of(task.variant, chip)
    sampling = _Bench(simulation, reference, key).sample(image, buffers, settings)
    if _own_operation(task):
        return outcomes_of(task, sampling, None)
    # The empty plugin has the same buffers and room for the table, so those are added back.
    empty = footprint(simulation.empty.build(), chip.memory)
    ram = image.static_ram - empty.static_ram + buffers.static + buffers.signature_copy
    return outcomes_of(task, sampling, (ram, image.flash - empty.flash + buffers.flash))


@dataclass(frozen=True)
class _Bench:
    simulation: Simulation
    reference: HostBuild
    key: BenchKey

    @property
    def _kind(self) -> _Kind:
        return _KINDS[self.simulation.task.variant.image]

    def sample(self, image: Footprint, buffers: Buffers, settings: Settings) -> Sampling:
        task, has = self.simulation.task, self.simulation.task.target.ram_bytes
        least = _least_ram(task, buffers, image.static_ram)
        if least > has:
            cause = f"static data and {self._kind.inputs} take {least - LEAST_STACK_BYTES:,}"
        else:
            try:
                return self._run(self.simulation.firmware, task.target, settings)
            except StackOverflow as overflow:
                if task.target == task.target.roomy:
                    raise
                cause = str(overflow)
        needs = image.static_ram + self._whole_stack(settings)
        if needs <= has:
            raise Failure(f"{cause}, though it does not with more RAM")
        reason = f"needs {needs:,} bytes of RAM and has {has:,} ({cause})"
        raise DoesNotFit(reason, needs, stack_overflow=least <= has)

    def _whole_stack(self, settings: Settings) -> int:
        roomy = self.simulation.task.target.roomy
        settings = settings.model_copy(
            update={"samples": self._kind.stack_samples, "profile": False}
        )
        try:
            return self._run(self.simulation.enlarged, roomy, settings).whole_stack
        except StackOverflow as overflow:
            reason = f"{overflow}, even with {roomy.ram_bytes:,} bytes of RAM"
            if self._kind.promised:
                raise Failure(reason) from overflow
            raise DoesNotFit(reason, roomy.ram_bytes + 1) from overflow

    def _run(self, firmware: Program, target: Target, settings: Settings) -> Sampling:
        if target.board:
            # A board cannot say what went wrong, so the simulator tries the firmware first.
            once = settings.model_copy(update={"samples": 1})
            self._run(self.simulation.simulated, target.simulated, once)
        task = replace(self.simulation.task, target=target)
        ranking, draws = self.simulation.ranking, []
        if ranking:
            draws = strata.stratified_draws(ranking, self.key, task.message_bytes, settings)
        with self.reference.start(settings) as host:
            setup = Setup(task, firmware, host, self.key, settings, draws)
            sampling = (_own_operation(task) or self._kind).sample(setup)
        if setup.false_clocks:
            raise FalseClock(min(setup.false_clocks))
        return sampling
