"""Runs the generate_*.py files that write assembly and tables."""

import ast
import functools
import os
import subprocess
import sys
from pathlib import Path

from sigbench.build.toolchain import SMALL_MACRO
from sigbench.errors import Failure
from sigbench.files import digest, file_digest, new_folder
from sigbench.paths import DATA, cache_folder

PATTERN = "generate_*.py"
TIME_LIMIT_SECONDS = 600
GUARD = Path(__file__).with_name("generator_guard.py")


def generated_folder(script: Path, small: bool = False) -> Path:
    """What the script writes. It runs again only when it, or what it imports or names, changes."""
    modules = _modules(script, script.parent, set())
    # A script that never asks whether the build is small need not run twice.
    small = small and any(SMALL_MACRO.encode() in path.read_bytes() for path in modules)
    inputs = modules | _named_files(script.parent, modules)
    # In the order of their paths, which tells apart files of one name.
    files = [(path.name, file_digest(path)) for path in sorted(inputs)]
    identity = digest(files, SMALL_MACRO) if small else digest(files)
    folder = cache_folder() / "generated" / identity
    if not folder.is_dir():
        with new_folder(folder) as empty:
            _run(script, empty, small, inputs)
    return folder


def _run(script: Path, folder: Path, small: bool, inputs: set[Path]) -> None:
    # Compiled modules are trusted by timestamp, so none may be read: this folder has none.
    environment = {"PYTHONPATH": str(DATA), "PYTHONPYCACHEPREFIX": str(folder / "none")}
    environment[SMALL_MACRO] = "1" if small else ""
    try:
        subprocess.run(
            [sys.executable, "-B", "-P", GUARD, script, folder, *inputs],
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=TIME_LIMIT_SECONDS,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        raise Failure(f"the generator {script} failed:\n{error.stderr.strip()}") from error
    except subprocess.TimeoutExpired as error:
        raise Failure(f"the generator {script} ran for over {TIME_LIMIT_SECONDS} s") from error


def _named_files(folder: Path, modules: set[Path]) -> set[Path]:
    """The files in or below the folder whose name ends a string in one of the modules."""
    text = b"".join(path.read_bytes() for path in modules).replace(b"'", b'"')
    named = (path for path in folder.rglob("*") if os.fsencode(f'{path.name}"') in text)
    return set(filter(Path.is_file, named))


def _modules(path: Path, script_folder: Path, found: set[Path]) -> set[Path]:
    found.add(path)
    for level, name in _imports(path, path.read_bytes()):
        for root in [path.parents[level - 1]] if level else [DATA, script_folder]:
            for candidate in (f"{root}/{name}.py", f"{root}/{name}/__init__.py"):
                if os.access(candidate, os.F_OK) and Path(candidate) not in found:
                    _modules(Path(candidate), script_folder, found)
    return found


@functools.cache
def _imports(path: Path, text: bytes) -> set[tuple[int, str]]:
    """Each module that might be imported, as the dots before it and a path without a suffix."""
    try:
        tree = ast.parse(text, path)
    except SyntaxError as error:
        raise Failure(f"{path}, line {error.lineno}: {error.msg}") from error
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [(0, alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = node.module.split(".") if node.module else []
            names += [(node.level, [*package, alias.name]) for alias in node.names]
    return {(level, "/".join(parts[: n + 1])) for level, parts in names for n in range(len(parts))}
