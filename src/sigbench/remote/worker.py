"""A worker on an SSH target. Its public key is a file here, of which that machine gets a copy."""

import errno
import hashlib
import os
import shlex
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from sigbench.errors import Failure, TimedOut
from sigbench.link.channel import LOG_TAIL_BYTES, Channel, ending
from sigbench.link.signer import Secrets
from sigbench.link.worker import Worker
from sigbench.plugins.variant import Variant
from sigbench.remote.connection import Connection, connect
from sigbench.remote.program import RemoteProgram
from sigbench.remote.relay import CHUNK_BYTES, quote
from sigbench.remote.session import Disconnected


class RemoteChannel(Channel):
    """It has no process here. A command leaves when its answer is awaited, in one round trip."""

    def __init__(
        self,
        connection: Connection,
        command: Sequence[str],
        time_limit: float,
        environment: Mapping[str, str],
    ) -> None:
        self.time_limit = time_limit
        self._connection = connection
        self._relay = connection.relay
        self._unread = bytearray()
        self._unsent = bytearray()
        self._log_path = self._relay.new_path()
        exports = "".join(f"export {name}={quote(one)}; " for name, one in environment.items())
        script = f"{exports}exec {shlex.join(command)} 2>{quote(self._log_path)}"
        self._child: int | None = self._relay.start(script)
        self.restart_clock()

    def close(self) -> None:
        with suppress(Disconnected):
            self._end()

    def log(self) -> str:
        with suppress(Disconnected):
            tail = self._relay.run(f"tail -c {LOG_TAIL_BYTES} {quote(self._log_path)}")[1]
            return self._connection.anonymous(tail)
        return ""

    def ended(self) -> Failure:
        return ending(self._end(patient=True), self.log())

    def has_ended(self) -> bool:
        return self._child is None

    def _end(self, patient: bool = False) -> int:
        child, self._child = self._child, None
        return 0 if child is None else self._relay.end(child, patient)

    def _write(self, data: bytes) -> None:
        self._unsent += data

    def _await_bytes(self, count: int) -> None:
        while len(self._unread) < count:
            if self._child is None:
                raise Failure("it has ended")
            output = self._relay.talk(self._child, self._unsent, self._deadline - time.monotonic())
            if output is None:
                raise self.ended()
            if not output and time.monotonic() >= self._deadline:
                raise self._give_up()
            self._unread += output

    def _give_up(self) -> Failure:
        self._end()
        return TimedOut(f"no answer within the time limit of {self.time_limit:g} s")


class RemoteWorker(Worker):
    def __init__(
        self,
        program: RemoteProgram,
        variant: Variant,
        time_limit: float | None = None,
        cpu: int | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._connection = connect(program.site.target)
        super().__init__(program.build(), variant, time_limit, cpu, environment)

    def keygen(self, public_key: Path, offset: int = 0) -> Secrets:
        secrets = super().keygen(public_key, offset)
        self._fetch(0, self.variant.sizes.public_key)
        return secrets

    def make_slices(self, first: int, count: int) -> None:
        super().make_slices(first, count)
        sizes = self.variant.sizes
        self._fetch(sizes.public_key + first * sizes.public_slice, count * sizes.public_slice)

    def _open_channel(
        self, command: Sequence[str], time_limit: float, environment: Mapping[str, str] | None
    ) -> Channel:
        return RemoteChannel(self._connection, command, time_limit, environment or {})

    def _map(self, path: Path, offset: int, writable: bool) -> None:
        relay = self._connection.relay
        if writable:
            copy = self._new_key = relay.new_path()
            relay.write(copy, b"", size=path.stat().st_size)
        else:
            copy = self._copy_of(path)
        super()._map(copy, offset, writable)

    def _fetch(self, start: int, length: int) -> None:
        path, offset = self._public_key
        with path.open("r+b") as file:
            file.seek(offset + start)
            file.writelines(self._connection.relay.read(self._new_key, offset + start, length))

    def _copy_of(self, path: Path) -> Path:
        """Named by its content, so that a key crosses once for all the rounds."""
        relay = self._connection.relay
        size = path.stat().st_size
        name = hashlib.sha256()
        for offset, data in _chunks(path):
            name.update(b"%d %d " % (offset, len(data)) + data)
        copy = relay.scratch / f"key-{size}-{name.hexdigest()}"
        if copy not in self._connection.present:
            relay.write(copy, b"", size=size)
            for offset, data in _chunks(path):
                relay.write(copy, data, offset, size)
            self._connection.present.add(copy)
        return copy


def _chunks(path: Path) -> Iterator[tuple[int, bytes]]:
    """Passes over holes: a key of gigabytes has only the slices that will be read."""
    with path.open("rb", buffering=0) as file:
        end = 0
        while (start := _next_data(file.fileno(), end)) is not None:
            end = min(start + CHUNK_BYTES, file.seek(start, os.SEEK_HOLE))
            yield start, os.pread(file.fileno(), end - start, start)


def _next_data(descriptor: int, offset: int) -> int | None:
    try:
        return os.lseek(descriptor, offset, os.SEEK_DATA)
    except OSError as error:
        if error.errno != errno.ENXIO:
            raise
        return None
