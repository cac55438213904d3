"""A real sshd on a loopback port, with keys, settings and a home of its own."""

import os
import socket
import subprocess
import time
from pathlib import Path

from sigbench.setup.tools import TOOLS

SERVER = """
ListenAddress 127.0.0.1:{port}
HostKey {folder}/host
AuthorizedKeysFile {folder}/client.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
SetEnv HOME={folder}/home SIGBENCH_LOCK={folder}/lock PATH={folder}/bin:/usr/bin:/bin
"""
CLIENT = """
Host {alias}
  HostName 127.0.0.1
  Port {port}
  IdentityFile {folder}/{key}
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile {folder}/{known}
  GlobalKnownHostsFile /dev/null
"""
ALIAS = "private-alias"


class Sshd:
    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home"
        self.lock = folder / "lock"
        self.log = folder / "log"
        self.home.mkdir()
        (folder / "bin").mkdir()
        for name in ("host", "client", "stranger"):
            keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name]
            subprocess.run(keygen, check=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        for known, key in (("known", "host"), ("changed", "stranger")):
            line = f"[127.0.0.1]:{self.port} {(folder / f'{key}.pub').read_text()}"
            (folder / known).write_text(line)
        (folder / "server").write_text(SERVER.format(folder=folder, port=self.port))
        if os.geteuid() == 0:
            # Root's sshd confines itself to this empty folder, which its service would make.
            Path("/run/sshd").mkdir(exist_ok=True)
        self.log.touch()
        command = [TOOLS["sshd"](), "-D", "-f", folder / "server", "-E", self.log]
        self.process = subprocess.Popen(command)
        while "Server listening" not in self.log.read_text():
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.02)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def logins(self):
        return self.log.read_text().count("Accepted publickey")

    def describe(self, user, lines="", name="far", key="client", known="known", port=None):
        """Adds a target to a user's workspace."""
        settings = {"folder": self.folder, "port": port or self.port, "key": key, "known": known}
        user.write(f"hardware-runs/{name}.config", CLIENT.format(alias=ALIAS, **settings))
        head = f'format = 1\nkind = "ssh"\ndestination = "{ALIAS}"\nssh_config = "{name}.config"\n'
        # Without optimisation, a build takes a third of the time.
        head += 'flags = ["-O0"]\nfolder = "it\'s a $folder"\n'
        return user.write(f"hardware-runs/{name}.toml", head + lines)
