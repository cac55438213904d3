"""Write the factors of the NTT and of its inverse, each in the order of their use."""

import sys
from pathlib import Path

Q = 8380417
ZETA = 1753
MONTGOMERY = 2**24


def zetas() -> list[int]:
    """FIPS 204, Appendix B, from index 1 on."""
    return [pow(ZETA, int(f"{index:08b}"[::-1], 2), Q) for index in range(1, 256)]


def inverse_factors() -> list[int]:
    """The final scaling is part of the last layer's factor; the entry after that is for the half of
    the coefficients which that layer does not multiply."""
    scale = MONTGOMERY * pow(256, -1, Q)
    *factors, last = (-zeta for zeta in reversed(zetas()))
    return [*factors, last * scale, scale]


def table(name: str, factors: list[int]) -> str:
    data = b"".join((factor * MONTGOMERY % Q).to_bytes(3, "little") for factor in factors)
    return f"const uint8_t {name}[{len(data)}] SB_FLASH = {{{', '.join(map(str, data))}}};\n"


if __name__ == "__main__":
    (Path(sys.argv[1]) / "twiddles.c").write_text(
        '#include "sigbench.h"\n'
        + table("sb_mldsa_twiddles", zetas())
        + table("sb_mldsa_inverse_twiddles", inverse_factors())
    )
