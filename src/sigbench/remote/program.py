"""A program on an SSH target: compiled there, or compiled here and copied."""

import io
import shlex
import tarfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sigbench.build import cxx
from sigbench.build.plugin import plan_plugin
from sigbench.build.program import BuildFailure, Program
from sigbench.build.sources import Scanner, Unit
from sigbench.build.toolchain import Toolchain
from sigbench.errors import Unavailable
from sigbench.files import file_digest
from sigbench.plugins.variant import Variant
from sigbench.progress import say
from sigbench.remote import liboqs
from sigbench.remote.connection import Connection, connect
from sigbench.remote.relay import quote
from sigbench.remote.site import Site
from sigbench.setup.liboqs import is_build

BUILD_SECONDS = 3600


@dataclass(frozen=True, kw_only=True)
class RemoteProgram(Program):
    site: Site

    def build(self) -> Path:
        """Gives the program's path on that machine."""
        connection = connect(self.site.target)
        path = connection.folder / "programs" / self.identity
        if connection.has(path):
            return path
        made = connection.relay.new_path()
        with connection.relay.locked(shared=True):
            if self.site.cross:
                connection.relay.write(made, super().build().read_bytes())
            else:
                _Builder(self, connection).build(made)
        place = f"mkdir -p {quote(path.parent)} && mv {quote(made)} {quote(path)}"
        if connection.relay.run(place)[0] != 0:
            raise BuildFailure(f"cannot keep a program in the `folder` of {self.site.target.name}")
        return path


def plan_remote(
    site: Site, variant: Variant, scanner: Scanner, toolchain: Toolchain | None = None
) -> RemoteProgram:
    if variant.implementation.crate:
        raise Unavailable("a Rust crate is built only for this host; run sigbench on that machine")
    program = plan_plugin(variant, toolchain or site.toolchain, (), scanner, site.library)
    return RemoteProgram(**vars(program), site=site)


class _Builder:
    """Copies the sources that the scan found into a tree like this machine's, and compiles them."""

    def __init__(self, program: RemoteProgram, connection: Connection) -> None:
        self._program = program
        self._connection = connection
        self._relay = connection.relay
        self._compiler = program.toolchain.compiler.command
        self._tree = connection.relay.new_path()
        self._objects = connection.folder / "objects"
        self._far_folders = {one for lib in program.libraries for one in lib.include_folders}

    def build(self, output: Path) -> None:
        program = self._program
        for library in program.libraries:
            if is_build(library.name):
                liboqs.provide(program.site.target, library, len(program.site.cpus))
        if missing := self._missing_units():
            self._send_sources(missing)
            self._compile(missing)
        objects = [str(self._objects / f"{unit.identity}.o") for unit in program.units]
        libraries = [word for one in program.libraries for word in one.link_arguments]
        arguments = [*program.toolchain.flags, *objects, *libraries, *program.link_flags]
        self._run("linking failed:", shlex.join([*self._compiler, *arguments, "-o", str(output)]))

    def _missing_units(self) -> list[Unit]:
        present = set(self._relay.run(f"ls {quote(self._objects)}")[1].split())
        units = {unit.identity: unit for unit in self._program.units}
        return [unit for identity, unit in units.items() if f"{identity}.o" not in present]

    def _send_sources(self, units: Sequence[Unit]) -> None:
        for path, value in {file for unit in units for file in unit.files}:
            if file_digest(path) != value:
                raise BuildFailure(f"{path} changed during the run; run the same command again")
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=1, dereference=True) as tar:
            for path in sorted({path for unit in units for path in self._paths(unit)}):
                entry = tar.gettarinfo(path)
                entry.mode = 0o700
                tar.addfile(entry, io.BytesIO(path.read_bytes()) if entry.isfile() else None)
        packed = self._relay.new_path()
        self._relay.write(packed, archive.getvalue())
        tree = quote(self._tree)
        unpack = f"mkdir -p {tree} {quote(self._objects)} && cd {tree} && tar -xmzf {quote(packed)}"
        self._run("the sources could not be unpacked:", unpack)

    def _paths(self, unit: Unit) -> Iterator[Path]:
        yield unit.component.folder
        yield from (path for path, _ in unit.files)
        # Imported code is tracked by the folder.
        for folder in set(unit.component.library_folders) - self._far_folders:
            yield from (path for path in folder.rglob("*") if path.is_file())

    def _compile(self, units: Sequence[Unit]) -> None:
        count = len(self._program.site.cpus)
        lanes = [units[start::count] for start in range(min(count, len(units)))]
        lines = ["lanes="]
        for lane in lanes:
            steps = "\n".join(map(self._step, lane))
            lines.append(f'(\n{steps}\n) & lanes="$lanes $!"')
        lines.append("failed=0; for lane in $lanes; do wait $lane || failed=1; done; exit $failed")
        self._run("it does not compile:", "\n".join(lines))

    def _step(self, unit: Unit) -> str:
        component = unit.component
        outside = "-isystem" if cxx.is_cxx(unit.source) else "-I"
        words = [*self._compiler, *unit.flags, *self._options("-I", unit.include_folders)]
        words += self._options(outside, component.library_folders)
        words += self._options("-include", filter(None, [component.forced_header]))
        partial = self._tree / f"{unit.identity}.o"
        words += ["-o", str(partial), *self._options("-c", [unit.source])]
        keep = f"mv {quote(partial)} {quote(self._objects)}"
        return f"cd {quote(self._there(component.folder))} && {shlex.join(words)} && {keep} || exit"

    def _options(self, option: str, paths: Iterable[Path]) -> list[str]:
        return [word for path in paths for word in (option, str(self._there(path)))]

    def _there(self, path: Path) -> Path:
        return path if path in self._far_folders else Path(f"{self._tree}{path.absolute()}")

    def _run(self, summary: str, script: str) -> None:
        # As an argument, a long script would pass the kernel's limit.
        file = self._relay.new_path()
        self._relay.write(file, script.encode(errors="surrogateescape"))
        status, output = self._relay.run(f"sh {quote(file)}", BUILD_SECONDS)
        output = self._connection.anonymous(output.replace(str(self._tree), ""))
        if status != 0:
            raise BuildFailure(f"on {self._relay.name}, {summary}", output)
        if output:
            say(output)
