"""AES-128 against the cryptography package."""

import random
import struct

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.support.code_paths import PATHS, open_path

SCHEDULE, BLOCKS, BLOCKS_IN_PLACE, INDEXED, ONE_BLOCK = range(5)
COUNTS = (0, 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 24)


def encrypt(key, blocks):
    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks)


@pytest.fixture(scope="module", params=[*PATHS, "aes-ni-only@host"])
def probe(request):
    with open_path("probe-aes128", request.param) as plugin:
        plugin.keygen()
        yield plugin


def test_key_schedule_of_fips_197_appendix_a(probe):
    key = bytes.fromhex("2b7e151628aed2a6abf7158809cf4f3c")
    schedule = probe.sign(bytes([SCHEDULE]) + key)
    assert schedule[:16] == key
    assert schedule[160:].hex() == "d014f9a8c9ee2589e13f0cc8b6630ca6"


def test_every_s_box_entry(probe):
    blocks = bytes(range(256))
    assert probe.sign(bytes([BLOCKS]) + bytes(16) + blocks) == encrypt(bytes(16), blocks)


def test_one_block(probe):
    rng = random.Random(1)
    for data in (bytes(32), b"\xff" * 32, *(rng.randbytes(32) for _ in range(50))):
        assert probe.sign(bytes([ONE_BLOCK]) + data) == encrypt(data[:16], data[16:])


@pytest.mark.parametrize("operation", [BLOCKS, BLOCKS_IN_PLACE])
def test_many_blocks(probe, operation):
    rng = random.Random(2)
    for count in COUNTS:
        key, blocks = rng.randbytes(16), rng.randbytes(16 * count)
        assert probe.sign(bytes([operation]) + key + blocks) == encrypt(key, blocks)


def test_indexed_blocks(probe):
    rng = random.Random(3)
    for count in COUNTS:
        key, prefix = rng.randbytes(16), rng.randbytes(12)
        indices = [struct.pack("<I", rng.getrandbits(32)) for _ in range(count)]
        expected = encrypt(key, b"".join(prefix + index for index in indices))
        assert probe.sign(bytes([INDEXED]) + key + prefix + b"".join(indices)) == expected


def test_avr_block_is_fast_and_takes_constant_time():
    with open_path("probe-aes128", "avr") as avr:
        avr.keygen()
        cycles = set()
        for data in (bytes(32), b"\xff" * 32, random.Random(4).randbytes(32)):
            avr.sign(bytes([BLOCKS]) + data)
            cycles.add(avr.cycles)
        avr.sign(bytes([BLOCKS]) + bytes(16))
        assert len(cycles) == 1
        assert cycles.pop() - avr.cycles <= 2_200
