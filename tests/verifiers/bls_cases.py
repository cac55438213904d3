"""The conditions of the BLS draft. A key has one signature for each message, so the model's signer
decides every case, and no pairing is needed."""

from tests.models import bls
from tests.verifiers.cases import MESSAGE, Case, wrong_lengths

SECRET = 7**80


def second_encoding(encoded):
    """With p added to its last number, if that fits below the flags."""
    last = int.from_bytes(encoded[-48:], "big")
    if last % 2**381 + bls.P >= 2**381:
        return None
    return encoded[:-48] + (last + bls.P).to_bytes(48, "big")


def malformed(encoded):
    size = len(encoded)
    yield "negated", bls.negated(encoded)
    yield "outside the subgroup", bls.added(encoded, bls.outside(size))
    yield "of small order", bls.outside(size)
    yield "the identity", bls.identity(size)
    yield "not marked as compressed", bytes([encoded[0] ^ 0x80]) + encoded[1:]
    yield "marked as the identity", bytes([encoded[0] ^ 0x40]) + encoded[1:]
    yield "of zeros", bytes(size)


def cases(suite):
    point, public_key = suite.point(SECRET), suite.public_key(SECRET)
    good = Case("a signature", True, public_key, suite.sign(SECRET, MESSAGE))
    yield from wrong_lengths(good)
    yield Case("an empty message", True, public_key, suite.sign(SECRET, b""), b"")
    for name, signature in malformed(good.signature):
        yield good.broken(f"a signature {name}", signature=signature)
    for message in (b"%d" % number for number in range(99)):
        if other := second_encoding(suite.sign(SECRET, message)):
            yield good.broken("a signature with x + p", signature=other, message=message)
            break

    for name, bad in malformed(point):
        secret = 0 if name in ("the identity", "of small order") else SECRET
        yield good.broken(
            f"a key {name}",
            public_key=suite.public_key(secret, bad),
            signature=suite.sign(secret, MESSAGE, bad),
            bad_key=name != "negated",
        )
    secret = next(one for one in range(1, 99) if second_encoding(suite.point(one)))
    bad = second_encoding(suite.point(secret))
    yield good.broken(
        "a key with x + p",
        public_key=suite.public_key(secret, bad),
        signature=suite.sign(secret, MESSAGE, bad),
        bad_key=True,
    )
    if proof := public_key[len(point) :]:
        for name, bad in (*malformed(proof), ("made as a signature", suite.sign(SECRET, point))):
            yield good.broken(f"a proof {name}", public_key=point + bad, bad_key=True)
