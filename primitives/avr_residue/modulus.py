"""Writes a modulus in the form that residue.h takes."""

from primitives.avr_assembly import listing


def residue_table(name: str, modulus: int) -> str:
    """The modulus in 33 bytes, then 2^520 / modulus in 35."""
    if not 246 <= modulus.bit_length() <= 256:
        raise ValueError(f"{name}: the modulus must have 246 to 256 bits")
    reciprocal = 2**520 // modulus
    return listing.table(name, modulus.to_bytes(33, "little") + reciprocal.to_bytes(35, "little"))
