"""BLISS-I, written from docs/schemes/bliss-i.md."""

import bisect
import hashlib
import itertools
from dataclasses import dataclass
from decimal import Decimal, localcontext

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

N, Q, SIGMA, KAPPA, P = 512, 12289, 215, 23, 24
WEIGHT, K, B_2, B_INFINITY = 154, 46478, 12872, 2100
ZETA = pow(Q - 2, -1, 2 * Q)
LONGEST = 768

with localcontext(prec=70):
    SUMS = list(
        itertools.accumulate(
            min(k + 1, 2) * (Decimal(-61 * k * k) / SIGMA**2).exp() for k in range(500)
        )
    )
    T = [t for t in (round(part / SUMS[-1] * 2**123) for part in SUMS) if t < 2**123]
    E = [int((Decimal(-(2**i)) / (2 * SIGMA**2)).exp() * 2**128) for i in range(32)]
PREFIXES = [t >> 112 for t in T]

LENGTHS = {
    -1: [16, 9, 6, 5, 5, 8, 16],
    0: [10, 5, 2, 2, 2, 5, 10],
    1: [16, 9, 5, 5, 5, 8, 16],
}


def code_words():
    symbols = [
        (LENGTHS[z][h + 3] if abs(h) <= 3 and abs(z) <= 1 else 16, h, z)
        for h in range(-8, 9)
        for z in range(-2, 3)
    ]
    words, word, before = {}, 0, 0
    for length, h, z in sorted(symbols):
        word <<= length - before
        words[h, z] = f"{word:0{length}b}"
        word, before = word + 1, length
    return words


WORDS = code_words()
SYMBOLS = {word: symbol for symbol, word in WORDS.items()}


class Stream:
    def __init__(self, seed, number):
        position = bytes(4) + bytes([number]) + bytes(11)
        self._cipher = Cipher(algorithms.ChaCha20(seed, position), None).encryptor()

    def read(self, count):
        return self._cipher.update(bytes(count))

    def integer(self, count=1):
        return int.from_bytes(self.read(count), "little")


def times(a, b):
    full = np.append(np.convolve(np.asarray(a, np.int64), np.asarray(b, np.int64)), 0)
    return full[:N] - full[N:]


def rounded(x):
    return (x % (2 * Q) + 512) // 1024


def is_below(known, limit, spare):
    """Compares a fraction with a limit, and appends the bytes that this draws to `known`."""
    for i, byte in enumerate(limit.to_bytes(16)):
        if i == len(known):
            known.append(spare.integer())
        if known[i] != byte:
            return known[i] < byte
    return False


def magnitude(prefix, spare):
    known = list(divmod(prefix, 256))
    first = bisect.bisect_left(PREFIXES, prefix)
    return next((k for k in range(first, len(T)) if is_below(known, T[k], spare)), len(T))


def gaussian(bulk, spare):
    b0, b1, b2 = np.frombuffer(bulk.read(3 * N), np.uint8).reshape(N, 3).T.astype(int)
    bits = np.stack([b0 + 256 * (b1 % 16), b2 + 256 * (b1 // 16)], axis=1).ravel()
    sizes = np.searchsorted(PREFIXES, bits // 2)
    for i in np.flatnonzero(np.isin(bits // 2, PREFIXES)):
        sizes[i] = magnitude(int(bits[i]) // 2, spare)
    x = sizes * (1 - 2 * (bits % 2))
    return x[0::2] + 11 * x[1::2]


def bernoulli_exp(x, spare):
    return all(is_below([], E[i], spare) for i in range(32) if x >> i & 1)


def bernoulli_cosh(x, spare):
    while not bernoulli_exp(2 * abs(x), spare):
        if not (spare.integer() % 2 or bernoulli_exp(2 * abs(x), spare)):
            return False
    return True


def rotations(s):
    wrapped = np.concatenate([-s, s])
    return np.stack([wrapped[N - i : 2 * N - i] for i in range(N)])


def norm_bound(s1, s2):
    columns = np.hstack([rotations(s1), rotations(s2)]).astype(float)
    rows = np.sort(columns @ columns.T)[:, -KAPPA:].sum(axis=1)
    return int(np.sort(rows)[-KAPPA:].sum())


def is_invertible(f):
    points = np.array([pow(49, 2 * i + 1, Q) for i in range(N)])
    values = np.zeros(N, np.int64)
    for coefficient in f[::-1]:
        values = (values * points + coefficient) % Q
    return values.all()


def ternary(stream):
    f = np.zeros(N, np.int64)
    while np.count_nonzero(f) < WEIGHT:
        word = stream.integer(2)
        f[word % N] = f[word % N] or (-1 if word & 512 else 1)
    return f


def pack(values, bits):
    whole = sum(int(value) % 2**bits << bits * i for i, value in enumerate(values))
    return whole.to_bytes(len(values) * bits // 8, "little")


def unpack(data, bits):
    fields = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").reshape(-1, bits)
    return fields @ 2 ** np.arange(bits)


def secret_of(secret_key):
    f, g = ((unpack(secret_key, 2) + 1) % 4 - 1).reshape(2, N)
    return f, 2 * g + (np.arange(N) == 0)


def secret_keys(seed):
    """Every key that key generation tries."""
    stream = Stream(seed, 0)
    while True:
        yield pack(ternary(stream), 2) + pack(ternary(stream), 2)


def secret_key(seed):
    for key in secret_keys(seed):
        s1, s2 = secret_of(key)
        if norm_bound(s1, s2) <= K and is_invertible(s1):
            return key
    raise AssertionError("the keys never end")


def digest_of(w, message):
    last = np.append(w[342:], 0)
    packed = np.concatenate([w[:171] + 32 * (last % 8), w[171:342] + 32 * (last // 8)])
    data = message + packed.astype(np.uint8).tobytes()
    return hashlib.blake2s(data, digest_size=20, person=b"bliss-i").digest()


def challenge(digest):
    stream = Stream(digest + bytes(12), 3)
    c = np.zeros(N, np.int64)
    while c.sum() < KAPPA:
        c[stream.integer(2) % N] = 1
    return c


def is_short(z1, z2):
    z = np.concatenate([z1, 1024 * z2])
    return abs(z).max() <= B_INFINITY and z @ z <= B_2**2


def encode(z1, z2):
    high, low = np.divmod(z1 + 128, 256)
    bits = "".join(WORDS[symbol] for symbol in zip(high.tolist(), z2.tolist(), strict=True))
    bits += "0" * (-len(bits) % 8)
    return bytes(low.tolist()) + int(bits, 2).to_bytes(len(bits) // 8)


def decode(data):
    """(z1, z2), or None."""
    symbols, word = [], ""
    for bit in "".join(f"{byte:08b}" for byte in data[N:]):
        word += bit
        if word in SYMBOLS and len(symbols) < N:
            symbols.append(SYMBOLS[word])
            word = ""
    if len(symbols) < N or len(word) > 7 or "1" in word:
        return None
    high, z2 = np.array(symbols).T
    return 256 * high + np.frombuffer(data[:N], np.uint8) - 128, z2


@dataclass(frozen=True)
class Signed:
    signature: bytes
    attempts: int
    z: np.ndarray  # z1 and z2, before bits are dropped
    v: np.ndarray  # S c


def sign(secret_key, public_key, message, seed):
    secret, a1 = secret_of(secret_key), 2 * unpack(public_key, 14)
    bulk, spare = Stream(seed, 1), Stream(seed, 2)
    for attempts in itertools.count(1):
        y1, y2 = gaussian(bulk, spare), gaussian(bulk, spare)
        u = (ZETA * times(a1, y1) + y2) % (2 * Q)
        digest = digest_of(rounded(u) % P, message)
        c = challenge(digest)
        v = np.concatenate([times(s, c) for s in secret])
        z = np.concatenate([y1, y2]) + (-1) ** spare.integer() * v
        if bernoulli_exp(K - int(v @ v), spare) and bernoulli_cosh(int(z @ v), spare):
            z1, z2 = z[:N], (rounded(u) - rounded(u - z[N:]) + 12) % P - 12
            if is_short(z1, z2) and len(signature := digest + encode(z1, z2)) <= LONGEST:
                return Signed(signature, attempts, z, v)
    raise AssertionError("the attempts never end")


def verify(public_key, signature, message):
    digest, z = signature[:20], decode(signature[20:])
    if len(signature) > LONGEST or z is None or not is_short(*z):
        return False
    u = ZETA * times(2 * unpack(public_key, 14), z[0]) + ZETA * Q * challenge(digest)
    return digest_of((rounded(u) + z[1]) % P, message) == digest
