"""Plans the program that joins a plugin to the harness: a host's worker, or a chip's image."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from sigbench.build import crate, cxx, imported
from sigbench.build.macros import macro_header, manifest_macros
from sigbench.build.program import Program, plan_program
from sigbench.build.sources import SOURCE_PATTERNS, Component, Scanner
from sigbench.build.toolchain import Toolchain
from sigbench.errors import InputError, located, suggestion
from sigbench.files import digest
from sigbench.paths import DATA
from sigbench.plugins.adapters import ADAPTERS
from sigbench.plugins.manifest import Implementation
from sigbench.plugins.variant import Variant
from sigbench.setup.install import ensure
from sigbench.setup.libraries import Library, built_in, find_library

HARNESS = DATA / "harness"


def host_needs(implementation: Implementation) -> set[str]:
    """What set-up must provide for its worker."""
    compilers = {"cc", *cxx.needs(implementation), *crate.needs(implementation)}
    return compilers | built_in(implementation.libraries)


def host_library(variant: Variant, name: str) -> Library:
    """A manifest's own path starts from the scheme's folder."""
    described = variant.manifest.libraries.get(name)
    if described is None:
        return find_library(name)
    if described.pkg_config:
        ensure(["pkg-config"])
    if described.path:
        path = variant.scheme.folder / os.path.expanduser(described.path)  # noqa: PTH111 (no error)
        described = described.model_copy(update={"path": str(path)})
    return find_library(name, described)


def plan_plugin(
    variant: Variant,
    toolchain: Toolchain,
    link_flags: Iterable[str] = (),
    scanner: Scanner | None = None,
    library: Callable[[str], Library] | None = None,
    harness: Sequence[Component] = (),
) -> Program:
    """The harness is the host's by default. Raises Unavailable if a library is missing."""
    toolchain = toolchain.with_flags(*variant.flags)
    if variant.implementation.portable:
        toolchain = toolchain.without_kernels()
    if variant.implementation.small:
        toolchain = toolchain.made_small()
    names = variant.implementation.libraries
    libraries = [library(name) if library else host_library(variant, name) for name in names]
    components = [
        *plugin_components(variant, toolchain, libraries),
        *(harness or [_host_harness(variant)]),
    ]
    link_flags = (*link_flags, *imported.link_flags(variant, toolchain))
    program = plan_program(toolchain, components, libraries, link_flags, scanner)
    return _with_crate(program, variant)


def _host_harness(variant: Variant) -> Component:
    return Component(
        HARNESS,
        patterns=("*.c", *(f"host/{pattern}" for pattern in SOURCE_PATTERNS)),
        include_folders=(HARNESS / "host",),
        macros=tuple(manifest_macros(variant).items()),
        kernels=False,
    )


def _with_crate(program: Program, variant: Variant) -> Program:
    if variant.implementation.crate is None:
        return program
    where = f"{variant.scheme.manifest_path}: implementations.{variant.implementation_name}.crate"
    build = crate.plan_crate(variant.scheme.folder / variant.implementation.crate, where)
    build.rust.require_links_with(program.toolchain.compiler.architecture)
    return replace(program, crates=(build,), link_flags=(*program.link_flags, *crate.LINK_FLAGS))


def plugin_components(
    variant: Variant, toolchain: Toolchain, libraries: list[Library]
) -> list[Component]:
    implementation = variant.implementation
    where = f"{variant.scheme.manifest_path}: implementations.{variant.implementation_name}"
    own = Component(
        variant.scheme.folder,
        patterns=implementation.sources or SOURCE_PATTERNS,
        flags=(*(flag for one in libraries for flag in one.flags), *variant.own_flags),
        library_folders=tuple(folder for one in libraries for folder in one.include_folders),
        library_identity=digest([library.identity for library in libraries]),
        forced_header=macro_header(variant),
    )
    for pattern in implementation.sources or ():
        with located(f"{where}.sources"):
            _require_match(own.folder, pattern)
    if implementation.crypto_sign:
        return imported.components(variant, own, toolchain)
    if implementation.adapter is None:
        return [own]
    adapters = [folder.name for folder in ADAPTERS.iterdir() if folder.is_dir()]
    adapters.remove(imported.ADAPTER.name)
    if implementation.adapter not in adapters:
        raise InputError(f"{where}.adapter: {suggestion(implementation.adapter, adapters)}")
    adapter = replace(own, folder=ADAPTERS / implementation.adapter, patterns=SOURCE_PATTERNS)
    return [adapter, own] if implementation.sources else [adapter]


def _require_match(folder: Path, pattern: str) -> None:
    parts = Path(pattern).parts
    if any("**" in part and part != "**" for part in parts):
        raise InputError(f"'{pattern}': ** stands for whole folders, as in '**/*.c'")
    if not parts or Path(pattern).is_absolute() or not any(map(Path.is_file, folder.glob(pattern))):
        raise InputError(f"'{pattern}' matches no file in the scheme's folder")
