"""The checks that the others rest on: the plugin builds, and fits its chip."""

from sigbench.chip.driver import flash_room
from sigbench.chip.firmware import buffers_of
from sigbench.chip.image import footprint, uses_heap
from sigbench.conformance.records import Fault, Skipped
from sigbench.conformance.trial import Trial
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES, NEEDS_FULL

# For the harness's frames and a message, below which a firmware cannot even start.
LEAST_FREE_BYTES = 64 + DEFAULT_MESSAGE_BYTES


def check_build(trial: Trial) -> str:
    setup = trial.setup
    program = setup.host.plan(setup.reference)
    program.build()
    if setup.chip and not setup.variant.obstacle("sign") and _buffers_fit(trial):
        program = setup.chip.plan(setup.variant)
        program.build()
    return program.toolchain.compiler.version


def check_fit(trial: Trial) -> str:
    chip, variant = trial.setup.chip, trial.variant
    assert chip
    has, room = chip.target.ram_bytes, flash_room(chip.target)
    flash, ram = variant.sizes.secret_table, buffers_of(variant, chip.platform).static
    if _buffers_fit(trial):
        firmware = chip.plan(variant).build()
        if uses_heap(firmware, chip.platform):
            raise Fault("it calls malloc, but the chip has no heap", "use the stack or the cache")
        image = footprint(firmware, chip.platform.memory)
        flash, ram = image.flash, image.static_ram
    if flash > room:
        cause = f"it needs {flash:,} bytes of flash, and the chip has {room:,}"
        raise Fault(cause, "shrink its tables, or choose smaller parameters")
    if ram + LEAST_FREE_BYTES > has:
        raise Fault(
            f"static data takes {ram:,} of the chip's {has:,} bytes of RAM", trial.setup.more_ram
        )
    if variant.needs_full("sign") and not trial.setup.full:
        raise Skipped(f"{NEEDS_FULL}: one signature takes minutes")
    return f"with the harness: {flash:,} bytes of flash, and {ram:,} of RAM before the stack"


def _buffers_fit(trial: Trial) -> bool:
    """Otherwise the firmware may be too large even to link."""
    chip = trial.setup.chip
    assert chip
    buffers = buffers_of(trial.variant, chip.platform)
    return buffers.static < chip.target.ram_bytes and buffers.flash < chip.target.flash_bytes
