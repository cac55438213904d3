"""Compiles and links a program, unless the cache has it."""

import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from sigbench.build import cxx
from sigbench.build.crate import CrateBuild
from sigbench.build.sources import Component, Scanner, Unit
from sigbench.build.toolchain import Toolchain
from sigbench.errors import Failure
from sigbench.files import digest, file_digest, new_folder
from sigbench.paths import cache_folder
from sigbench.progress import say
from sigbench.setup.libraries import Library


class BuildFailure(Failure):
    def __init__(self, summary: str, output: str = "") -> None:
        super().__init__(f"{summary}\n{output}".strip())
        self.output = output


@dataclass(frozen=True)
class Program:
    """A plan for a build. Its identity is known before anything is compiled."""

    toolchain: Toolchain
    units: tuple[Unit, ...]
    libraries: tuple[Library, ...]
    link_flags: tuple[str, ...]
    crates: tuple[CrateBuild, ...] = ()

    @property
    def identity(self) -> str:
        return digest(
            [unit.identity for unit in self.units],
            [library.identity for library in self.libraries]
            + [crate.identity for crate in self.crates],
            self.toolchain.flags,
            self.link_flags,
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
                arguments = [*objects, *libraries, *self.link_flags, "-o", folder / "program"]
                self._run("linking failed:", [*self.toolchain.flags, *arguments], folder)
        return self.path

    def _compile(self, unit: Unit) -> Path:
        home = cache_folder() / "objects" / unit.identity
        name = f"{unit.source.stem}.o"
        if not home.is_dir():
            component = unit.component
            # A C++ library keeps code in its headers, and the warnings there are not ours.
            outside = "-isystem" if cxx.is_cxx(unit.source) else "-I"
            folders = [f"-I{folder}" for folder in unit.include_folders]
            folders += [f"{outside}{folder}" for folder in component.library_folders]
            forced = ["-include", component.forced_header] if component.forced_header else []
            with new_folder(home) as folder:
                output = ["-o", folder / name, "-MMD", "-MT", "", "-MF", folder / "includes"]
                arguments = [*unit.flags, *folders, *forced, *output]
                summary = f"{unit.source.name} does not compile:"
                command = [*arguments, "-c", unit.source]
                self._run(summary, command, component.folder, quiet=component.foreign)
                # A .s file is not preprocessed, so the compiler lists nothing.
                rule = b"" if unit.source.suffix == ".s" else (folder / "includes").read_bytes()
                _check_includes(unit, os.fsdecode(rule))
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
            raise BuildFailure(summary, done.stderr.strip())
        if done.stderr and not quiet:
            say(done.stderr.strip())


def plan_program(
    toolchain: Toolchain,
    components: Iterable[Component],
    libraries: Iterable[Library] = (),
    link_flags: Iterable[str] = (),
    scanner: Scanner | None = None,
) -> Program:
    units = (scanner or Scanner()).units(components, toolchain)
    if any(cxx.is_cxx(unit.source) for unit in units):
        link_flags = (*link_flags, *cxx.LINK_FLAGS)
    return Program(toolchain, tuple(units), tuple(libraries), (*toolchain.link_flags, *link_flags))


def _check_includes(unit: Unit, make_rule: str) -> None:
    """Holds the scan to what the compiler really read: a missed file would leave stale results."""
    for path, value in unit.files:
        if file_digest(path) != value:
            raise BuildFailure(f"{path} changed during the run; run the same command again")
    known = {path.resolve() for path, _ in unit.files}
    libraries = [folder.resolve() for folder in unit.component.library_folders]
    for word in re.findall(r"(?:\\.|[^\s\\])+", make_rule.partition(":")[2]):
        name = re.sub(r"\\([ #])", r"\1", word).replace("$$", "$")
        path = (unit.component.folder / name).resolve()
        if path not in known and not any(path.is_relative_to(folder) for folder in libraries):
            raise BuildFailure(
                f"{unit.source.name} reads {path} in a way that cannot be tracked; "
                "#include it by a literal name"
            )
