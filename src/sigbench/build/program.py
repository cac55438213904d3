"""Compiles and links a program, unless the cache has it."""

import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from sigbench.build import cxx
from sigbench.build.crate import CrateBuild
from sigbench.build.dependencies import read_by
from sigbench.build.sources import Component, Scanner, Unit
from sigbench.build.toolchain import Toolchain
from sigbench.errors import Failure
from sigbench.files import digest, file_digest, new_folder
from sigbench.paths import cache_folder
from sigbench.progress import say
from sigbench.setup.libraries import Library

# How a compiler reports that the machine stopped it, or one of its passes.
STOPPED = re.compile(
    "No space left on device|Disk quota exceeded|out of memory|memory exhausted"
    r"|(Killed|Terminated|Interrupt) signal terminated|error: Killed|with signal (2|9|15) "
)


class BuildFailure(Failure):
    def __init__(self, summary: str, output: str = "") -> None:
        super().__init__(f"{summary}\n{output}".strip())
        self.output = output


class BuildStopped(BuildFailure):
    """It says nothing about the sources, and may not happen again."""


@dataclass(frozen=True)
class Program:
    """A plan for a build. Its identity is known before anything is compiled."""

    toolchain: Toolchain
    units: tuple[Unit, ...]
    libraries: tuple[Library, ...]
    link_flags: tuple[str, ...]
    crates: tuple[CrateBuild, ...] = ()
    linked: str = ""  # a hash of what the linker reads besides the objects
    script: Path | None = None  # for the linker

    def with_script(self, script: Path | None) -> "Program":
        linked = digest(self.linked, file_digest(script)) if script else self.linked
        return replace(self, script=script, linked=linked)

    @property
    def identity(self) -> str:
        return digest(
            [unit.identity for unit in self.units],
            [library.identity for library in self.libraries]
            + [crate.identity for crate in self.crates],
            self.toolchain.flags,
            self.link_flags,
            self.linked,
        )

    @property
    def path(self) -> Path:
        return cache_folder() / "programs" / self.identity / "program"

    def build(self) -> Path:
        if not self.path.exists():
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                objects = list(pool.map(self._compile, self.units))
            objects += [crate.build() for crate in self.crates]
            with new_folder(self.path.parent) as folder:
                libraries = [word for one in self.libraries for word in one.link_arguments]
                script = ("-T", self.script) if self.script else ()
                arguments = [
                    *objects,
                    *libraries,
                    *script,
                    *self.link_flags,
                    "-o",
                    folder / "program",
                ]
                self._run("linking failed:", [*self.toolchain.flags, *arguments], folder)
        return self.path

    def _compile(self, unit: Unit) -> Path:
        home = cache_folder() / "objects" / unit.identity
        name = f"{unit.source.stem}.o"
        if not home.is_dir():
            component = unit.component
            with new_folder(home) as folder:
                output = ["-o", f"{folder}/{name}", "-MMD", "-MT", "", "-MF", f"{folder}/includes"]
                summary = f"{unit.source.name} does not compile:"
                command = [*unit.command.arguments, *output, "-c", unit.source]
                if component.foreign:  # __FILE__ must stay true when the scheme's folder moves
                    command = [_from(component.folder, word) for word in command]
                self._run(summary, command, component.folder, quiet=component.foreign)
                # A .s file is not preprocessed, so the compiler lists nothing.
                rule = b"" if unit.source.suffix == ".s" else (folder / "includes").read_bytes()
                require_unchanged(unit, read_by(os.fsdecode(rule), component.folder))
        return home / name

    def _run(
        self, summary: str, arguments: Sequence[object], folder: Path, quiet: bool = False
    ) -> None:
        done = subprocess.run(
            [*self.toolchain.compiler.command, *map(str, arguments)],
            cwd=folder,
            env=os.environ | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            check=False,
        )
        if done.returncode != 0:
            stopped = done.returncode < 0 or STOPPED.search(done.stderr)
            raise (BuildStopped if stopped else BuildFailure)(summary, done.stderr.strip())
        if done.stderr and not quiet:
            say(done.stderr.strip())


def _from(folder: Path, word: str | Path) -> str | Path:
    if isinstance(word, Path) and word.is_relative_to(folder):
        return re.sub("^-", "./-", str(word.relative_to(folder)))
    return word


def plan_program(
    toolchain: Toolchain,
    components: Iterable[Component],
    libraries: Iterable[Library] = (),
    link_flags: Iterable[str] = (),
    scanner: Scanner | None = None,
) -> Program:
    scanner = scanner or Scanner()
    units = tuple(scanner.units(components, toolchain))
    libraries = tuple(libraries)
    link_flags = (*toolchain.link_flags, *link_flags)
    if any(cxx.is_cxx(unit.source) or "-xc++" in unit.flags for unit in units):
        link_flags += cxx.LINK_FLAGS
    # A library that is given by its path has that file in its own identity.
    searched = [word for one in libraries for word in one.link_arguments if word.startswith("-l")]
    linked = scanner.host(toolchain).linked((*toolchain.flags, *searched, *link_flags))
    return Program(toolchain, units, libraries, link_flags, linked=linked)


def require_unchanged(unit: Unit, read: Iterable[Path] = ()) -> None:
    """An object is stored under its plan's identity, so it must be made from the plan's files."""
    if unit.fault:
        raise BuildFailure(f"the compiler cannot say what {unit.source.name} reads:", unit.fault)
    known = {path.resolve() for path, _ in unit.files}
    libraries = [folder.resolve() for folder in unit.component.library_folders]
    changed = [path for path, value in unit.files if file_digest(path) != value]
    changed += [one for one in set(read) - known if not any(map(one.is_relative_to, libraries))]
    if changed:
        raise BuildStopped(f"{changed[0]} changed during the run; run the same command again")
