"""BLS signatures as docs/schemes/bls12-381.md defines them, on the curves of py_ecc."""

import functools
import hashlib
import sys
from dataclasses import dataclass

LIMIT = sys.getrecursionlimit()

from py_ecc import optimized_bls12_381 as curve  # noqa: E402
from py_ecc.bls import ciphersuites, g2_primitives, hash_to_curve, point_compression  # noqa: E402

# Importing py_ecc raises the limit so far that other tests would overflow the stack.
sys.setrecursionlimit(LIMIT)

P, R = curve.field_modulus, curve.curve_order
SUITES = {
    "augmented": ("AUG", ciphersuites.G2MessageAugmentation),
    "basic": ("NUL", ciphersuites.G2Basic),
    "possession": ("POP", ciphersuites.G2ProofOfPossession),
    "registered": ("POP", ciphersuites.G2ProofOfPossession),
}


def encode(point):
    in_g2 = isinstance(point[0], curve.FQ2)
    return (g2_primitives.G2_to_signature if in_g2 else g2_primitives.G1_to_pubkey)(point)


def decode(encoded):
    """Any point of the curve. Raises ValueError for anything else."""
    numbers = tuple(
        int.from_bytes(encoded[at : at + 48], "big") for at in range(0, len(encoded), 48)
    )
    if len(numbers) == 2:
        return point_compression.decompress_G2(numbers)
    return point_compression.decompress_G1(*numbers)


def added(left, right):
    return encode(curve.add(decode(left), decode(right)))


def negated(encoded):
    return encode(curve.neg(decode(encoded)))


def identity(size):
    return b"\xc0".ljust(size, b"\0")


@functools.cache
def outside(size):
    """A point whose order divides the cofactor."""
    for x in range(1, 99):
        try:
            return encode(curve.multiply(decode((x | 4 << 8 * size - 3).to_bytes(size, "big")), R))
        except ValueError:
            continue
    raise AssertionError


@functools.cache
def _hashed(group, tag, message):
    function = hash_to_curve.hash_to_G1 if group == "G1" else hash_to_curve.hash_to_G2
    return function(message, tag.encode(), hashlib.sha256)


@dataclass(frozen=True)
class Suite:
    minimal: str
    variant: str

    def point(self, secret):
        generator = curve.G2 if self.minimal == "signature" else curve.G1
        return encode(curve.multiply(generator, secret))

    def public_key(self, secret, point=None):
        """`point` stands in for the secret's own, here and in `sign`."""
        point = point or self.point(secret)
        return point + (self._signed("POP", secret, point) if self.variant == "possession" else b"")

    def sign(self, secret, message, point=None):
        prefix = (point or self.point(secret)) if self.variant == "augmented" else b""
        return self._signed("SIG", secret, prefix + message)

    def _signed(self, use, secret, message):
        group = "G1" if self.minimal == "signature" else "G2"
        tag = f"BLS_{use}_BLS12381{group}_XMD:SHA-256_SSWU_RO_{SUITES[self.variant][0]}_"
        return encode(curve.multiply(_hashed(group, tag, message), secret))
