"""Plans a plugin's firmware, and the same firmware around an empty plugin."""

from dataclasses import replace

from sigbench.build.macros import macro_header
from sigbench.build.plugin import HARNESS, plan_plugin
from sigbench.build.program import Program
from sigbench.build.sources import Component, Scanner
from sigbench.build.toolchain import find_toolchain
from sigbench.config import Config
from sigbench.plugins.manifest import Implementation
from sigbench.plugins.variant import Variant
from sigbench.targets import Target

RAM_START = 0x200
FLASH_BYTES = 256 * 1024
EMPTY_PLUGIN = HARNESS / "avr" / "empty"
# The linker may exceed the chip, so that the image tells by how much.
ROOMY = tuple(f"-Wl,--defsym=__{name}_REGION_LENGTH__=0x7f0000" for name in ("TEXT", "DATA"))


def plan_firmware(
    variant: Variant, target: Target, config: Config | None = None, scanner: Scanner | None = None
) -> Program:
    flags = [*ROOMY, f"-Wl,--defsym=__stack={RAM_START + target.ram_bytes - 1:#x}"]
    if variant.implementation.streams:
        # The sink is the harness's, so the empty plugin must carry it too.
        flags.append("-Wl,--undefined=sb_sink_write")
    return plan_plugin(variant, find_toolchain(target, config), flags, scanner)


def with_counter(firmware: Program, variant: Variant, scanner: Scanner) -> Program:
    """The same firmware, with the commands that keep its index in EEPROM."""
    commands = Component(
        HARNESS / "avr" / "counter",
        include_folders=(HARNESS,),
        forced_header=macro_header(variant, "avr"),
    )
    units = dict.fromkeys([*firmware.units, *scanner.units([commands], firmware.toolchain)])
    flags = (*firmware.link_flags, "-Wl,--wrap=sb_session_command")
    return replace(firmware, units=tuple(units), link_flags=flags)


def emptied(variant: Variant) -> Variant:
    """A variant with the same sizes and so the same harness, but without code or data."""
    own = variant.implementation
    empty = Implementation(streams=own.streams, portable=own.portable, small=own.small)
    implementations = {variant.implementation_name: empty}
    manifest = variant.manifest.model_copy(update={"implementations": implementations})
    return replace(variant, scheme=replace(variant.scheme, folder=EMPTY_PLUGIN, manifest=manifest))


def buffer_bytes(variant: Variant) -> int:
    """The RAM that the harness reserves on the plugin's behalf."""
    sizes = variant.sizes
    signature = 0 if variant.implementation.streams else sizes.signature
    return sizes.secret_key + sizes.state + sizes.signer_cache + signature
