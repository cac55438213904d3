"""Finds an HElib that the user has installed, with the NTL and GMP that it needs."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from sigbench.errors import Unavailable
from sigbench.setup.compiler import find_header, find_library_file

VARIABLE = "SIGBENCH_HELIB"
INSTRUCTIONS = "https://github.com/homenc/HElib/blob/master/INSTALL.md"
ADVICE = (
    f"install HElib 2 by its own instructions ({INSTRUCTIONS}), system-wide or with {VARIABLE} "
    "set to its prefix"
)
# HElib's package build installs itself, NTL and GMP into this subfolder of the prefix.
PACKAGE_FOLDER = "helib_pack"
HEADER = "include/helib/helib.h"
LIBRARY_FOLDERS = ("lib", "lib64", "lib/*-linux-gnu")
DEPENDENCIES = {"ntl": "libntl-dev", "gmp": "libgmp-dev"}


@dataclass(frozen=True)
class Installation:
    prefix: Path
    version: str
    code: tuple[Path, ...]  # HElib, NTL and GMP, in the linker's order

    @property
    def headers(self) -> list[Path]:
        return list((self.prefix / HEADER).parent.glob("*.h"))

    @property
    def include_folders(self) -> tuple[Path, ...]:
        # Naming /usr/include would put it ahead of the C++ library's headers, which must wrap it.
        return () if self.prefix == Path("/usr") else (self.prefix / "include",)

    @property
    def link_arguments(self) -> tuple[str, ...]:
        shared = dict.fromkeys(path.parent for path in self.code if path.suffix != ".a")
        search = [word for one in shared for word in ("-Xlinker", "-rpath", "-Xlinker", str(one))]
        return (*map(str, self.code), *search, "-pthread")


def find_installation() -> Installation:
    prefix = _prefix()
    code = _library_under(prefix, "helib")
    if code is None:
        raise Unavailable(f"{prefix} lacks lib/libhelib.a or lib/libhelib.so; {ADVICE}")
    dependencies = [_dependency(prefix, name) for name in DEPENDENCIES]
    return Installation(prefix, _version(prefix), (code, *dependencies))


def _prefix() -> Path:
    if named := os.environ.get(VARIABLE):
        folder = Path(named).resolve()
        for prefix in (folder, folder / PACKAGE_FOLDER):
            if (prefix / HEADER).is_file():
                return prefix
        raise Unavailable(f"{folder} lacks {HEADER}; {ADVICE}")
    for name in (f"../{HEADER}", f"../{PACKAGE_FOLDER}/{HEADER}"):
        if header := find_header(name):
            return header.parents[2].resolve()
    raise Unavailable(f"HElib is not set up; {ADVICE}")


def _library_under(prefix: Path, name: str) -> Path | None:
    patterns = (f"{folder}/lib{name}.{kind}" for folder in LIBRARY_FOLDERS for kind in ("so", "a"))
    return next((path for one in patterns for path in prefix.glob(one) if path.is_file()), None)


def _dependency(prefix: Path, name: str) -> Path:
    code = _library_under(prefix, name) or find_library_file(name)
    if code is None:
        raise Unavailable(f"HElib needs lib{name}, which is missing; install {DEPENDENCIES[name]}")
    return code


def _version(prefix: Path) -> str:
    header = (prefix / HEADER).with_name("version.h")
    text = header.read_text(errors="replace") if header.is_file() else ""
    match = re.search(r'asString\s*=\s*"v?((\d+)\.[^"]*)"', text)
    if match is None or int(match[2]) < 2:
        raise Unavailable(f"the HElib in {prefix} is older than version 2; {ADVICE}")
    return match[1]
