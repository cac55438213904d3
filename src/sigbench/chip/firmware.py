"""Plans one of a plugin's three images, and the same image around an empty plugin."""

from dataclasses import dataclass, replace
from pathlib import Path

from sigbench.build.macros import manifest_macros
from sigbench.build.plugin import HARNESS, plan_plugin
from sigbench.build.program import Program
from sigbench.build.sources import SOURCE_PATTERNS, Component, Scanner
from sigbench.build.toolchain import find_toolchain
from sigbench.config import Config
from sigbench.files import digest
from sigbench.platforms import Platform
from sigbench.plugins.manifest import Implementation
from sigbench.plugins.variant import Variant
from sigbench.targets import Target

CHIP_HARNESS = HARNESS / "chip"
EMPTY_PLUGIN = CHIP_HARNESS / "empty"
IMAGE_FOLDERS = {"keygen": "chip/keygen", "sign": "chip/signer", "verify": "chip/verifier"}


@dataclass(frozen=True)
class Buffers:
    """The memory that the harness provides on a plugin's behalf, in bytes."""

    static: int  # RAM
    signature_copy: int = 0  # on the stack
    message_copy: bool = False  # whether the message is there too
    flash: int = 0  # a key, or its table


def buffers_of(variant: Variant, chip: Platform) -> Buffers:
    sizes, own = variant.sizes, variant.implementation
    if variant.image == "sign":
        signature = 0 if own.streams else sizes.signature
        static = sizes.secret_key + sizes.state + sizes.signer_cache + signature
        return Buffers(static, message_copy=True, flash=sizes.secret_table)
    if variant.image == "keygen":
        held = 0 if own.streams_key else sizes.public_key + sizes.public_slice + sizes.secret_table
        return Buffers(
            held + sizes.secret_key + sizes.state + sizes.verifier_state + _roles(variant)
        )
    static = sizes.verifier_state + sizes.verifier_cache + sizes.prepared
    key = variant.whole_public_key_bytes
    if _copies_inputs(variant, chip):
        return Buffers(static + key, sizes.signature, message_copy=True, flash=key)
    return Buffers(static, flash=key)


def _roles(variant: Variant) -> int:
    return sum(role.holders * role.key for role in variant.roles)


def _copies_inputs(variant: Variant, chip: Platform) -> bool:
    return chip.memory.flash_is_separate and not variant.implementation.reads_flash


def _has_sink(variant: Variant) -> bool:
    own = variant.implementation
    return {"sign": own.streams, "keygen": own.streams_key}.get(variant.image or "", False)


def harness_folders(layers: tuple[Path, ...]) -> tuple[Path, ...]:
    """Where the harness, and any code that is added to it, finds its headers."""
    return (*reversed(layers), CHIP_HARNESS, HARNESS)


def plan_firmware(
    variant: Variant, target: Target, config: Config | None = None, scanner: Scanner | None = None
) -> Program:
    chip = target.chip
    assert chip and variant.image
    flags = _link_flags(target)
    if _has_sink(variant):
        # The sink is the harness's, so the empty plugin must carry it too.
        flags.append("-Wl,--undefined=sb_sink_write")
    macros = manifest_macros(variant) | {
        "SB_HAS_SINK": int(_has_sink(variant)),
        "SB_COPIED_KEY_BYTES": variant.whole_public_key_bytes * _copies_inputs(variant, chip),
        "SB_ROLE_KEYS_BYTES": _roles(variant),
    }
    folders = (chip.board.layers if target.board else ()) or chip.layers
    own, session = IMAGE_FOLDERS[variant.image], ["session.c"] * (variant.image == "sign")
    portable = Component(
        HARNESS,
        patterns=("frame.c", "random.c", *session, "chip/*.c", f"{own}/main.c"),
        include_folders=harness_folders(folders),
        macros=tuple(macros.items()),
        kernels=False,
    )
    layers = [replace(portable, folder=layer, patterns=SOURCE_PATTERNS) for layer in folders]
    # Last, so that no code follows a key's table.
    memory = replace(portable, patterns=(f"{own}/memory.S",))
    toolchain = find_toolchain(target, config)
    program = plan_plugin(variant, toolchain, flags, scanner, harness=[portable, *layers, memory])
    return program.with_script(chip.compiler.linker_script)


def with_most_ram(firmware: Program, target: Target, scanner: Scanner) -> Program:
    """The same objects as for the target, linked for `target.roomy`."""
    wanted = _link_flags(target.roomy)
    changed = dict(zip(_link_flags(target), wanted, strict=True))
    toolchain = firmware.toolchain
    read = scanner.host(toolchain).linked((*toolchain.flags, *wanted))
    flags = tuple(changed.get(flag, flag) for flag in firmware.link_flags)
    return replace(firmware, link_flags=flags, linked=digest(firmware.linked, read))


def _link_flags(target: Target) -> list[str]:
    assert target.chip
    size = str(target.ram_bytes)
    return [flag.replace("{ram_bytes}", size) for flag in target.chip.compiler.link_flags]


def emptied(variant: Variant) -> Variant:
    """A variant with the same sizes and so the same harness, but without code or data."""
    shape = {"streams", "streams_key", "reads_flash", "portable", "small"}
    empty = Implementation(**variant.implementation.model_dump(include=shape))
    implementations = {variant.implementation_name: empty}
    manifest = variant.manifest.model_copy(update={"implementations": implementations})
    return replace(variant, scheme=replace(variant.scheme, folder=EMPTY_PLUGIN, manifest=manifest))
