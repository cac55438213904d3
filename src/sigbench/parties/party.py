"""One holder in a worker process, which is replaced if it crashes or hangs."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from sigbench.errors import Failure
from sigbench.link.worker import Worker
from sigbench.parties.credentials import Credential
from sigbench.plugins.variant import Role, Variant

SEED_BYTES = 32


@dataclass(frozen=True)
class Party:
    """All that one server needs."""

    variant: Variant
    program: Path
    role: Role
    number: int  # from 1
    key: bytes = field(repr=False)
    credential: Credential = field(repr=False)
    time_limit: float | None = None  # for one request, in place of the manifest's


class Responder:
    """Answers one request at a time, for any thread."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._turn = threading.Lock()
        # A worker dies with the thread that started it, so that must be no connection's.
        self._starter = ThreadPoolExecutor(max_workers=1)
        self._worker: Worker | None = self._starter.submit(self._start).result()

    def answer(self, request: bytes) -> bytes | None:
        """None if the holder refuses the request. After a Failure, the next one starts afresh."""
        with self._turn:
            if self._worker and self._worker.channel.has_ended():
                self._discard()
            try:
                self._worker = self._worker or self._starter.submit(self._start).result()
                return self._worker.serve(request)
            except (Failure, OSError, RuntimeError) as error:
                self._discard()
                raise Failure(str(error)) from error

    def close(self) -> None:
        # The starter's end kills the worker, which frees the turn of a request that hangs.
        self._starter.shutdown()
        with self._turn:
            self._discard()

    def _start(self) -> Worker:
        party = self._party
        worker = Worker(party.program, party.variant, party.time_limit)
        try:
            worker.seed(os.urandom(SEED_BYTES))
            worker.open_holder(party.role, party.number, party.key)
        except BaseException:
            worker.channel.close()
            raise
        return worker

    def _discard(self) -> None:
        if self._worker:
            self._worker.channel.close()
        self._worker = None
