"""The frames of harness/protocol.h over a pair of descriptors, under a deadline."""

import os
import select
import struct
import time
import zlib
from abc import ABC, abstractmethod

from sigbench.errors import Failure
from sigbench.link.protocol import FRAME_START, has_its_length

HEADER = struct.Struct("<BBI")
CHECKSUM = struct.Struct("<I")
CHUNK_BYTES = 1 << 16


class Link(ABC):
    def __init__(self, writing: int, reading: int, time_limit: float) -> None:
        self.time_limit = time_limit
        self._input, self._output = writing, reading
        self._unread = bytearray()
        os.set_blocking(writing, False)
        self.restart_clock()

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def ended(self) -> Failure:
        """Why the far side has gone."""

    @abstractmethod
    def _give_up(self) -> Failure:
        """Called once the deadline has passed."""

    def _damaged(self) -> Failure:
        return Failure("the harness sent a damaged frame")

    def has_ended(self) -> bool:
        poll = select.poll()
        poll.register(self._output, select.POLLHUP)
        return bool(poll.poll(0))

    def restart_clock(self, calls: int = 1) -> None:
        self._deadline = time.monotonic() + self.time_limit * calls

    def send(self, kind: int, payload: bytes = b"") -> None:
        header = HEADER.pack(FRAME_START, kind, len(payload))
        checksum = zlib.crc32(payload, zlib.crc32(header[1:]))
        self._write(header + payload + CHECKSUM.pack(checksum))

    def _write(self, data: bytes) -> None:
        left = memoryview(data)
        while left:
            self._wait(self._input, select.POLLOUT)
            try:
                left = left[os.write(self._input, left[:CHUNK_BYTES]) :]
            except OSError:
                raise self.ended() from None

    def receive(self) -> tuple[int, bytes]:
        header = self._read(HEADER.size)
        start, kind, length = HEADER.unpack(header)
        if start == FRAME_START and has_its_length(kind, length):
            payload = self._read(length)
            checksum = zlib.crc32(payload, zlib.crc32(header[1:]))
            if self._read(CHECKSUM.size) == CHECKSUM.pack(checksum):
                return kind, payload
        raise self._damaged()

    def _read(self, count: int) -> bytes:
        self._await_bytes(count)
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data

    def _await_bytes(self, count: int) -> None:
        while len(self._unread) < count:
            self._wait(self._output, select.POLLIN)
            try:
                chunk = os.read(self._output, CHUNK_BYTES)
            except OSError:
                raise self.ended() from None
            if not chunk:
                raise self.ended()
            self._unread += chunk

    def _wait(self, descriptor: int, event: int) -> None:
        poll = select.poll()
        poll.register(descriptor, event)
        while not poll.poll(1000 * min(max(self._deadline - time.monotonic(), 0), 3600)):
            if time.monotonic() >= self._deadline:
                raise self._give_up()
