"""Builds a library on an SSH target, once, from the same source and by the same script as here."""

import io
import shlex
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sigbench.build.toolchain import Compiler
from sigbench.errors import Failure, Unavailable
from sigbench.files import digest
from sigbench.locks import locked
from sigbench.paths import cache_folder
from sigbench.progress import say
from sigbench.remote.connection import Connection, connect
from sigbench.remote.relay import quote
from sigbench.setup.crates import require_obtainable
from sigbench.setup.libraries import Library, library_in
from sigbench.setup.library_build import build_command, prepared_source
from sigbench.setup.recipe import BUILT, SCRIPT, Recipe, recipe_of
from sigbench.targets import Target

BUILD_SECONDS = 4 * 3600


def plan(target: Target, recipe: Recipe, compiler: Compiler, used: Sequence[Library]) -> Library:
    """What the library will be on that machine. `provide` builds it."""
    connection = connect(target)
    which = compiler.identity
    if not recipe.build.any_compiler:
        which = digest(connection.relay.run("cc --version; cc -dumpmachine")[1])
    home = connection.folder / "libraries" / recipe.folder_name(which)
    if not connection.has(home):
        tools = recipe.build.tools
        if tools and connection.relay.run(" && ".join(f"{one} --version" for one in tools))[0]:
            advice = f"install {' and '.join(tools)} there"
            raise Unavailable(f"{target.name} cannot build {recipe.name}; {advice}")
        require_obtainable(recipe.build.crate)
    identity = digest(home.name, [one.identity for one in used]) if used else home.name
    return library_in(home, recipe, used, identity)


def provide(target: Target, library: Library, compiler: Compiler, cores: int) -> None:
    connection = connect(target)
    home = library.include_folders[0].parent
    waiting = f"Waiting for another build of a library on {target.name}."
    with locked(cache_folder() / "libraries" / f"{digest(target)}.lock", waiting=waiting):
        if not connection.has(home):
            say(f"Building {library.name} {library.version} on {target.name}, once.")
            recipe = recipe_of(library.name)
            command = compiler.command if recipe.build.any_compiler else ("cc",)
            with tempfile.TemporaryDirectory() as scratch:
                _build(connection, recipe, command, home, cores, Path(scratch))


def _build(
    connection: Connection,
    recipe: Recipe,
    compiler: Sequence[str],
    home: Path,
    cores: int,
    scratch: Path,
) -> None:
    relay = connection.relay
    machine = relay.run(shlex.join([*compiler, "-dumpmachine"]))[1].strip()
    try:
        source = prepared_source(recipe, scratch, machine)
    except Unavailable as error:
        raise Failure(str(error)) from error
    work, packed = relay.new_path(), relay.new_path()
    relay.write(packed, _archive(recipe, source))
    script = f"""set -e
        mkdir -p {quote(work)} {quote(home.parent)}
        cd {quote(work)}
        tar -xmzf {quote(packed)}
        {shlex.join(build_command(compiler, cores))}"""
    status, output = relay.run(script, BUILD_SECONDS)
    built = f"{quote(work)}/{BUILT}"
    if status == 0:
        if flaw := recipe.flaw(machine, lambda name: relay.run(f"cat {built}/{name}")[1]):
            raise Failure(flaw)
        status, output = relay.run(f"test -e {quote(home)} || mv {built} {quote(home)}")
    if status != 0:
        ending = connection.anonymous(recipe.failure(source, output.splitlines()))
        raise Failure(f"{recipe.name} did not build on {relay.name}:\n{ending}")


def _archive(recipe: Recipe, source: Path) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=1) as tar:
        for path in sorted({source / SCRIPT, *recipe.files(source)}):
            tar.add(path, path.relative_to(source))
    return archive.getvalue()
