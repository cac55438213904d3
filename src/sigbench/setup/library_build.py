"""Builds a library from its makers' crate, once, into the cache."""

import functools
import os
import platform
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from sigbench.errors import Unavailable
from sigbench.files import digest, new_folder
from sigbench.paths import cache_folder
from sigbench.progress import progress
from sigbench.setup.asking import ask
from sigbench.setup.compiler import host_compiler
from sigbench.setup.crates import unpack, workshop
from sigbench.setup.recipe import BUILT, SCRIPT, Recipe


def built_folder(recipe: Recipe, compiler: Sequence[str] = ()) -> Path:
    """Where the finished build of that compiler, or of the system's, is. It appears whole."""
    which = platform.machine()
    if recipe.build.any_compiler:
        driver, *options = compiler or [host_compiler()]
        which = digest(os.path.realpath(driver), options, _machine(driver, *options))
    return cache_folder() / "libraries" / recipe.folder_name(which)


def build_library(recipe: Recipe, compiler: Sequence[str] = ()) -> Path:
    """Builds it unless it is there. Of several callers one builds, and the rest wait."""
    destination = built_folder(recipe, compiler)
    title = f"{recipe.name} {recipe.description.version}"
    with workshop(recipe.library, title, destination) as work:
        if work:
            compiler = compiler or [host_compiler()]
            machine = _machine(*compiler)
            source = prepared_source(recipe, work, machine)
            _run_script(recipe, source, compiler)
            if not (source / (archive := recipe.archive(Path(BUILT)))).is_file():
                raise Unavailable(f"{recipe.name} did not build: {SCRIPT} made no {archive}")
            if flaw := recipe.flaw(machine, lambda name: (source / BUILT / name).read_text()):
                raise Unavailable(flaw)
            with new_folder(destination) as staged:
                shutil.copytree(source / BUILT, staged, dirs_exist_ok=True)
    return destination


def prepared_source(recipe: Recipe, work: Path, machine: str) -> Path:
    """Unpacks it under `work`, and gives the folder in which to run `build_command`."""
    source = recipe.prepare(unpack(recipe.build.crate, work), machine)
    (source / SCRIPT).write_text(recipe.script())
    return source


def build_command(compiler: Sequence[str], cores: int) -> list[str]:
    return ["sh", SCRIPT, str(cores), *compiler]


@functools.cache
def _machine(*compiler: str) -> str:
    return ask(*compiler, "-dumpmachine").stdout.strip()


def _run_script(recipe: Recipe, source: Path, compiler: Sequence[str]) -> None:
    """sigbench brings CMake and Ninja, so this machine needs neither, nor make."""
    import cmake
    import ninja

    path = os.pathsep.join([str(cmake.CMAKE_BIN_DIR), *os.get_exec_path(), ninja.BIN_DIR])
    output = []
    with (
        subprocess.Popen(
            build_command(compiler, len(os.sched_getaffinity(0))),
            cwd=source,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            env=os.environ | {"PATH": path, "CMAKE_GENERATOR": "Ninja"},
        ) as process,
        progress(recipe.library, 1.0) as advance,
    ):
        for line in process.stdout or ():
            # Rounding must not take the sum past the whole.
            advance(0.999 * recipe.share_done(source, line))
            output.append(line)
    if process.returncode:
        raise Unavailable(f"{recipe.name} did not build:\n{recipe.failure(source, output)}")
