"""Where the host's C compiler looks for headers and libraries."""

import functools
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from sigbench.errors import Unavailable
from sigbench.setup.asking import ask
from sigbench.setup.debian import remedy


def host_compiler() -> str:
    """The system's compiler, for tools and libraries. A user's choice applies to plugins alone."""
    path = shutil.which("cc")
    if path is None:
        raise Unavailable(f"the C compiler cc is missing; {remedy('cc')}")
    return path


def compiles_cxx(command: Sequence[str]) -> bool:
    """Whether a C compiler's driver finds its C++ half, and the C++ library's headers."""
    return ask(*command, "-E", "-x", "c++", "-include", "cstddef", os.devnull).returncode == 0


def find_header(name: str) -> Path | None:
    """The file or folder that `#include <name>` reaches."""
    candidates = (folder / name for folder in _header_folders())
    return next((path for path in candidates if path.exists()), None)


def find_library_file(name: str) -> Path | None:
    """The file that `-lNAME` links."""
    for suffix in ("so", "a"):
        answer = Path(ask(host_compiler(), f"-print-file-name=lib{name}.{suffix}").stdout.strip())
        # The compiler repeats the bare name of a file that it cannot find.
        if answer.is_absolute():
            return answer.resolve()
    return None


@functools.cache
def _header_folders() -> tuple[Path, ...]:
    report = ask(host_compiler(), "-E", "-v", "-x", "c", os.devnull).stderr
    listing = report.partition("#include <...> search starts here:")[2]
    lines = listing.partition("End of search list.")[0].splitlines()
    return tuple(Path(line.strip()) for line in lines if line.strip())
