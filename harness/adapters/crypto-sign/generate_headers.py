"""Writes SUPERCOP's headers that differ only in a number or a name."""

import sys
from collections.abc import Iterator
from pathlib import Path

INTEGER_BITS = (8, 16, 32, 64)
VERIFIED_BYTES = (8, 16, 24, 32, 48, 64)
HASHES = {
    "sha224": ("sb_import_sha224", 28),
    "sha256": ("sb_sha256_hash", 32),
    "sha384": ("sb_import_sha384", 48),
    "sha512": ("sb_sha512_hash", 64),
    "sha3256": ("sb_sha3_256", 32),
    "sha3384": ("sb_sha3_384", 48),
    "sha3512": ("sb_sha3_512", 64),
}


def headers() -> Iterator[tuple[str, str]]:
    for bits in INTEGER_BITS:
        for sign, kind in (("", "SIGNED"), ("u", "UNSIGNED")):
            name = f"crypto_{sign}int{bits}"
            yield name, f"SB_{kind}_INTEGER({name}, {sign}int{bits}_t, uint{bits}_t, {bits})"
    for count in VERIFIED_BYTES:
        name = f"crypto_verify_{count}"
        yield name, f"#define {name}_BYTES {count}\nSB_VERIFY({name}, {count})"
    for short, (function, count) in HASHES.items():
        name = f"crypto_hash_{short}"
        yield name, f"#define {name}_BYTES {count}\nSB_HASH({name}, {function})"


def main(folder: Path) -> None:
    for name, body in headers():
        guard = f"{name}_H"
        lines = (f"#ifndef {guard}", f"#define {guard}", '#include "sb_supercop.h"', body, "#endif")
        (folder / f"{name}.h").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
