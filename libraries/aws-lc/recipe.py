"""AWS-LC, from the copy that its makers publish in the aws-lc-sys crate.

The crate lists the sources for each architecture, so the build needs no CMake. Its symbols get the
crate's prefix, and so can be linked beside OpenSSL's.
"""

import re
import shlex
import shutil
from collections.abc import Iterable
from pathlib import Path

from sigbench.setup.recipe import Recipe

# From the start of what `cc -dumpmachine` prints to the crate's list of assembly for it.
ASSEMBLY_LISTS = {
    "x86_64": "linux_x86_64",
    "aarch64": "linux_aarch64",
    "arm": "linux_arm",
    "i[3-6]86": "linux_x86",
    "powerpc64le": "linux_ppc64le",
}
# Certificates and terminals, and the entropy source that DISABLE_CPU_JITTER_ENTROPY turns off.
LEFT_OUT = r"/(x509|ocsp|pem|pkcs7|pkcs8|trust_token|console|ui|jitterentropy)/"
# Most of the library's C is this one file, so it is started first.
LONGEST = "crypto/fipsmodule/bcm.c"
# The public interface to ML-DSA draws its own randomness; this one takes it from the caller.
ML_DSA_HEADER = "crypto/fipsmodule/ml_dsa/ml_dsa.h"
FLAGS = (
    *("-std=c11", "-O3", "-w", "-fPIC", "-fvisibility=hidden", "-pthread"),
    *("-ffunction-sections", "-fdata-sections", "-Wa,--noexecstack"),
    "-DNDEBUG",
    "-D_XOPEN_SOURCE=700",
    "-DBORINGSSL_IMPLEMENTATION",
    "-DDISABLE_CPU_JITTER_ENTROPY",
    "-DAWS_LC_STDALIGN_AVAILABLE",
    "-DAWS_LC_BUILTIN_SWAP_SUPPORTED",
    "-DMY_ASSEMBLER_SUPPORTS_NEON_SHA3_EXTENSION",
    "-DS2N_BN_HIDE_SYMBOLS",
    "-Iinclude",
    "-Ithird_party/s2n-bignum/s2n-bignum-imported/include",
)
# Beside the listed sources. Most of the crate is tests, and assembly for other machines.
INCLUDED_SUFFIXES = (".c", ".h", ".inc")
COMPILED = "compiled"
# Each lane takes the next source that no other lane has claimed with mkdir.
SCRIPT = f"""set -e
cores=$1; shift
mkdir objects built
lane() {{
    number=0
    while read -r source; do
        number=$((number + 1))
        mkdir objects/$number 2>/dev/null || continue
        case $source in
            *.S) prefix="-include openssl/boringssl_prefix_symbols_asm.h" ;;
            *) prefix= ;;
        esac
        "$@" {shlex.join(FLAGS)} $prefix -c "$source" -o objects/$number.o
        echo {COMPILED}
    done <sources.txt
}}
lanes=
for _ in $(seq "$cores"); do lane "$@" & lanes="$lanes $!"; done
failed=0
for one in $lanes; do wait "$one" || failed=1; done
[ $failed = 0 ]
"$("$@" -print-prog-name=ar)" rcsD built/libaws-lc.a objects/*.o
cp -R include LICENSE built
"""


class LibraryRecipe(Recipe):
    def script(self) -> str:
        return SCRIPT

    def inputs(self) -> tuple[object, ...]:
        return ASSEMBLY_LISTS, LEFT_OUT, ML_DSA_HEADER, SCRIPT

    def prepare(self, crate: Path, machine: str) -> Path:
        source = crate / "aws-lc"
        shutil.copytree(crate / "generated-include", source / "include", dirs_exist_ok=True)
        shutil.copy(source / ML_DSA_HEADER, source / "include" / "openssl")
        lists = [name for start, name in ASSEMBLY_LISTS.items() if re.match(start, machine)]
        folder = crate / "builder" / "cc_builder"
        text = "".join((folder / f"{name}.rs").read_text() for name in ("universal", *lists))
        listed = re.findall(r'^ +"(.+)",$', text, re.MULTILINE)
        wanted = [name for name in listed if name != LONGEST and not re.search(LEFT_OUT, name)]
        (source / "sources.txt").write_text("".join(f"{name}\n" for name in (LONGEST, *wanted)))
        return source

    def files(self, source: Path) -> Iterable[Path]:
        yield from (source / name for name in (*_listed(source), "sources.txt", "LICENSE"))
        yield from (path for path in source.rglob("*") if path.suffix in INCLUDED_SUFFIXES)

    def share_done(self, source: Path, line: str) -> float:
        return 1 / len(_listed(source)) if line.strip() == COMPILED else 0


def _listed(source: Path) -> list[str]:
    return (source / "sources.txt").read_text().splitlines()
