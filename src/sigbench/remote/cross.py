"""Compiling here for another machine."""

import shlex
import shutil
import subprocess
from collections.abc import Sequence
from functools import partial

from sigbench.build.toolchain import Toolchain, inspect_compiler, toolchain_with
from sigbench.errors import Unavailable
from sigbench.remote.packaged import PACKAGED, packaged_library
from sigbench.setup.debian import PACKAGES, remedy
from sigbench.setup.libraries import Library, finished_build
from sigbench.setup.library_build import build_library
from sigbench.setup.library_description import built_library
from sigbench.setup.recipe import recipe_of
from sigbench.setup.tools import CROSS_COMPILERS


def cross_toolchain(compiler: str, flags: Sequence[str] = ()) -> Toolchain:
    """Its programs are static, so that the other machine's C library does not matter."""
    command = shlex.split(compiler)
    if not shutil.which(command[0]):
        advice = next(map(remedy, cross_needs(compiler)), "install it")
        raise Unavailable(f"the cross compiler {command[0]} is missing; {advice}")
    return toolchain_with(inspect_compiler(tuple(command)), ("-static", *flags))


def is_cross_compiled(name: str) -> bool:
    """Whether a program from a cross compiler can link that library."""
    return recipe_of(name).build.any_compiler if built_library(name) else name in PACKAGED


def cross_library(toolchain: Toolchain, name: str) -> Library:
    there = "measure on an SSH target without `cross_compiler`, which builds there"
    if not is_cross_compiled(name):
        raise Unavailable(f"{name} is not cross-compiled; {there}")
    if built_library(name):
        home = build_library(recipe_of(name), toolchain.compiler.command)
        return finished_build(recipe_of(name), home, partial(cross_library, toolchain))
    if library := packaged_library(name, toolchain.compiler, _run_here):
        return library
    raise Unavailable(
        f"the cross compiler finds no static {name}; install {PACKAGES[name][0]} for its "
        f"architecture here (as {PACKAGES[name][0]}:arm64 or :armhf), or {there}"
    )


def _run_here(script: str) -> tuple[int, str]:
    done = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=False)
    return done.returncode, done.stdout.strip()


def cross_needs(compiler: str) -> set[str]:
    return {need for need, name in CROSS_COMPILERS.items() if shlex.split(compiler)[:1] == [name]}
