"""How a crate becomes a library: its folder's build.sh, and its recipe.py if it has one."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sigbench.files import digest, load_module
from sigbench.setup.library_description import (
    LIBRARY_FOLDERS,
    BuildDescription,
    BuiltInLibrary,
    built_in_libraries,
    built_library,
)

SCRIPT = "build.sh"
BUILT = "built"


@dataclass(frozen=True)
class Recipe:
    """One build of a library. A recipe.py has a subclass, called LibraryRecipe."""

    name: str  # the build's
    library: str  # the folder's
    description: BuiltInLibrary
    build: BuildDescription

    def script(self) -> str:
        """Run as `sh build.sh CORES COMPILER...` in the source, it makes the folder `built`."""
        return (LIBRARY_FOLDERS / self.library / SCRIPT).read_text()

    def inputs(self) -> tuple[object, ...]:
        """With the crate and the compiler, all that decides what is built."""
        return (self.script(),)

    def prepare(self, crate: Path, machine: str) -> Path:
        """Changes the unpacked crate as it needs, and gives the folder to build in.

        `machine` starts as the compiler's `-dumpmachine` does.
        """
        return crate

    def files(self, source: Path) -> Iterable[Path]:
        """Those that an SSH target needs."""
        return filter(Path.is_file, source.rglob("*"))

    def share_done(self, source: Path, line: str) -> float:
        """The part of the work whose end this line of the output reports; 0 for any other line."""
        return 0

    def flaw(self, machine: str, read: Callable[[str], str]) -> str:
        """Why a finished build must not be used, if so. `read` gives the text of its files."""
        return ""

    def build_for(self, constants: Sequence[dict[str, Any]]) -> str:
        """The name of the build for a manifest that has an adapter and these tables."""
        return self.name

    def folder_name(self, compiler: str) -> str:
        """`compiler` is any text that tells apart the compilers which need a build each."""
        which = digest(self.build.crate.sha256, *self.inputs(), compiler)
        return f"{self.name.partition(':')[0]}-{self.description.version}-{which[:12]}"

    def archive(self, home: Path) -> Path:
        return home / self.description.folders[0] / f"lib{self.description.link[0]}.a"

    def failure(self, source: Path, output: Iterable[str]) -> str:
        """The end of what a failed build printed."""
        messages = [line.rstrip() for line in output if not self.share_done(source, line)]
        return "\n".join(messages[-20:])


@functools.cache
def recipe_of(name: str) -> Recipe:
    """`name` is one that `built_library` knows."""
    library = built_library(name)
    description = built_in_libraries()[library]
    assert description.build
    path = LIBRARY_FOLDERS / library / "recipe.py"
    kind: type[Recipe] = load_module(path).LibraryRecipe if path.is_file() else Recipe
    return kind(name, library, description, description.build)


def recipes(names: Iterable[str]) -> list[Recipe]:
    """Of those libraries that sigbench builds."""
    return [recipe_of(name) for name in sorted(names) if built_library(name)]
