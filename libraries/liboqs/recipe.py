"""liboqs, from the copy that its makers publish in the oqs-sys crate.

The library "liboqs" has the algorithms that the built-in manifests name, but for the larger lattice
sets, which share a second build. A manifest that names others gets a build of those alone,
"liboqs:NAME,NAME". "liboqs-full" has every signature, takes several times as long, and is built
only for a manifest that asks for it.
"""

import functools
import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from sigbench.errors import InputError, suggestion
from sigbench.paths import DATA
from sigbench.setup.recipe import Recipe

from .patches import PATCHES, apply_patches

USUAL = "liboqs"
FULL = "liboqs-full"
CHOSEN = "liboqs:"

# No bare name needs these, so they are kept out of the build that every user waits for.
LARGER_SETS = frozenset(
    {"Dilithium3", "Dilithium5", "Falcon-1024", "Falcon-padded-512", "ML-DSA-65", "ML-DSA-87"}
)

KEM_FAMILIES = ("BIKE", "CLASSIC_MCELIECE", "FRODOKEM", "HQC", "KYBER", "ML_KEM", "NTRUPRIME")
OPTIONS = (
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_INSTALL_LIBDIR=lib",
    "-DOQS_BUILD_ONLY_LIB=ON",
    "-DOQS_DIST_BUILD=ON",
    "-DOQS_USE_OPENSSL=ON",
    "-DOQS_ENABLE_SIG_STFL_XMSS=ON",
    "-DOQS_ENABLE_SIG_STFL_LMS=ON",
    "-DOQS_HAZARDOUS_EXPERIMENTAL_ENABLE_SIG_STFL_KEY_SIG_GEN=ON",
    *(f"-DOQS_ENABLE_KEM_{family}=OFF" for family in KEM_FAMILIES),
)

# The costly parts that liboqs compiles even if all their algorithms are off, by their names' start.
FAMILIES = {"XMSS": "SIG_STFL_XMSS", "LMS": "SIG_STFL_LMS"}

ALGORITHM_HEADERS = ("src/sig/sig.h", "src/sig_stfl/sig_stfl.h")
ALGORITHM_MACRO = re.compile(r'^#define OQS_(SIG|SIG_STFL)_alg_(\w+) "([^"]+)"', re.MULTILINE)
ALGORITHM_CONSTANT = re.compile(r'\balgorithm = "([^"]+)"')
STEP = re.compile(r"\[(\d+)/(\d+)\]")


class LibraryRecipe(Recipe):
    def inputs(self) -> tuple[object, ...]:
        return OPTIONS, algorithms(self.name), PATCHES

    def prepare(self, crate: Path, machine: str) -> Path:
        source = crate / "liboqs"
        apply_patches(source)
        options = (*cmake_system(machine), *OPTIONS, *_switches(source, algorithms(self.name)))
        (source / "options.txt").write_text("\n".join(options))
        return source

    def share_done(self, source: Path, line: str) -> float:
        return 1 / int(step[2]) if (step := STEP.match(line)) else 0

    def flaw(self, machine: str, read: Callable[[str], str]) -> str:
        missing = missing_avx2(read("include/oqs/oqsconfig.h"))
        if missing and machine.startswith("x86_64"):
            return f"{self.name} would be a slow baseline: it lacks {', '.join(missing)}"
        return ""

    def build_for(self, constants: Sequence[dict[str, Any]]) -> str:
        """The usual build if it has the algorithms, else the larger sets', else one of its own."""
        names = {str(table["algorithm"]) for table in constants if table.get("algorithm")}
        present = algorithms(self.name)
        if self.name != USUAL or all(_is_among(name, present) for name in names):
            return self.name
        return CHOSEN + ",".join(sorted(LARGER_SETS if LARGER_SETS.issuperset(names) else names))


@functools.cache
def algorithms(name: str) -> tuple[str, ...]:
    """The names of the algorithms in a build; `*` stands for anything."""
    if name == FULL:
        return ("*",)
    if name.startswith(CHOSEN):
        return tuple(name.removeprefix(CHOSEN).split(","))
    manifests = (path.read_text(errors="replace") for path in DATA.glob("schemes/*/scheme.toml"))
    text = "\n".join(manifest for manifest in manifests if '"liboqs"' in manifest)
    return tuple(sorted(set(ALGORITHM_CONSTANT.findall(text)) - LARGER_SETS))


def missing_avx2(configuration: str) -> list[str]:
    """The AVX2 switches that the text of an oqsconfig.h leaves off for code that it enables."""
    enabled = set(re.findall(r"^#define (\w+)", configuration, re.MULTILINE))
    offered = re.findall(r"\b(OQS_ENABLE_\w+)_avx2\b", configuration)
    wanted = [f"{name}_avx2" for name in offered if name in enabled or "SHA3" in name]
    return [name for name in ("OQS_DIST_X86_64_BUILD", *wanted) if name not in enabled]


def cmake_system(triple: str) -> tuple[str, ...]:
    """CMake's options for a compiler whose `-dumpmachine` says this. Left alone, CMake asks the
    kernel, and a 32-bit system such as Raspberry Pi OS often runs on a 64-bit one."""
    processor = "armhf" if triple.startswith("arm") else triple.partition("-")[0]
    if processor not in ("armhf", "i686"):
        return ()
    return ("-DCMAKE_SYSTEM_NAME=Linux", f"-DCMAKE_SYSTEM_PROCESSOR={processor}")


def _is_among(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _switches(source: Path, patterns: tuple[str, ...]) -> list[str]:
    """One switch for each algorithm, since OQS_MINIMAL_BUILD can silently drop the AVX2 code."""
    headers = "\n".join((source / header).read_text() for header in ALGORITHM_HEADERS)
    offered = ALGORITHM_MACRO.findall(headers)
    names = [name for _, _, name in offered]
    # The headers name more sets of LMS than the build has switches for.
    known = (source / "src" / "oqsconfig.h.cmake").read_text()
    buildable = [name for kind, symbol, name in offered if f" OQS_ENABLE_{kind}_{symbol} " in known]
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            hint = suggestion(pattern, names)
            raise InputError(f"constants.algorithm: liboqs has no '{pattern}'; {hint}")
        if not any(fnmatchcase(name, pattern) for name in buildable):
            others = ", ".join(name for name in buildable if name[:3] == pattern[:3])
            cause = f"this liboqs cannot build '{pattern}', only {others}"
            raise InputError(f"constants.algorithm: {cause}")
    switches = [
        f"-DOQS_ENABLE_{family}=OFF"
        for start, family in FAMILIES.items()
        if patterns != algorithms(USUAL)
        and not any(pattern.startswith((start, "*")) for pattern in patterns)
    ]
    for kind, symbol, name in offered:
        wanted = _is_among(name, patterns)
        switches.append(f"-DOQS_ENABLE_{kind}_{symbol}={'ON' if wanted else 'OFF'}")
    return switches
