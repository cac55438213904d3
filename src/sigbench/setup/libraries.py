"""Finds the native libraries that plugins link to. It builds nothing."""

import functools
import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sigbench.errors import Unavailable
from sigbench.files import digest
from sigbench.setup.debian import PACKAGES, remedy
from sigbench.setup.library_build import built_folder
from sigbench.setup.library_description import (
    LibraryDescription,
    build_names,
    built_in_libraries,
    built_library,
)
from sigbench.setup.library_search import find_installation
from sigbench.setup.recipe import Recipe, recipe_of

# Those that a manifest may name without describing them.
LIBRARIES = tuple(
    sorted(name for name in {*built_in_libraries(), *build_names()} if "*" not in name)
)
OPTIONAL = frozenset(
    name for name, one in built_in_libraries().items() if not (one.packages or one.build)
)


@dataclass(frozen=True)
class Library:
    """What a build needs to use a library. `identity` hashes its code and its headers."""

    name: str
    version: str
    include_folders: tuple[Path, ...]
    link_arguments: tuple[str, ...]
    identity: str
    flags: tuple[str, ...] = ()  # for the sources that use it
    description: LibraryDescription | None = None  # a manifest's own


@functools.cache
def find_library(name: str, description: LibraryDescription | None = None) -> Library:
    """The installed library, or `Unavailable` with the way to get it."""
    if built_library(name):
        recipe = recipe_of(name)
        return finished_build(recipe, built_folder(recipe))
    wanted = description or built_in_libraries().get(name)
    if wanted is None:
        raise Unavailable(f"no library is called {name}; there are {', '.join(LIBRARIES)}")
    try:
        found = find_installation(name, wanted)
    except Unavailable as error:
        raise Unavailable(f"{error}; {_advice(name, wanted)}") from error
    files = [*found.code, *found.headers]
    identity = library_identity(files[0], files[1:]) if files else digest(found.version)
    # A program looks for a shared library where it was at the link, so one that moved is another.
    further = [*found.flags, *(word for word in found.link_arguments if word.endswith(".so"))]
    return Library(
        name,
        found.version,
        found.include_folders,
        found.link_arguments,
        digest(identity, further) if further else identity,
        found.flags,
        description,
    )


def built_in(names: Iterable[str]) -> set[str]:
    """Those of an implementation's libraries that set-up knows."""
    return {name for name in names if name in LIBRARIES or built_library(name)}


def _advice(name: str, wanted: LibraryDescription) -> str:
    if name in PACKAGES and name in LIBRARIES:
        return remedy(name)
    variable = f"set {wanted.variable} to its folder, " if wanted.variable else ""
    return wanted.advice or f"install it, {variable}or mend [libraries.{name}] in the manifest"


def finished_build(
    recipe: Recipe, home: Path, find: Callable[[str], Library] = find_library
) -> Library:
    """`find` gives the libraries that it uses. They are part of its speed, so of its identity."""
    name, code = recipe.name, recipe.archive(home)
    if not code.exists():
        raise Unavailable(f"{name} is not built; run `sigbench doctor --install {name}`")
    used = [find(one) for one in recipe.build.uses]
    headers = (home / "include").rglob("*.h")
    identity = library_identity(code, headers, "".join(one.identity for one in used))
    return library_in(home, recipe, used, identity)


def library_in(home: Path, recipe: Recipe, used: Sequence[Library], identity: str) -> Library:
    """A build's folder, on any machine."""
    theirs = (word for one in used for word in one.link_arguments)
    linked = (str(recipe.archive(home)), *theirs, *recipe.build.link_flags)
    version, flags = recipe.description.version, recipe.description.flags
    return Library(recipe.name, version, (home / "include",), (*linked, *flags), identity, flags)


def library_identity(code: Path, headers: Iterable[Path], dependency: str = "") -> str:
    total = hashlib.sha256(dependency.encode())
    for path in (code, *sorted(headers)):
        total.update(hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()
