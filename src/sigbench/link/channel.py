"""Frames over the pipes of a child process, under a time limit."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from sigbench.errors import Failure, TimedOut
from sigbench.link.frames import Link

LOG_TAIL_BYTES = 1 << 14
SIGNAL_NAMES = {one.value: one.name for one in signal.Signals}


def ending(code: int, log: str) -> Failure:
    if code < 0:
        how = f"it crashed with {SIGNAL_NAMES.get(-code, f'signal {-code}')}"
        how += f" ({signal.strsignal(-code)})" if -code in SIGNAL_NAMES else ""
    else:
        how = f"it exited with status {code}"
    lines = log.splitlines()
    telling = [line for line in lines if line.startswith("SUMMARY:")] or lines
    return Failure(f"{how}: {telling[-1][:300]}" if telling else how)


class Channel(Link):
    def __init__(
        self,
        command: Sequence[str | Path],
        time_limit: float,
        environment: Mapping[str, str] | None = None,
        pass_fds: Sequence[int] = (),
    ) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the channel)
        self.process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | dict(environment or {}),
            pass_fds=pass_fds,
        )
        assert self.process.stdin and self.process.stdout
        self._pipes = (self.process.stdin, self.process.stdout)
        super().__init__(self.process.stdin.fileno(), self.process.stdout.fileno(), time_limit)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for file in (*self._pipes, self._log):
            file.close()

    def log(self) -> str:
        """The end of what the child has written to standard error."""
        start = max(0, os.fstat(self._log.fileno()).st_size - LOG_TAIL_BYTES)
        return os.pread(self._log.fileno(), LOG_TAIL_BYTES, start).decode(errors="replace").strip()

    def ended(self) -> Failure:
        """Why the child has closed its pipes."""
        try:
            code = self.process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            return Failure("it closed the harness's pipes")
        return ending(code, self.log())

    def _give_up(self) -> Failure:
        self.process.kill()
        return TimedOut(f"no answer within the time limit of {self.time_limit:g} s")
