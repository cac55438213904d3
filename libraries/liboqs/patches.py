"""The changes that every build makes to liboqs's source. docs/reference/setup.md lists them."""

from dataclasses import dataclass
from pathlib import Path

from sigbench.errors import Unavailable


@dataclass(frozen=True)
class Patch:
    files: str  # a pattern, under liboqs's src/
    old: str
    new: str
    places: int  # in all the files together


# liboqs erases a tree's secrets before it signs with the last leaf, and returns the resulting
# invalid signature as a success. The cure is to erase them one index later.
LAST_LEAF = Patch(
    "sig_stfl/xmss/external/xmss_core_fast.c", "if (idx >= ((1ULL", "if (idx > ((1ULL", 2
)

# Unpacking bounds z by gamma1, but FIPS 204 (Algorithm 8) and Dilithium ask for gamma1 - beta.
# Only ML-DSA's verifier holds a hash context at this point.
_TRANSFORM_Z = "POLYZ_PACKEDBYTES);\n    poly_ntt(&z.vec[i]);"
_BOUND_Z = """POLYZ_PACKEDBYTES);
    if(poly_chknorm(&z.vec[i], GAMMA1 - BETA)) {
      %s
      return -1;
    }
    poly_ntt(&z.vec[i]);"""
ML_DSA_NORM = Patch(
    "sig/ml_dsa/*_avx2/sign.c", _TRANSFORM_Z, _BOUND_Z % "shake256_inc_ctx_release(&state);", 3
)
DILITHIUM_NORM = Patch("sig/dilithium/*_avx2/sign.c", _TRANSFORM_Z, _BOUND_Z % "", 3)

# A hint steps down unless the low bits are positive (FIPS 204, Algorithm 40). liboqs looks at their
# sign alone, and so steps up at 0.
USE_HINT = Patch(
    "sig/*/pqcrystals-dilithium*_avx2/rounding.c",
    "t = _mm256_blendv_epi32(zero,h,f);",
    "t = _mm256_andnot_si256(_mm256_cmpgt_epi32(f,zero),h);",
    6,
)

# Falcon's Decompress has no limit on one coefficient, so only the norm may refuse it. None above
# 8,382 meets Falcon-1024's bound, and the library's arithmetic takes any below q.
FALCON_COEFFICIENT = Patch("sig/falcon/*/codec.c", "if (m > 2047) {", "if (m > 8382) {", 12)

# liboqs has no way to run its portable code on a CPU that can run the tuned code.
_HAS_EXTENSION = "OQS_API int OQS_CPU_has_extension(OQS_CPU_EXT ext)"
_DROP_EXTENSION = "OQS_API void OQS_CPU_drop_extension(OQS_CPU_EXT ext)"
DECLARE_DROP = Patch("common/common.h", _HAS_EXTENSION, f"{_HAS_EXTENSION};\n{_DROP_EXTENSION}", 1)
DEFINE_DROP = Patch(
    "common/common.c",
    _HAS_EXTENSION,
    f"{_DROP_EXTENSION} {{\n\tOQS_init();\n\tcpu_ext_data[ext] = 0;\n}}\n\n{_HAS_EXTENSION}",
    1,
)

PATCHES = (
    LAST_LEAF,
    ML_DSA_NORM,
    DILITHIUM_NORM,
    USE_HINT,
    FALCON_COEFFICIENT,
    DECLARE_DROP,
    DEFINE_DROP,
)


def apply_patches(source: Path) -> None:
    """`source` is liboqs's top folder."""
    for patch in PATCHES:
        texts = {path: path.read_bytes() for path in (source / "src").glob(patch.files)}
        old, new = patch.old.encode(), patch.new.encode()
        if sum(text.count(old) for text in texts.values()) != patch.places:
            raise Unavailable(f"liboqs: src/{patch.files} is not the source that sigbench knows")
        for path, text in texts.items():
            path.write_bytes(text.replace(old, new))
