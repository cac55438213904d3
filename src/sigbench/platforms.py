"""The chips, each described by platforms/NAME/platform.toml; see docs/reference/platforms.md."""

import functools
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from sigbench.errors import InputError, located, require_known, suggestion
from sigbench.files import describe_invalid, read_toml
from sigbench.paths import DATA
from sigbench.strict import AnyKeys, Typed
from sigbench.workspace import Workspace

FILE = "platform.toml"
SHARED_FILE = "keys.toml"
NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")
# What a manifest calls this kind of machine, and every chip together.
HOST_PLATFORM = "host"
EVERY_CHIP = "chips"
NOT_INHERITED = ("title", "label", "usual", "targets")

Address = Annotated[int, Field(ge=0, lt=2**32, strict=True)]
Size = Annotated[int, Field(gt=0, le=2**30, strict=True)]
ChipBasis = Literal["measured", "simulated", "modelled"]
# Each platform's name and folder, and when its description last changed.
Listing = tuple[tuple[str, Path, int], ...]


class Tool(Typed):
    """A program, a library or a file that set-up installs from Debian's packages."""

    name: str = ""
    packages: tuple[Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9+.-]+$")], ...] = ()
    program: str = ""
    libc_flags: tuple[str, ...] | None = None  # of a compiler: they choose its C library
    libraries: tuple[str, ...] = ()
    header: str = ""  # of the first library
    python_package: str = ""  # whose folder has the first library, static, in include/ and lib/
    file: str = ""
    version_option: str = "--version"
    # Its group is the version, in the header or in the program's answer.
    version: re.Pattern[str] = re.compile(r"(.+)")

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(map(bool, (self.program, self.libraries, self.file))) != 1:
            raise ValueError("needs exactly one of program, libraries and file")
        if bool(self.libraries) != bool(self.header):
            raise ValueError("libraries and header go together")
        if self.python_package and not self.libraries:
            raise ValueError("python_package needs libraries")
        if self.version.groups != 1:
            raise ValueError("version: the pattern needs one group")
        return self

    def __str__(self) -> str:
        return self.name


class CompilerSettings(Typed):
    tool: str
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()  # {ram_bytes} stands for the target's RAM
    linker_script: Path | None = None
    heap_symbols: tuple[str, ...] = ("malloc",)  # any of them shows that an image has a heap
    hint: str = "look for an unaligned access, or for a long or a pointer that needs 64 bits"


class MemoryMap(Typed):
    flash_start: Address
    flash_bytes: Size
    flash_is_separate: bool = False  # no pointer reaches it
    ram_start: Address
    ram_bytes: Size
    largest_ram_bytes: Size  # that the simulator can give, to find what an image needs


class Clock(Typed):
    hertz: Annotated[int, Field(gt=0, le=10**10, strict=True)]


class Datasheet(Typed):
    volts: float = Field(gt=0, le=50)
    active_milliamps: float = Field(gt=0, le=1000)
    sleep_microamps: float = Field(ge=0, le=1e6)
    source: str = ""


class SimulatorSettings(Typed):
    sources: tuple[Path, ...]
    tools: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # to compile and link it with
    options: tuple[str, ...] = ()  # to run it with
    traces: bool = False  # -j records addresses and operands too; see conformance/traces.py
    faults: dict[str, str] = {}  # words for each kind that it reports; {place} is the address
    basis: Literal["simulated", "modelled"] = "simulated"
    error: float = Field(0, ge=0, lt=1)  # of a model's cycles, as a share of them

    @model_validator(mode="after")
    def _a_model_states_its_error(self) -> Self:
        if (self.basis == "modelled") != bool(self.error):
            raise ValueError('basis = "modelled" and an error go together')
        return self


class BoardSettings(Typed):
    layers: tuple[Path, ...] = ()  # in place of the platform's
    settings: dict[str, str] = {}  # for its driver
    calibration: tuple[str, ...] = ()  # the schemes that `calibrate` runs


class SimulatedTarget(Typed):
    title: str = ""
    ram_bytes: Size | None = None


class Platform(Typed):
    format: Literal[1]
    name: str
    folder: Path
    ancestors: tuple[str, ...]  # those that it extends, the nearest first
    title: str
    label: str = ""  # a short title, for column headings
    usual: bool = False  # the chip that is meant where none is named
    method: str = ""
    layers: tuple[Path, ...]
    kernels: tuple[str, ...] = ()  # a later folder's file replaces an earlier one's
    compiler: CompilerSettings
    memory: MemoryMap
    clock: Clock
    power: Datasheet
    simulator: SimulatorSettings
    board: BoardSettings = BoardSettings()
    targets: dict[str, SimulatedTarget]
    tools: dict[str, Tool]
    driver: Path | None = None

    def __hash__(self) -> int:
        return hash(self.folder)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for name in {self.compiler.tool, *self.simulator.tools} - self.tools.keys():
            raise ValueError(f"there is no [tools.{name}]; {suggestion(name, self.tools)}")
        if not self.tools[self.compiler.tool].program:
            raise ValueError(f"compiler.tool: [tools.{self.compiler.tool}] names no program")
        sizes = [self.memory.ram_bytes, *(one.ram_bytes or 0 for one in self.targets.values())]
        if max(sizes) > self.memory.largest_ram_bytes:
            raise ValueError("a ram_bytes is more than memory.largest_ram_bytes")
        for name in self.targets:
            if not NAME.fullmatch(name) or name == HOST_PLATFORM:
                raise ValueError(f"targets: '{name}' cannot be a target's name")
        return self

    @property
    def names(self) -> tuple[str, ...]:
        """All by which a manifest may mean it, the most exact first."""
        return (self.name, *self.ancestors, EVERY_CHIP)

    @property
    def symbol(self) -> str:
        """Its name, as a part of a variable's or a quantity's."""
        return self.name.replace("-", "_")

    @property
    def simulator_name(self) -> str:
        """The target that is meant where only the platform is named."""
        return next(iter(self.targets))

    @property
    def needs(self) -> set[Tool]:
        """What it takes to build for it and to simulate it."""
        return {self.tools[name] for name in (self.compiler.tool, *self.simulator.tools)}


def find_platform(workspace: Workspace, name: str) -> Platform:
    """Descriptions are read on demand, so that a broken one costs only its own targets."""
    listing = _listing(workspace)
    require_known("platform", name, [one for one, _, _ in listing])
    return _read(name, listing)


def readable_platforms(workspace: Workspace) -> tuple[list[Platform], list[str]]:
    """The platforms, the usual one first, and what is wrong with each that cannot be read."""
    found, problems = [], []
    listing = _listing(workspace)
    for name, _, _ in listing:
        try:
            found.append(_read(name, listing))
        except InputError as error:
            problems.append(str(error))
    return sorted(found, key=lambda one: (not one.usual, one.name)), problems


@functools.cache
def built_in_platforms() -> tuple[Platform, ...]:
    """The usual one first."""
    return tuple(readable_platforms(Workspace(DATA))[0])


def _listing(workspace: Workspace) -> Listing:
    folders = workspace.platform_folders().items()
    return tuple((name, folder, (folder / FILE).stat().st_mtime_ns) for name, folder in folders)


@functools.cache
def _read(name: str, listing: Listing) -> Platform:
    folders = {one: folder for one, folder, _ in listing}
    path = folders[name] / FILE
    if not NAME.fullmatch(name) or name in (HOST_PLATFORM, EVERY_CHIP):
        raise InputError(
            f"{path}: a platform's name is a lower-case letter, then letters, digits and '-', "
            f"and neither '{HOST_PLATFORM}' nor '{EVERY_CHIP}'"
        )
    content = _content([name], folders) | {"name": name, "folder": folders[name]}
    content["targets"] = content.get("targets") or {name: {}}
    try:
        return Platform.model_validate(content)
    except ValidationError as error:
        raise InputError(describe_invalid(path, error)) from error


def _content(chain: list[str], folders: dict[str, Path]) -> dict[str, Any]:
    """The last one's keys over those that it inherits. Tables are merged key by key."""
    folder = folders[chain[-1]]
    own = read_toml(folder / FILE, AnyKeys).model_dump()
    parent = own.pop("extends", None)
    with located(folder / FILE):
        own = functools.reduce(_over, _included(own.pop("include", []))[::-1], own)
        for key in own.keys() & {"name", "folder", "ancestors"}:
            raise InputError(f"remove '{key}'; it follows from the folder")
        _locate_paths(own, folder)
        if parent is None:
            return own | {"ancestors": ()}
        require_known("platform", str(parent), folders)
        if parent in chain:
            raise InputError(f"extends: '{parent}' extends this platform in turn")
    inherited = _content([*chain, parent], folders)
    merged = {key: value for key, value in inherited.items() if key not in NOT_INHERITED}
    for key, value in own.items():
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merged[key] | value if both else value
    return merged | {"ancestors": (parent, *inherited["ancestors"])}


def _included(names: object) -> list[dict[str, Any]]:
    """The keys that a family of chips shares, from sigbench's own platforms/NAME/keys.toml."""
    if not isinstance(names, list):
        raise InputError('include: must be a list, as in ["32-bit"]')
    files = {path.parent.name: path for path in (DATA / "platforms").glob(f"*/{SHARED_FILE}")}
    with located("include"):
        for name in names:
            require_known("family", str(name), files)
    return [read_toml(files[name], AnyKeys).model_dump() for name in names]


def _over(upper: Any, lower: Any) -> Any:
    if not (isinstance(upper, dict) and isinstance(lower, dict)):
        return upper
    return lower | {key: _over(value, lower.get(key)) for key, value in upper.items()}


def _locate_paths(content: dict[str, Any], folder: Path) -> None:
    """A path starts from the platform's folder or, if nothing is there, from sigbench's own."""

    def matches(key: str, pattern: object) -> list[Path]:
        if not isinstance(pattern, str) or Path(pattern).is_absolute() or "**" in pattern:
            raise InputError(f"{key}: a path is a string, is relative, and has no **")
        for root in (folder, DATA):
            if found := sorted(root.glob(pattern)) if Path(pattern).parts else [root]:
                return [path.resolve() for path in found]
        raise InputError(f"{key}: '{pattern}' matches nothing here, nor among sigbench's files")

    def table(name: str) -> dict[str, Any]:
        return found if isinstance(found := content.get(name), dict) else {}

    for place, key in (
        (content, "layers"),
        (table("board"), "layers"),
        (table("simulator"), "sources"),
    ):
        if isinstance(place.get(key), list):
            place[key] = [path for pattern in place[key] for path in matches(key, pattern)]
    if script := table("compiler").get("linker_script"):
        table("compiler")["linker_script"] = matches("linker_script", script)[0]
    for name, tool in table("tools").items():
        if isinstance(tool, dict):
            tool["name"] = name
    if "driver" in content or (folder / "driver.py").is_file():
        content["driver"] = matches("driver", content.get("driver", "driver.py"))[0]
