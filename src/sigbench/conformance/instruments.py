"""The builds that checks use: a plugin's ordinary program, with a shim from harness/check/."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from sigbench.build.macros import macro_header
from sigbench.build.plugin import HARNESS
from sigbench.build.program import Program
from sigbench.build.sources import Component, Scanner
from sigbench.build.toolchain import Toolchain
from sigbench.chip.firmware import harness_folders
from sigbench.errors import Unavailable
from sigbench.files import digest
from sigbench.plugins.variant import Variant

SIGNERS = ("sb_sign", "sb_sign_stream", "sb_update_key")
# The linker moves dropped functions' line numbers to address 0, so no real code may lie near it.
TRUE_LINES = ("-no-pie",)
BUFFER_USERS = (
    *("sb_keygen", "sb_keygen_slices", "sb_load_signer", *SIGNERS, "sb_sink_write"),
    *("sb_load_verifier", "sb_verify", "sb_recover", "sb_prepare", "sb_serve"),
    *("sb_aggregate", "sb_verify_aggregate", "sb_verify_batch"),
)


@dataclass(frozen=True)
class Instrument:
    shim: str = ""  # a folder of harness/check/, or of a chip's layer
    wraps: tuple[str, ...] = ()  # the functions that the shim stands in front of
    shim_flags: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # for every source
    own_flags: tuple[str, ...] = ()  # for the scheme's sources alone
    link_flags: tuple[str, ...] = ()
    names_lines: bool = False
    portable: bool = False
    sanitized: bool = False
    roomy: bool = False  # on a simulated chip, with the largest RAM
    options: tuple[str, ...] = ()  # for a chip's simulator
    environment: Mapping[str, str] = field(default_factory=dict)
    launcher: tuple[str, ...] = ()
    slowdown: float = 1  # stretches the time limit

    def toolchain(self, plain: Toolchain) -> Toolchain:
        toolchain = plain.without_kernels() if self.portable else plain
        return toolchain.sanitized() if self.sanitized else toolchain

    def flagged(self, variant: Variant) -> Variant:
        own = variant.implementation
        # An object names its source's path, so a copy of the scheme elsewhere must not share it.
        home = [f"-DSB_FOLDER_{digest(variant.scheme.folder)}"] if self.names_lines else []
        own = own.model_copy(update={"flags": (*own.flags, *self.own_flags, *home)})
        implementations = variant.manifest.implementations | {variant.implementation_name: own}
        manifest = variant.manifest.model_copy(update={"implementations": implementations})
        scheme = replace(variant.scheme, manifest=manifest)
        return replace(variant, scheme=scheme, flags=(*variant.flags, *self.flags))

    def attach(self, program: Program, variant: Variant, scanner: Scanner) -> Program:
        if not self.shim:
            return program
        chip = program.toolchain.chip
        folders = harness_folders(chip.layers) if chip else (HARNESS, HARNESS / "host")
        homes = (folder / self.shim for folder in (HARNESS / "check", *folders))
        if not (home := next(filter(Path.is_dir, homes), None)):
            raise Unavailable(f"this platform's layer has no folder {self.shim}/, which that needs")
        shim = Component(
            home,
            flags=self.shim_flags,
            include_folders=folders,
            forced_header=macro_header(variant),
        )
        units = dict.fromkeys([*program.units, *scanner.units([shim], program.toolchain)])
        flags = (
            *program.link_flags,
            *self.link_flags,
            *(f"-Wl,--wrap={name}" for name in self.wraps),
        )
        return replace(program, units=tuple(units), link_flags=flags)


PLAIN = Instrument()
PORTABLE = Instrument(portable=True, slowdown=10)
DRAWS = Instrument("draws", ("sb_random_bytes",), roomy=True)
CHECKSUMS = Instrument("inputs", SIGNERS, roomy=True)
SANITIZED = Instrument(
    "buffers",
    BUFFER_USERS,
    shim_flags=("-DSB_SANITIZED",),
    link_flags=TRUE_LINES,
    names_lines=True,
    sanitized=True,
    environment={"SIGBENCH_PLACEMENT": "1", "UBSAN_OPTIONS": "print_stacktrace=1"},
    slowdown=20,
)


def placed(placement: str | int, compare: bool = False) -> Instrument:
    """Every argument is a copy; harness/check/buffers/copy.h describes the placements."""
    environment = {"SIGBENCH_PLACEMENT": str(placement)}
    environment |= {"SIGBENCH_COMPARE": "1"} if compare else {}
    return Instrument("buffers", BUFFER_USERS, environment=environment)


def masked(features: int) -> Instrument:
    """The ordinary program, on a CPU with only these features; see primitives/cpu/cpu.h."""
    return Instrument(environment={"SIGBENCH_CPU_MASK": str(features)}, slowdown=10)
