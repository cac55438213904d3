"""Writes constants as C: a source file, and the header that declares them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

Constants = Mapping[str, str]
"""Initialisers, by the declarations that follow `const`."""


def braces(items: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def limbs(value: int, count: int) -> list[str]:
    """Two's complement in 64 bits each, the least significant first."""
    return [f"{value >> 64 * i & 2**64 - 1:#x}ull" for i in range(count)]


def write_constants(
    stem: Path, preamble: Iterable[str], host: Constants, shared: Constants | None = None
) -> None:
    """Writes STEM.h and STEM.c. The AVR gets the shared constants alone, in flash."""
    shared = shared or {}
    header = [
        *preamble,
        *(f"extern const {declaration};" for declaration in shared),
        *_host_only(f"extern const {declaration};" for declaration in host),
    ]
    source = [
        '#include "sigbench.h"',
        f'#include "{stem.name}.h"',
        *(f"const {declaration} SB_FLASH = {value};" for declaration, value in shared.items()),
        *_host_only(f"const {declaration} = {value};" for declaration, value in host.items()),
    ]
    stem.with_suffix(".h").write_text("\n".join(header) + "\n")
    stem.with_suffix(".c").write_text("\n".join(source) + "\n")


def _host_only(lines: Iterable[str]) -> list[str]:
    return ["#ifndef __AVR__", *lines, "#endif"]
