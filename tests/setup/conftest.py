import shutil

import pytest

from sigbench.setup import compiler, debian
from sigbench.setup.libraries import find_library


class Machine:
    """A PATH of stand-in programs, which log how they were called."""

    def __init__(self, folder):
        self.folder = folder
        self.programs = folder / "bin"
        self.programs.mkdir()
        self.log = folder / "calls"
        self.log.touch()

    def pretend(self, name, body=""):
        program = self.programs / name
        program.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self.log}"\n{body}\n')
        program.chmod(0o755)

    def calls(self):
        return self.log.read_text().splitlines()


def forget_libraries():
    find_library.cache_clear()
    compiler._header_folders.cache_clear()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A machine with an empty cache and no compiler, package manager or cargo."""
    bare = Machine(tmp_path)
    for name in ("env", "tar", "gzip", "cp", "mkdir"):
        (bare.programs / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(bare.programs))
    monkeypatch.setenv("CARGO_HOME", str(tmp_path / "cargo"))
    monkeypatch.setenv("SIGBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SIGBENCH_LOCK", str(tmp_path / "lock"))
    monkeypatch.delenv("SIGBENCH_FOURQLIB", raising=False)
    monkeypatch.delenv("SIGBENCH_HELIB", raising=False)
    monkeypatch.setattr(debian, "DPKG_JOURNAL", tmp_path / "journal")
    forget_libraries()
    yield bare
    forget_libraries()
