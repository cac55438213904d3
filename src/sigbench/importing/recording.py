"""Runs a project's own build in a scratch copy, and reads its compilation database."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from sigbench.build import cxx
from sigbench.errors import InputError
from sigbench.importing import copying, old_c
from sigbench.importing.copying import BUILD_FILES
from sigbench.importing.database import CompileCommand, read_database
from sigbench.importing.wishes import BuildWords
from sigbench.locks import machine_shared
from sigbench.progress import say
from sigbench.setup.install import ensure
from sigbench.setup.tools import TOOLS

CMAKE = (sys.executable, "-P", "-m", "cmake")
CMAKE_FOLDER = "cmake-build"
DATABASE = "compile_commands.json"
TIME_LIMIT_SECONDS = 1800
NAMED = 8
SHOWN_LINES = 12
ERROR = re.compile(r"\berror:|CMake Error|\*\*\* |not found$|No such file")
# So that a Makefile's ../../../common still lies in the scratch folder.
NESTING = "a/b/c/d/e"
LINK_WORD = re.compile(r"""(?<![^\s'"])(-l[\w.+-]+|-L[^\s'"]+|[^\s'"]*\blib[\w.+-]+\.(?:a|so))\b""")
# Make's own rule for a .s file calls `as`, which Bear does not record; the compiler it does.
ASSEMBLE = "COMPILE.s=$(if $(filter as,$(AS)),$(CC) -c $(ASFLAGS:%=-Wa,%),$(AS) $(ASFLAGS))"
Target = dict[str, Any]  # of CMake


@dataclass(frozen=True)
class Build:
    tool: str
    folder: PurePath  # from the top of the project
    words: BuildWords

    def __str__(self) -> str:
        place = ("-C", str(self.folder)) if self.folder.parts else ()
        return shlex.join([self.tool, *place, *self.settings, *self.words.targets])

    @property
    def settings(self) -> tuple[str, ...]:
        """CMake's -D sets a variable of the build; anywhere else it is the compiler's."""
        defined = (word[2:] for word in self.words.flags if word not in self.flags)
        return (*self.words.settings, *defined)

    @property
    def flags(self) -> tuple[str, ...]:
        return tuple(
            one for one in self.words.flags if self.tool != "cmake" or not one.startswith("-D")
        )


@dataclass(frozen=True)
class Recording:
    build: Build
    commands: tuple[CompileCommand, ...]
    link_words: tuple[str, ...]
    complaint: str  # the build's first error, if it failed
    needs: dict[str, set[str]] = field(default_factory=dict)  # of each of CMake's targets


def find_build(project: Path, entries: Sequence[Path], words: BuildWords) -> Build | None:
    """None if the project has no build of its own."""

    def tool_in(folder: PurePath) -> str:
        tools = [words.tool] if words.tool else BUILD_FILES
        has = (t for t in tools if any((project / folder / n).is_file() for n in BUILD_FILES[t]))
        return next(has, "")

    folder = words.folder or PurePath()
    if not (project / folder).is_dir():
        raise InputError(
            f"-C {folder}: it has no such folder; if a script makes it, give that with --prepare"
        )
    if not (tool_in(folder) or (project / folder / "api.h").exists()):
        below = {one.parent for one in entries if one.is_relative_to(folder)}
        built = sorted(filter(tool_in, below))
        tops = [one for one in built if set(one.parents).isdisjoint(built)]
        if len(tops) > 1:
            names = ", ".join(map(str, tops[:NAMED])) + ", ..." * (len(tops) > NAMED)
            raise InputError(
                f'it has {len(tops)} builds; choose one with --build "-C FOLDER", or several with '
                f"--implementation or --set: {names}"
            )
        folder = tops[0] if tops else folder
    if not (tool := tool_in(folder)):
        return None
    if tool == "make" and (project / folder / "CMakeCache.txt").exists():
        raise InputError(
            f"{folder}: CMake wrote this Makefile, which would build in your own folder; "
            'name the folder that has CMakeLists.txt with --build "-C FOLDER"'
        )
    return Build(tool, folder, words)


@contextmanager
def recorded(project: Path, build: Build, prepare: str) -> Iterator[tuple[Recording, Path]]:
    """Gives the scratch copy too, as the build has left it. `prepare` is a shell's command."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        top = Path(temporary).resolve() / NESTING / "project"
        copying.for_building(project, top)
        path = old_c.lenient_path(Path(temporary).resolve() / "compilers")
        if prepare:
            build = _prepared(top, prepare, build.words, path)
        need = "bear" if build.tool == "make" else "make"
        has_cxx = any(map(cxx.is_cxx, top.rglob("*")))
        ensure([need, *["c++"] * (has_cxx or build.tool == "cmake")])
        TOOLS[need]()
        say(f"Running the project's own build, and so its code, in a scratch copy: {build}")
        yield (_make if build.tool == "make" else _cmake)(build, top, path), top


def _prepared(top: Path, command: str, words: BuildWords, path: str) -> Build:
    ensure(["make"])
    say(f"Running in a scratch copy: {command}")
    done, said = _run(["/bin/sh", "-c", command], top, path)
    if not done:
        raise InputError(f"--prepare {command}: it failed with:\n{_complaint(said, top)}")
    if build := find_build(top, [one.relative_to(top) for one in top.rglob("*")], words):
        return build
    raise InputError(f"--prepare {command}: it left no Makefile or CMakeLists.txt")


def _make(build: Build, top: Path, path: str) -> Recording:
    folder, database = top / build.folder, top.parent / DATABASE
    make = ("make", "--keep-going", "--trace", ASSEMBLE, *build.settings)

    def compiled(*targets: str) -> tuple[list[CompileCommand], bool, str]:
        database.unlink(missing_ok=True)
        done, said = _run(["bear", "--output", str(database), "--", *make, *targets], folder, path)
        return read_database(database, top), done, said

    commands, done, said = compiled(*build.words.targets)
    if "No targets." in said:  # It has only flags, for make's own rules.
        sources = (one for one in folder.iterdir() if one.suffix in copying.SOURCE_SUFFIXES)
        commands, done, said = compiled(*sorted(f"./{one.stem}.o" for one in sources))
    # A link that an error prevented still names the libraries.
    rest = "" if done else _run([*make, "--dry-run", *build.words.targets], folder, path)[1]
    words = _link_words(said + rest, folder, top)
    return Recording(build, tuple(commands), words, "" if done else _complaint(said, top))


def _cmake(build: Build, top: Path, path: str) -> Recording:
    """It compiles nothing, unless the chosen targets generate files."""
    folder = top / CMAKE_FOLDER
    query = folder / ".cmake/api/v1/query/codemodel-v2"
    query.parent.mkdir(parents=True, exist_ok=True)
    query.touch()
    settings = ("CMAKE_BUILD_TYPE=Release", *build.settings, "CMAKE_EXPORT_COMPILE_COMMANDS=ON")
    configure = [*CMAKE, "-S", str(top / build.folder), "-B", ".", "-G", "Unix Makefiles"]
    done, said = _run([*configure, *(f"-D{one}" for one in settings)], folder, path)
    if not done:
        return Recording(build, (), (), _complaint(said, top))
    replies = sorted(folder.glob(".cmake/api/v1/reply/target-*.json"))
    every = [json.loads(one.read_bytes()) for one in replies]
    targets = _cmake_targets(every, build.words.targets)
    sources = (source for one in targets for source in one.get("sources", ()))
    if any(source.get("isGenerated") and source["path"][-5:] == ".rule" for source in sources):
        wanted = [word for name in build.words.targets for word in ("--target", name)]
        done, said = _run([*CMAKE, "--build", ".", *wanted, "--", "--keep-going"], folder, path)
    homes = tuple(f"CMakeFiles/{one['name']}.dir/" for one in targets)
    commands = read_database(folder / DATABASE, top)
    # Only the programs that use an archive name the libraries that it needs.
    linked = (part for one in every for part in one.get("link", {}).get("commandFragments", ()))
    return Recording(
        build,
        tuple(one for one in commands if any(home in one.output for home in homes)),
        _link_words(" ".join(part["fragment"] for part in linked), folder, top),
        "" if done else _complaint(said, top),
        {one["name"]: {other["name"] for other in _with_needs([one], targets)} for one in targets},
    )


def _cmake_targets(every: list[Target], wanted: Sequence[str]) -> list[Target]:
    """As CMake's file API describes them, with all that they depend on."""
    by_name = {one["name"]: one for one in every}
    for name in wanted:
        if name not in by_name:
            raise InputError(f"CMake has no target {name}; it has {', '.join(by_name)}")
    return _with_needs([by_name[name] for name in wanted], every) or every


def _with_needs(some: list[Target], every: list[Target]) -> list[Target]:
    by_id = {one["id"]: one for one in every}
    chosen = [one["id"] for one in some]
    for key in chosen:
        needed = (one["id"] for one in by_id[key].get("dependencies", ()))
        chosen += [one for one in needed if one in by_id and one not in chosen]
    return [by_id[key] for key in chosen]


def _run(command: list[str], folder: Path, path: str) -> tuple[bool, str]:
    own = {"LC_ALL": "C", "MAKEFLAGS": "", "CMAKE_POLICY_VERSION_MINIMUM": "3.5"}
    # Bear's parts talk over this machine's own network interface.
    own["no_grpc_proxy"] = "localhost,127.0.0.1"
    with machine_shared(), tempfile.TemporaryFile("w+", errors="replace") as log:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | own | {"PWD": str(folder), "PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            process.wait(TIME_LIMIT_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise InputError(
                f"its build took over {TIME_LIMIT_SECONDS} s; name a smaller target with --build"
            ) from error
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        log.seek(0)
        return process.returncode == 0, log.read()


def _link_words(text: str, folder: Path, top: Path) -> tuple[str, ...]:
    """As -lNAME and -LFOLDER. A folder of the project is given from its top."""

    def searched(name: str) -> str:
        path = Path(os.path.normpath(folder / name))
        return f"-L{path.relative_to(top) if path.is_relative_to(top) else path}"

    words = []
    for word in LINK_WORD.findall(text):
        if word.startswith("-"):
            words.append(searched(word[2:]) if word.startswith("-L") else word)
        else:
            words += (searched(str(Path(word).parent)), f"-l{Path(word).stem.removeprefix('lib')}")
    return tuple(dict.fromkeys(words))


def _complaint(said: str, top: Path) -> str:
    lines = said.replace(f"{top}/", "").splitlines()
    first = next((n for n, line in enumerate(lines) if ERROR.search(line)), len(lines))
    start = max(0, min(first - 1, len(lines) - SHOWN_LINES))
    return "\n".join(line[:200] for line in lines[start : start + SHOWN_LINES])
