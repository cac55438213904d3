"""One session of the system's ssh, with a shell at its far end and a bound on every wait."""

import os
import re
import select
import signal
import subprocess
import tempfile
from contextlib import suppress

from sigbench.errors import Failure
from sigbench.progress import say
from sigbench.setup.tools import TOOLS
from sigbench.targets import Remote

# Nothing here touches keys or their checking: those are the user's own settings.
OPTIONS = (
    *("-T", "-a", "-x", "-e", "none"),
    *("-o", "BatchMode=yes", "-o", "ControlMaster=no"),
    *("-o", "ClearAllForwardings=yes", "-o", "RemoteCommand=none"),
)
LIMITS = ("ConnectTimeout", "ServerAliveInterval")
# Any login shell reads this alike. Unlike a bare sh, `read` takes no byte past its line.
SHELL = """exec sh -c 'while read -r line; do eval "$line"; done'"""
MARK = "sigbench-status"
CHUNK_BYTES = 1 << 16
# What ssh says names hosts and users, so a run keeps these words in its place.
CAUSES = {
    "Host key verification failed": "its host key is unknown or has changed; "
    "log in once with ssh, and check the key",
    "Permission denied (": "it refused the login; ssh must get in without a prompt, "
    "so authorise your key there, and load it into ssh-agent",
    "Could not resolve": "its name is unknown",
    "Connection refused": "it refused the connection; is sshd running there?",
    "timed out": "it does not answer",
    "No route to host": "there is no route to it",
    "Network is unreachable": "there is no route to it",
    "onfig": "ssh cannot read its configuration",
}


class Disconnected(Failure):
    """The other machine cannot be reached, or no longer."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause  # without what was being done, which callers put before the message


class Session:
    def __init__(self, name: str, remote: Remote) -> None:
        self.name = name
        self.timeout = remote.timeout
        self._fault = ""
        self._reached = False
        self._unread = bytearray()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the session)
        config = ("-F", remote.ssh_config) if remote.ssh_config else ()
        # These end an ssh that has outlived a killed sigbench. Our own waits end sooner.
        limits = [f"-o{name}={round(2 * self.timeout)}" for name in LIMITS]
        self._ssh = subprocess.Popen(
            [TOOLS["ssh"](), *config, *OPTIONS, *limits, "--", remote.destination, SHELL],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            # Batch mode does not reach the ssh of a jump host, so that must have no terminal.
            start_new_session=True,
        )
        assert self._ssh.stdin and self._ssh.stdout
        self._input, self._output = self._ssh.stdin, self._ssh.stdout
        os.set_blocking(self._input.fileno(), False)
        try:
            # This also passes over whatever the login prints.
            self.ask("true")
        except KeyboardInterrupt:
            self.close(patience=0)
            raise
        self._reached = True

    def ask(self, command: str, data: bytes = b"") -> tuple[int, str]:
        """The status and the output of a one-line command that reads `data`."""
        # What the command leaves unread must not reach the shell.
        ending = f"printf '\\n{MARK} %d\\n' $?; cat >/dev/null"
        self.write(f"head -c {len(data)} | {{ ({command}) 2>&1; {ending}; }}\n".encode() + data)
        while not (found := re.search(rf"\n{MARK} (\d+)\n".encode(), bytes(self._unread))):
            self._fill()
        output = self.read(found.end())[: found.start()]
        return int(found[1]), output.decode(errors="replace").strip()

    def write(self, data: bytes) -> None:
        left = memoryview(data)
        while left:
            self._wait(select.POLLOUT)
            try:
                left = left[os.write(self._input.fileno(), left[:CHUNK_BYTES]) :]
            except OSError:
                raise self._broken() from None

    def read(self, count: int) -> bytes:
        while len(self._unread) < count:
            self._fill()
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data

    def close(self, patience: float = 2) -> None:
        """The far side ends all its processes when its input ends."""
        self._fault = self._fault or f"the connection to {self.name} was closed"
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._ssh.wait(patience)
        if self._ssh.returncode is None:
            # With the helpers of a ProxyCommand.
            os.killpg(self._ssh.pid, signal.SIGKILL)
        self._ssh.wait()
        self._output.close()
        self._log.close()

    def _fill(self) -> None:
        self._wait(select.POLLIN)
        chunk = os.read(self._output.fileno(), CHUNK_BYTES)
        if not chunk:
            raise self._broken()
        self._unread += chunk

    def _wait(self, event: int) -> None:
        if self._fault:
            raise Disconnected(self._fault)
        poll = select.poll()
        poll.register(self._output if event == select.POLLIN else self._input, event)
        if not poll.poll(1000 * self.timeout):
            raise self._broken(f"no answer within {self.timeout:g} s")

    def _broken(self, cause: str = "") -> Disconnected:
        with suppress(subprocess.TimeoutExpired):
            self._ssh.wait(0 if cause else 2)
        said = os.pread(self._log.fileno(), CHUNK_BYTES, 0).decode(errors="replace").strip()
        if said:
            say(said)
        if self._reached:
            self._fault = f"the connection to {self.name} was lost" + f": {cause}" * bool(cause)
        else:
            known = next((CAUSES[words] for words in CAUSES if words in said), "ssh gave up")
            self._fault = f"cannot reach {self.name}: {cause or known}"
        self.close(patience=0)
        return Disconnected(self._fault)
