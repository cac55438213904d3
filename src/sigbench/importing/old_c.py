"""Lets a project's own build compile the old C that gcc 14 and clang 16 made errors of.

The build runs its own programs to generate sources, and chooses among sources by trial
compilations. Both must go as they did for its authors. A Makefile that sets CFLAGS ignores the
environment's, so the flags come from scripts that stand before the compilers on the PATH.
"""

import os
import shlex
import shutil
from pathlib import Path

from sigbench.setup.asking import ask

COMPILERS = ("cc", "gcc", "clang")
OLD_C = "main() { char *text = 1; return abs(0); }\n"
CLANG_ERRORS = (
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-function-pointer-types",
    "return-type",
)
# They become warnings again. In C23, the default of gcc 15, `f()` takes no arguments.
REMEDIES = (
    ("-std=gnu17", "-fpermissive"),
    ("-std=gnu17", *(f"-Wno-error={name}" for name in CLANG_ERRORS)),
)
# With the PATH as it was, or ccache would take this script for the compiler.
SCRIPT = """#!/bin/sh
PATH={path}
case "$* " in
*".cc "* | *".cpp "* | *".cxx "* | *"c++ "*) exec {compiler} "$@" ;;
esac
exec {compiler} {flags} "$@"
"""


def lenient_path(folder: Path) -> str:
    """A PATH whose compilers take old C. Any scripts for that go into the new `folder`."""
    folder.mkdir()
    sample, path = folder / "old.c", os.environ.get("PATH", os.defpath)
    sample.write_text(OLD_C)
    for name in COMPILERS:
        if (compiler := shutil.which(name)) and (flags := _needed(compiler, sample)):
            script = SCRIPT.format(
                path=shlex.quote(path), compiler=shlex.quote(compiler), flags=shlex.join(flags)
            )
            (folder / name).write_bytes(os.fsencode(script))
            (folder / name).chmod(0o755)
    return f"{folder}{os.pathsep}{path}"


def _needed(compiler: str, sample: Path) -> tuple[str, ...]:
    for flags in ((), *REMEDIES):
        if ask(compiler, *flags, "-fsyntax-only", sample).returncode == 0:
            return flags
    return ()
