"""The machines that a scheme can be measured on, and their descriptions in hardware-runs/."""

import os
import re
import shlex
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, StringConstraints, field_validator, model_validator

from sigbench.errors import InputError, located, suggestion
from sigbench.files import read_toml
from sigbench.paths import DATA
from sigbench.platforms import (
    HOST_PLATFORM,
    Platform,
    Size,
    built_in_platforms,
    find_platform,
    readable_platforms,
)
from sigbench.strict import Typed
from sigbench.workspace import Workspace

Line = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00-\x1f\x7f]*$")]

FOLDER = "hardware-runs"
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")


class Power(Typed):
    """What a user's meter read. A figure that is left out stays the energy model's."""

    active_milliamps: float = Field(gt=0, le=1000, strict=True)
    volts: float | None = Field(None, gt=0, le=50, strict=True)
    sleep_microamps: float | None = Field(None, ge=0, le=1e6, strict=True)


class Board(Typed):
    """A chip on a serial port: the file of `kind = "board"`."""

    format: Literal[1]
    kind: Literal["board"]
    description: Line = ""
    platform: Line = ""  # the usual chip by default
    port: Line = ""
    probe: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9]{0,64}$")] = ""  # serial number
    virtual: bool = False
    power: Power | None = None

    @field_validator("port")
    @classmethod
    def _is_a_path(cls, port: str) -> str:
        # A flashing tool may take some other words for a network address or a USB programmer.
        if not port.startswith("/"):
            raise ValueError("must be a device's whole path, such as /dev/ttyACM0")
        return port

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if self.virtual and self.port:
            raise ValueError("a virtual board makes its own port; remove `port` or `virtual`")
        if not (self.virtual or self.port):
            raise ValueError("port: missing; `sigbench doctor` lists the serial ports")
        return self


class SizedChip(Typed):
    """A simulated chip with another amount of memory: the file of `kind = "simulator"`."""

    format: Literal[1]
    kind: Literal["simulator"]
    description: Line = ""
    platform: Line
    ram_bytes: Size | None = None
    flash_bytes: Size | None = None


class Remote(Typed):
    """A Linux machine that ssh reaches: the file of `kind = "ssh"`."""

    format: Literal[1]
    kind: Literal["ssh"]
    destination: Line
    ssh_config: Line = ""  # in place of the user's; relative to the description
    folder: Line = Field(".cache/sigbench-remote", min_length=1)  # relative to the home there
    compiler: Line = "cc"  # there
    cross_compiler: Line = ""  # here
    flags: tuple[Line, ...] = ()
    timeout: float = Field(30, ge=1, le=3600, strict=True)

    @field_validator("destination")
    @classmethod
    def _is_no_option(cls, destination: str) -> str:
        # The user's configuration may put these words into a command, as in ProxyCommand.
        if not re.fullmatch(r"\w[\w.@:/%\[\]-]*", destination) or re.search("[@/]-", destination):
            raise ValueError(
                "must be a host of your ssh configuration, USER@HOST or ssh://HOST:PORT"
            )
        if re.fullmatch(r"[^:/]+:\d+", destination):
            raise ValueError(f"ssh reads a port only from a URL: write ssh://{destination}")
        return destination

    @field_validator("compiler", "cross_compiler")
    @classmethod
    def _is_a_command(cls, command: str) -> str:
        if not shlex.split(command):
            raise ValueError("must name a compiler")
        return command

    @model_validator(mode="after")
    def _has_one_compiler(self) -> Self:
        if self.cross_compiler and "compiler" in self.model_fields_set:
            raise ValueError(
                "it builds either there or here; remove `compiler` or `cross_compiler`"
            )
        return self


@dataclass(frozen=True)
class Target:
    name: str
    chip: Platform | None = None
    title: str = ""  # of a chip
    ram_bytes: int = 0
    flash_bytes: int = 0
    board: Board | None = None
    remote: Remote | None = None
    emulated: bool = False  # so it can be checked, and never measured

    @property
    def platform(self) -> str:
        return self.chip.name if self.chip else HOST_PLATFORM

    @property
    def names(self) -> tuple[str, ...]:
        """All by which a manifest may mean its platform."""
        return self.chip.names if self.chip else (HOST_PLATFORM,)

    @property
    def parts(self) -> tuple[Platform, Board]:
        """Of a board."""
        assert self.chip and self.board
        return self.chip, self.board

    @property
    def simulated(self) -> "Target":
        """The simulator, with this chip's memory."""
        return replace(self, board=None)

    @property
    def roomy(self) -> "Target":
        """The simulator, with all the RAM that it can have."""
        assert self.chip
        return replace(self.simulated, ram_bytes=self.chip.memory.largest_ram_bytes)


HOST = Target("host")
EMULATED = [Target(f"{name}-qemu", emulated=True) for name in ("aarch64", "armhf")]


def simulators_of(chip: Platform) -> list[Target]:
    memory = chip.memory
    return [
        Target(
            name,
            chip,
            one.title or chip.title,
            one.ram_bytes or memory.ram_bytes,
            memory.flash_bytes,
        )
        for name, one in chip.targets.items()
    ]


def usual_chip() -> Target:
    """The simulator that is meant where no chip is named."""
    return simulators_of(built_in_platforms()[0])[0]


def _undescribed(workspace: Workspace) -> dict[str, Target]:
    chips = [one for chip in readable_platforms(workspace)[0] for one in simulators_of(chip)]
    found: dict[str, Target] = {}
    for target in (HOST, *chips, *EMULATED):
        if found.setdefault(target.name, target) is not target:
            # A copy of a built-in platform's folder must not take the name of its target.
            found[target.name] = min(found[target.name], target, key=_is_the_workspaces)
    return found


def _is_the_workspaces(target: Target) -> bool:
    return target.chip is not None and not target.chip.folder.is_relative_to(DATA)


def _chip_of(workspace: Workspace, path: Path, name: str) -> Target:
    with located(path, "platform"):
        chip = find_platform(workspace, name.lower() or usual_chip().platform)
    return replace(simulators_of(chip)[0], name=path.stem)


def _read_board(workspace: Workspace, path: Path) -> Target:
    board = read_toml(path, Board)
    target = _chip_of(workspace, path, board.platform)
    if not (target.chip and target.chip.driver):
        raise InputError(f"{path}: platform: {target.platform} has no driver.py for a board")
    return replace(target, board=board)


def _read_simulator(workspace: Workspace, path: Path) -> Target:
    sized = read_toml(path, SizedChip)
    target = _chip_of(workspace, path, sized.platform)
    limits = {"ram_bytes": target.roomy.ram_bytes, "flash_bytes": target.flash_bytes}
    for key, limit in limits.items():
        if (getattr(sized, key) or 0) > limit:
            raise InputError(f"{path}: {key}: {target.platform} can have at most {limit:,}")
    return replace(
        target,
        title=sized.description or path.stem,
        ram_bytes=sized.ram_bytes or target.ram_bytes,
        flash_bytes=sized.flash_bytes or target.flash_bytes,
    )


def _read_remote(workspace: Workspace, path: Path) -> Target:
    remote = read_toml(path, Remote)
    if remote.ssh_config:
        config = path.parent / os.path.expanduser(remote.ssh_config)  # noqa: PTH111 (never raises)
        if not config.is_file():
            raise InputError(f"{path}: ssh_config: {config} is no file")
        remote = remote.model_copy(update={"ssh_config": str(config.resolve())})
    return Target(path.stem, remote=remote)


READERS = {"board": _read_board, "simulator": _read_simulator, "ssh": _read_remote}


class _Heading(BaseModel):
    """What every description starts with. It decides how the rest is read."""

    format: int
    kind: str


def target_names(workspace: Workspace) -> list[str]:
    return list(dict.fromkeys([*_undescribed(workspace), *_files(DATA), *_files(workspace.root)]))


def find_target(workspace: Workspace, name: str) -> Target:
    """Descriptions are read on demand, so that a broken one costs only its own target."""
    if name == HOST.name and not _files(workspace.root).get(name):
        return HOST
    built_in, undescribed = _files(DATA), _undescribed(workspace)
    own = {} if workspace.root.resolve() == DATA else _files(workspace.root)
    if name in own:
        # Rows are told apart by their target's name, so none may pass for a built-in one.
        if name.lower() in (*undescribed, *built_in):
            raise InputError(f"{own[name]}: '{name.lower()}' is a built-in target; rename the file")
        return _read(workspace, own[name])
    if name in undescribed:
        return undescribed[name]
    if name not in built_in:
        hint = suggestion(name, target_names(workspace))
        # It may be the target of a platform that cannot be read.
        problems = readable_platforms(workspace)[1]
        raise InputError("\n".join([f"unknown target '{name}'; {hint}", *problems]))
    return _read(workspace, built_in[name])


def measured_target(workspace: Workspace, name: str) -> Target:
    return measurable(find_target(workspace, name))


def measurable(target: Target) -> Target:
    if target.emulated:
        raise InputError(
            f"{target.name} is only for `sigbench check`: an emulator's timings mean nothing"
        )
    return target


def readable_targets(workspace: Workspace) -> tuple[list[Target], list[str]]:
    """The targets that can be measured on, and what is wrong with each that cannot be read."""
    found, problems = [], readable_platforms(workspace)[1]
    for name in target_names(workspace):
        try:
            found.append(find_target(workspace, name))
        except InputError as error:
            problems.append(str(error))
    return [target for target in found if not target.emulated], problems


def _files(root: Path) -> dict[str, Path]:
    paths = sorted((root / FOLDER).glob("[!.]*.[Tt][Oo][Mm][Ll]"))
    return {path.stem: path for path in paths}


def _read(workspace: Workspace, path: Path) -> Target:
    if not NAME.fullmatch(path.stem):
        raise InputError(f"{path}: a name is a letter, then up to 39 letters, digits, '-' and '_'")
    heading = read_toml(path, _Heading)
    if heading.format > 1:
        raise InputError(
            f"{path}: format {heading.format} is newer than this sigbench reads; upgrade it"
        )
    if heading.kind not in READERS:
        hint = suggestion(heading.kind, READERS)
        raise InputError(f"{path}: kind: unknown kind '{heading.kind}'; {hint}")
    return READERS[heading.kind](workspace, path)
