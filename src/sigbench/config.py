"""A workspace's optional sigbench.toml."""

import os
import shlex
from pathlib import Path
from typing import Literal

from pydantic import Field

from sigbench.address import DEFAULT_TIMEOUT, LONGEST_TIMEOUT
from sigbench.errors import InputError
from sigbench.files import read_toml
from sigbench.strict import Typed
from sigbench.targets import Platform
from sigbench.workspace import Workspace

CONFIG = "sigbench.toml"
VARIABLES = {"host": ("CC", "CFLAGS"), "avr": ("AVR_CC", "AVR_CFLAGS")}


class Compiler(Typed):
    compiler: str = ""
    flags: tuple[str, ...] = ()


class PartyHosts(Typed):
    """Servers that the user runs; see docs/parties.md."""

    keys: Path  # a folder that keygen made, relative to the workspace
    addresses: tuple[str, ...]
    timeout: float = Field(DEFAULT_TIMEOUT, gt=0, le=LONGEST_TIMEOUT)


class Config(Typed):
    format: Literal[1] = 1
    host: Compiler = Compiler()
    avr: Compiler = Compiler()
    parties: dict[str, PartyHosts] = Field(default_factory=dict)  # by scheme

    def chosen(self, platform: Platform) -> tuple[list[str], list[str]]:
        """The user's compiler command, if any, and extra flags. The environment comes last."""
        section = self.host if platform == "host" else self.avr
        compiler, flags = (os.environ.get(name, "") for name in VARIABLES[platform])
        try:
            return shlex.split(compiler or section.compiler), [*section.flags, *shlex.split(flags)]
        except ValueError as error:
            raise InputError(f"the compiler or flags for {platform}: {error}") from error


def read_config(workspace: Workspace) -> Config:
    path = workspace.root / CONFIG
    return read_toml(path, Config) if path.exists() else Config()
