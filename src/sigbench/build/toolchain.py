"""Compilers and their flags."""

import functools
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sigbench.config import Config
from sigbench.errors import InputError, Unavailable
from sigbench.files import digest, file_digest
from sigbench.setup.asking import ask
from sigbench.targets import Platform, Target

COMMON_FLAGS = ("-std=gnu11", "-ffunction-sections", "-fdata-sections", "-Wall", "-Wextra")
DEFAULT_COMPILERS = {"host": "cc", "avr": "avr-gcc"}
FLAGS = {"host": ("-O3", "-D_GNU_SOURCE"), "avr": ("-O2", "-mmcu=atmega2560", "-mrelax")}
LINK_FLAGS = {"host": ("-Wl,-z,noexecstack", "-Wl,-z,now", "-lm"), "avr": ()}
SMALL_MACRO = "SB_SMALL"
SANITIZER_FLAGS = ("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]
    version: str
    architecture: str
    identity: str
    remote: bool = False  # its command runs on another machine


@dataclass(frozen=True)
class Toolchain:
    platform: Platform
    compiler: Compiler
    flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    portable: bool = False

    @property
    def kernel_folder(self) -> str | None:
        return None if self.portable else self.compiler.architecture

    @property
    def small(self) -> bool:
        return f"-D{SMALL_MACRO}" in self.flags

    def with_flags(self, *flags: str) -> "Toolchain":
        return replace(self, flags=(*self.flags, *flags))

    def without_kernels(self) -> "Toolchain":
        return self if self.portable else replace(self.with_flags("-DSB_PORTABLE"), portable=True)

    def made_small(self) -> "Toolchain":
        return self.with_flags(f"-D{SMALL_MACRO}")

    def sanitized(self) -> "Toolchain":
        return self.with_flags(*SANITIZER_FLAGS)


def find_toolchain(target: Target, config: Config | None = None) -> Toolchain:
    platform = target.platform
    command, flags = (config or Config()).chosen(platform)
    if command and not shutil.which(command[0]):
        raise InputError(f"the chosen compiler for {platform}, '{command[0]}', is not installed")
    return find_toolchain_of(platform, command or [DEFAULT_COMPILERS[platform]], flags)


def find_toolchain_of(
    platform: Platform, command: Sequence[str], flags: Sequence[str]
) -> Toolchain:
    return toolchain_with(platform, _inspect(tuple(command)), flags)


def toolchain_with(platform: Platform, compiler: Compiler, flags: Sequence[str]) -> Toolchain:
    return Toolchain(
        platform,
        compiler,
        (*COMMON_FLAGS, *FLAGS[platform], *flags),
        ("-Wl,--gc-sections", *LINK_FLAGS[platform]),
    )


@functools.cache
def _inspect(command: tuple[str, ...]) -> Compiler:
    driver = shutil.which(command[0])
    if driver is None:
        raise Unavailable(f"{command[0]} is missing; run `sigbench doctor --install`")
    command = (str(Path(driver).absolute()), *command[1:])

    def fact(option: str) -> str:
        answer = ask(*command, option)
        if answer.returncode != 0:
            raise InputError(f"{driver} is no C compiler: it does not answer {option}")
        return answer.stdout.strip()

    # The driver alone says little: the programs that it starts do the work.
    tools = [driver, *(shutil.which(fact(f"-print-prog-name={n}")) for n in ("cc1", "as", "ld"))]
    version = fact("--version").partition("\n")[0]
    machine = fact("-dumpmachine")
    identity = digest(version, machine, command[1:], [file_digest(Path(t)) for t in tools if t])
    return Compiler(command, version, machine.partition("-")[0], identity)
