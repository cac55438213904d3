"""Compiling here for another machine."""

import shlex
import shutil
from collections.abc import Sequence

from sigbench.build.toolchain import Toolchain, find_toolchain_of
from sigbench.errors import Unavailable
from sigbench.setup.debian import remedy
from sigbench.setup.libraries import Library
from sigbench.setup.tools import AARCH64_COMPILER


def cross_toolchain(compiler: str, flags: Sequence[str] = ()) -> Toolchain:
    """Its programs are static, so that the other machine's C library does not matter."""
    command = shlex.split(compiler)
    if not shutil.which(command[0]):
        advice = remedy("aarch64") if command[0] == AARCH64_COMPILER else "install it"
        raise Unavailable(f"the cross compiler {command[0]} is missing; {advice}")
    return find_toolchain_of("host", command, ("-static", *flags))


def no_library(name: str) -> Library:
    raise Unavailable(
        f"{name} is not cross-compiled; use an SSH target without `cross_compiler`, which builds "
        "there, or an implementation that needs no library"
    )


def cross_needs(compiler: str) -> set[str]:
    return {"aarch64"} if shlex.split(compiler)[:1] == [AARCH64_COMPILER] else set()
