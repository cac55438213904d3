"""The standards' sets that only a user's manifest reaches, and liboqs's code for aarch64."""

import re
import struct
import subprocess
import sys
from pathlib import Path

import ninja
import pytest

from sigbench.plugins.catalog import Catalog
from sigbench.setup.install import ensure
from sigbench.setup.library_build import prepared_source
from sigbench.setup.recipe import recipe_of
from sigbench.setup.tools import CROSS_COMPILERS, EMULATORS
from tests.verifiers.paths import PATHS, misjudged
from tests.verifiers.standards import named_cases

# The public key, the secret key, and the shortest and longest signature.
LATTICES = {
    "Dilithium3": (1952, 4000, 3293, 3293),
    "Dilithium5": (2592, 4864, 4595, 4595),
    "Falcon-1024": (1793, 2305, 1193, 1462),
    "Falcon-padded-512": (897, 1281, 666, 666),
}
# The capacity and the signature.
TREES = {
    "LMS_SHA256_H5_W1": (2**5, 8688),
    "LMS_SHA256_H5_W8": (2**5, 1296),
    "LMS_SHA256_H10_W2": (2**10, 4624),
    "LMS_SHA256_H15_W4": (2**15, 2672),
    "LMS_SHA256_H5_W8_H5_W8": (2**10, 2644),
    "LMS_SHA256_H10_W4_H5_W8": (2**15, 3860),
}
COMPILER, EMULATOR = CROSS_COMPILERS["aarch64"], EMULATORS["aarch64"]
ON_AARCH64 = ("Dilithium2", "Dilithium3", "Dilithium5", "Falcon-512", "Falcon-1024")


def choices(rows, columns):
    """One manifest with all the sets needs only one build of the library."""
    lines = ["[parameters]", 'set = "s0"', "[choices.set]"]
    for number, (algorithm, row) in enumerate(rows.items()):
        values = ", ".join(f"{name} = {value}" for name, value in zip(columns, row, strict=True))
        lines.append(f's{number} = {{ algorithm = "{algorithm}", {values} }}')
    return "\n".join(lines)


LATTICE_MANIFEST = f"""format = 1
sizes = {{ public_key = "public", secret_key = "secret", signature = "longest" }}
[implementations.liboqs]
adapter = "liboqs"
targets = ["host"]
libraries = ["liboqs"]
{choices(LATTICES, ("public", "secret", "shortest_signature", "longest"))}
"""
TREE_MANIFEST = f"""format = 1
capacity = "leaves"
sizes = {{ public_key = 60, secret_key = 0, state = 72, signature = "length" }}
[implementations.liboqs]
adapter = "liboqs-stateful"
targets = ["host"]
libraries = ["liboqs"]
{choices(TREES, ("leaves", "length"))}
"""


@pytest.mark.parametrize("algorithm", [*LATTICES, *TREES])
def test_a_set_from_a_users_manifest_on_each_cpu_path(user, tmp_path, algorithm):
    sets, text = (TREES, TREE_MANIFEST) if algorithm in TREES else (LATTICES, LATTICE_MANIFEST)
    user.write("schemes/mine/scheme.toml", text)
    variant = Catalog(user.workspace).resolve(f"mine:set=s{list(sets).index(algorithm)}")
    ensure(variant.implementation.libraries)
    cases = named_cases(algorithm)
    wrong = {name: misjudged(variant, path, cases, tmp_path) for name, path in PATHS.items()}
    assert wrong == {name: [] for name in PATHS}


def aarch64_verifier(work):
    """Patched as for an SSH target. There is no OpenSSL for aarch64 here, and so no adapter."""
    source = prepared_source(recipe_of(f"liboqs:{','.join(ON_AARCH64)}"), work, "aarch64")
    options = (source / "options.txt").read_text().split()
    objects, program = work / "objects", work / "verifier"
    cmake = [sys.executable, "-m", "cmake"]
    configure = [
        *("-S", source, "-B", objects, "-G", "Ninja", *options),
        f"-DCMAKE_MAKE_PROGRAM={Path(ninja.BIN_DIR) / 'ninja'}",
        f"-DCMAKE_C_COMPILER={COMPILER}",
        *("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64", "-DOQS_USE_OPENSSL=OFF"),
    ]
    main = Path(__file__).with_name("liboqs_verifier.c")
    link = ["-static", "-I", objects / "include", main, objects / "lib" / "liboqs.a", "-lm"]
    subprocess.run([*cmake, *configure], check=True)
    subprocess.run([*cmake, "--build", objects, "--target", "oqs", "-j", "2"], check=True)
    subprocess.run([COMPILER, *link, "-o", program], check=True)
    configuration = (objects / "include" / "oqs" / "oqsconfig.h").read_text()
    tuned = re.findall(r"^#define OQS_ENABLE_SIG_\w+_aarch64 1", configuration, re.MULTILINE)
    assert len(tuned) >= len(ON_AARCH64)
    return program


def test_the_code_for_aarch64(tmp_path):
    program = aarch64_verifier(tmp_path)
    wrong = []
    for algorithm in ON_AARCH64:
        cases = named_cases(algorithm)
        parts = (part for one in cases for part in (one.public_key, one.signature, one.message))
        given = b"".join(struct.pack("<I", len(part)) + part for part in parts)
        verdicts = subprocess.check_output([EMULATOR, program, algorithm], input=given)
        judged = zip(cases, verdicts, strict=True)
        wrong += [f"{algorithm}: {case.name}" for case, valid in judged if valid != case.valid]
    assert wrong == []
