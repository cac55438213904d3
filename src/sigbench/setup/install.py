"""Installs or builds what is missing. What cannot be had costs only the rows that need it."""

from collections.abc import Iterable

from sigbench.errors import Unavailable
from sigbench.platforms import Tool, built_in_platforms
from sigbench.progress import say
from sigbench.setup import debian
from sigbench.setup.crates import download_needs
from sigbench.setup.debian import Need
from sigbench.setup.libraries import LIBRARIES, OPTIONAL, built_in, find_library
from sigbench.setup.library_build import build_library, built_folder
from sigbench.setup.library_description import built_in_libraries
from sigbench.setup.platform_tools import described_version, tool_path
from sigbench.setup.recipe import Recipe, recipes
from sigbench.setup.tools import TOOLS, tool_version

NEEDS = (*TOOLS, *LIBRARIES)
# No built-in scheme needs these. cargo is wanted when Rust is, or a library that is built.
ON_DEMAND = frozenset(
    {"aarch64", "armhf", "browser", "cargo", "clang", "qemu", "ssh", "sshd"}
    | {"bear", "make", "pkg-config"}
    | set(LIBRARIES).difference(built_in_libraries())
)


def usual_needs() -> list[Need]:
    """What `doctor --install` sets up. Any other chip's tools come when it is first used."""
    own = [need for need in NEEDS if need not in ON_DEMAND | OPTIONAL]
    return [*own, *built_in_platforms()[0].tools.values()]


def ensure(needs: Iterable[Need]) -> None:
    """Sets up these tools and libraries. It is silent if all are there."""
    needs = set(needs)
    tools = sorted((need for need in needs if isinstance(need, Tool)), key=str)
    named = {need for need in needs if isinstance(need, str)}
    wanted = _with_prerequisites(named | {"cc" for tool in tools if tool.libraries})
    packaged: list[Need] = [*(need for need in debian.PACKAGES if need in wanted), *tools]
    debian.install(need for need in packaged if not is_present(need))
    for recipe in _unbuilt(wanted):
        try:
            for name in recipe.build.uses:
                find_library(name)
            build_library(recipe)
        except (Unavailable, OSError) as error:
            say(f"Carrying on without {recipe.name}: {error}")


def version(need: Need) -> str:
    """The version of a tool or a library, or `Unavailable` with the way to get it."""
    if isinstance(need, Tool):
        return described_version(need)
    return tool_version(need) if need in TOOLS else find_library(need).version


def is_present(need: Need) -> bool:
    try:
        if isinstance(need, Tool):
            tool_path(need)
        elif need in TOOLS:
            TOOLS[need]()
        else:
            find_library(need)
    except Unavailable:
        return False
    return True


def _unbuilt(needs: set[str]) -> list[Recipe]:
    return [recipe for recipe in recipes(needs) if not _is_built(recipe)]


def _is_built(recipe: Recipe) -> bool:
    try:
        return built_folder(recipe).is_dir()
    except Unavailable:  # there is no compiler yet
        return False


def _with_prerequisites(needs: set[str]) -> set[str]:
    libraries = built_in(needs)
    if unknown := needs.difference(TOOLS, libraries):
        raise ValueError(f"unknown needs: {', '.join(sorted(unknown))}")
    wanted = needs | {"cc"} if libraries else set(needs)
    wanted.update(*(recipe.build.uses for recipe in recipes(needs)))
    wanted.update(*(download_needs(recipe.build.crate) for recipe in _unbuilt(needs)))
    # Only a missing Rust is installed: a newer package would remove the user's own.
    if "rust" in needs:
        wanted.add("cargo")
    return wanted
