"""The random generator of NIST's known-answer files: SP 800-90A's CTR_DRBG with AES-256."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

SEED_BYTES = 48
BLOCK_BYTES = 16


class Drbg:
    """Without a derivation function, personalisation or reseeding."""

    def __init__(self, seed: bytes) -> None:
        self._key = bytes(32)
        self._counter = 0
        self._update(seed)

    def draw(self, count: int) -> bytes:
        """The state changes after each call, so two draws differ from one of their joint length."""
        drawn = self._blocks(count)
        self._update(bytes(SEED_BYTES))
        return drawn

    def _blocks(self, count: int) -> bytes:
        first = ((self._counter + 1) % 2**128).to_bytes(BLOCK_BYTES)
        self._counter += -(-count // BLOCK_BYTES)
        return Cipher(algorithms.AES(self._key), modes.CTR(first)).encryptor().update(bytes(count))

    def _update(self, provided: bytes) -> None:
        mixed = bytes(a ^ b for a, b in zip(self._blocks(SEED_BYTES), provided, strict=True))
        self._key, self._counter = mixed[:32], int.from_bytes(mixed[32:])
