"""A copy of this machine's sources on an SSH target, for the compiler that is there."""

import io
import os
import re
import shlex
import tarfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from sigbench.build.dependencies import Compilation, Host
from sigbench.build.inputs import Inputs
from sigbench.build.program import BuildFailure
from sigbench.build.sources import PRIMITIVES
from sigbench.remote import library_build
from sigbench.remote.connection import Connection, connect
from sigbench.remote.relay import quote
from sigbench.remote.site import Site
from sigbench.setup.libraries import Library
from sigbench.setup.library_description import built_library

BUILD_SECONDS = 3600


class Mirror:
    """A tree like this machine's, with the files that were sent."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.root = connection.relay.new_path()
        self._sent: set[Path] = set()
        self._turn = threading.Lock()

    def there(self, path: Path, command: Compilation) -> str:
        """The folders of libraries are that machine's already."""
        return str(path) if path in command.library_folders else f"{self.root}{path.absolute()}"

    def sent(self) -> set[Path]:
        with self._turn:
            return set(self._sent)

    def send(self, paths: Iterable[Path]) -> None:
        with self._turn:
            if new := sorted(set(paths) - self._sent):
                packed = self._connection.relay.new_path()
                self._connection.relay.write(packed, _archive(new))
                root = quote(self.root)
                unpack = f"mkdir -p {root} && cd {root} && tar -xmzf {quote(packed)}"
                status, output = self.run(unpack)
                if status != 0:
                    raise BuildFailure("the sources could not be unpacked:", self.anonymous(output))
                self._sent.update(new)

    def run(self, script: str) -> tuple[int, str]:
        # As an argument, a long script would pass the kernel's limit.
        relay = self._connection.relay
        file = relay.new_path()
        relay.write(file, script.encode(errors="surrogateescape"))
        return relay.run(f"sh {quote(file)}", BUILD_SECONDS)

    def anonymous(self, output: str) -> str:
        return self._connection.anonymous(output.replace(str(self.root), ""))


class RemoteHost(Host):
    """Asks the compiler of an SSH target, and sends it each file that it looks for."""

    def __init__(self, site: Site) -> None:
        super().__init__(site.toolchain.compiler)
        self.site = site
        self._setting = (self._compiler.identity, site.target, site.machine.identity)
        self._cores = len(site.cpus)
        self._connection = connect(site.target)
        self._mirror = Mirror(self._connection)
        self._libraries: dict[str, Library] = {}
        self._checksums: dict[str, str] = {}

    def library(self, name: str) -> Library:
        self._libraries[name] = self.site.library(name)
        return self._libraries[name]

    def system_digests(self, paths: Sequence[str]) -> list[str]:
        if new := [path for path in paths if path not in self._checksums]:
            lines = self._run(f"cksum {shlex.join(new)} 2>/dev/null")[1].splitlines()
            found = {words[2]: " ".join(words[:2]) for one in lines if (words := one.split(" ", 2))}
            self._checksums |= {path: found.get(path, "") for path in new}
        return [self._checksums[path] for path in paths]

    @contextmanager
    def _working(self, commands: Sequence[Compilation]) -> Iterator[None]:
        with self._connection.relay.locked(shared=True):
            provide(self.site, self._libraries.values())
            paths = {path for one in commands for path in (one.folder, one.source)}
            # Only to save turns, as each header that the compiler misses costs one.
            folders = {one for command in commands for one in _local_paths(command)}
            paths |= {header for folder in paths | folders for header in folder.glob("*.h")}
            paths |= {*filter(Path.is_file, folders), *PRIMITIVES.rglob("*.h")}
            self._mirror.send(filter(Path.exists, paths))
            yield

    def _run(self, script: str) -> tuple[int, str]:
        return self._mirror.run(script)

    def _there(self, path: Path, command: Compilation) -> str:
        return self._mirror.there(path, command)

    def _here(self, name: str) -> str | None:
        root = f"{self._mirror.root}/"
        return name[len(root) - 1 :] if name.startswith(root) else None

    def _ask(self, command: Compilation) -> Inputs:
        """Again, until the compiler has had every file of this machine that it looked for."""
        while True:
            had = self._mirror.sent()
            inputs = super()._ask(command)
            names = {*inputs.names, *re.findall(r"[^\s:'\"`]+", inputs.result)}
            # A compiler that stops does not list the file beside which it was looking.
            folders = {*inputs.folders, *(str(one.parent) for one in had if inputs.result)}
            places = {os.path.normpath(f"{folder}/{name}") for folder in folders for name in names}
            wanted = {Path(one) for one in (*places, *inputs.files) if os.access(one, os.R_OK)}
            if not (lacking := set(filter(Path.is_file, wanted)) - had):
                return replace(inputs, result=self._mirror.anonymous(inputs.result))
            self._mirror.send(lacking)


def provide(site: Site, libraries: Iterable[Library]) -> None:
    """Builds there those that are no packages of that machine."""
    for library in libraries:
        if built_library(library.name):
            library_build.provide(site.target, library, site.toolchain.compiler, len(site.cpus))


def _local_paths(command: Compilation) -> Iterator[Path]:
    paths = (one for one in command.arguments if isinstance(one, Path))
    return (path for path in paths if path not in command.library_folders)


def _archive(paths: Iterable[Path]) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=1, dereference=True) as tar:
        for path in paths:
            entry = tar.gettarinfo(path)
            entry.mode = 0o700
            tar.addfile(entry, io.BytesIO(path.read_bytes()) if entry.isfile() else None)
    return archive.getvalue()
