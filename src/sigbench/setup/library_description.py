"""What a manifest, or a library.toml in libraries/, says of a native library."""

import functools
import re
from fnmatch import fnmatchcase
from typing import Annotated, Self

from pydantic import StringConstraints, model_validator

from sigbench.files import read_toml
from sigbench.paths import DATA
from sigbench.strict import Typed

LIBRARY_FOLDERS = DATA / "libraries"
Word = Annotated[str, StringConstraints(pattern=r"^\w[\w.+-]*$")]


class LibraryDescription(Typed):
    """docs/how-to/add-a-library.md describes each key."""

    title: str = ""
    pkg_config: Word | None = None
    link: tuple[Word, ...] = ()
    path: str = ""
    variable: Word | None = None
    subfolder: str = ""
    include: tuple[str, ...] = ("include",)
    folders: tuple[str, ...] = ("lib", "lib64", "lib/*-linux-gnu", ".")
    header: str = ""
    flags: tuple[str, ...] = ()
    version: str = ""
    version_header: str = ""
    version_name: Word | None = None
    oldest_major: int = 0
    advice: str = ""

    @model_validator(mode="after")
    def _it_names_code(self) -> Self:
        if not (self.pkg_config or self.link or self.flags):
            raise ValueError('needs pkg_config, or link, such as link = ["gmp"] for -lgmp')
        if self.version_name and not (self.version_header or self.header):
            raise ValueError("version_name needs header or version_header")
        if any(re.match(r"/|$", one) or "**" in one for one in self.folders):
            raise ValueError("folders are relative to path, and have no **")
        return self


class Crate(Typed):
    name: str
    version: str
    sha256: str

    @property
    def stem(self) -> str:
        return f"{self.name}-{self.version}"


class BuildDescription(Typed):
    """How sigbench builds a library. docs/how-to/add-a-library.md describes each key."""

    crate: Crate
    uses: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    any_compiler: bool = True
    tools: tuple[Word, ...] = ()
    other_builds: tuple[str, ...] = ()


class BuiltInLibrary(LibraryDescription):
    """Set-up installs its Debian packages, or builds it. With neither, the user installs it."""

    packages: tuple[str, ...] = ()
    build: BuildDescription | None = None

    @model_validator(mode="after")
    def _it_names_what_is_built(self) -> Self:
        if self.build and not (self.version and len(self.link) == 1 and self.folders):
            raise ValueError("[build] needs version, and one name in link")
        return self


@functools.cache
def built_in_libraries() -> dict[str, BuiltInLibrary]:
    paths = sorted(LIBRARY_FOLDERS.glob("*/library.toml"))
    return {path.parent.name: read_toml(path, BuiltInLibrary) for path in paths}


@functools.cache
def build_names() -> dict[str, str]:
    """From the name of each build, in which `*` stands for anything, to its library's."""
    return {
        name: library
        for library, one in built_in_libraries().items()
        if one.build
        for name in (library, *one.build.other_builds)
    }


@functools.cache
def built_library(name: str) -> str:
    """The library of which sigbench makes a build of this name, or ""."""
    return next((one for pattern, one in build_names().items() if fnmatchcase(name, pattern)), "")
