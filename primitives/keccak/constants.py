"""The constants of Keccak-f[1600], from their definitions in FIPS 202, section 3.2."""

ROUNDS = 24


def rotations() -> list[int]:
    """How far rho turns lane (x, y) to the left, at x + 5y (Algorithm 2)."""
    offsets = [0] * 25
    x, y = 1, 0
    for t in range(24):
        offsets[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def round_constants() -> list[int]:
    """What iota adds in each round (Algorithms 5 and 6)."""
    constants = []
    register = 1
    for _ in range(ROUNDS):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << (2**j - 1)
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return constants


def source_of(x: int, y: int) -> int:
    """The lane that pi moves to (x, y)."""
    return (x + 3 * y) % 5 + 5 * x
