"""INF-HORS's signer as docs/schemes/inf-hors.md defines it."""

import hashlib

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def le32(number):
    return number.to_bytes(4, "little")


def prf(key, number, first=0):
    block = bytes([first]) + bytes(11) + le32(number)
    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(block)


def secret_key(master, signer):
    return prf(master, signer) + le32(signer)


def indices(hashed, k):
    digest = int.from_bytes(hashlib.sha256(hashed).digest(), "little")
    return [digest // 1024**place % 1024 for place in range(k)]


def sign(master, signer, j, message, k=16, randomised=False):
    seed = prf(master, signer)
    origin = le32(signer) + le32(j) + (prf(seed, j, first=1) if randomised else b"")
    chosen = indices(origin + message if randomised else message, k)
    return b"".join(prf(prf(seed, j), i) for i in chosen) + origin
