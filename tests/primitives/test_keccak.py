"""SHAKE and SHA-3 against hashlib."""

import hashlib
import random

import pytest

from tests.support.code_paths import MAIN_PATHS, open_path

SHAKE128, SHAKE256, SHA3_256, SHA3_384, SHA3_512, PIECES, BLOCKS, PERMUTE, COPY_STATE = range(9)
FUNCTIONS = {
    SHAKE128: (168, lambda data: hashlib.shake_128(data).digest(200)),
    SHAKE256: (136, lambda data: hashlib.shake_256(data).digest(200)),
    SHA3_256: (136, lambda data: hashlib.sha3_256(data).digest()),
    SHA3_384: (104, lambda data: hashlib.sha3_384(data).digest()),
    SHA3_512: (72, lambda data: hashlib.sha3_512(data).digest()),
}


@pytest.fixture(scope="module", params=[*MAIN_PATHS, "avr"])
def probe(request):
    with open_path("probe-keccak", request.param) as plugin:
        plugin.keygen()
        yield plugin


@pytest.mark.parametrize("operation", FUNCTIONS)
def test_lengths_around_the_ends_of_blocks(probe, operation):
    rate, expected = FUNCTIONS[operation]
    for length in (0, 1, 7, 8, 9, rate - 2, rate - 1, rate, rate + 1, 2 * rate - 1, 2 * rate):
        data = random.Random(length).randbytes(length)
        assert probe.sign(bytes([operation]) + data) == expected(data)


@pytest.mark.parametrize("piece", [1, 13, 135, 136, 137, 255])
def test_input_and_output_in_pieces(probe, piece):
    data = random.Random(piece).randbytes(400)
    assert probe.sign(bytes([PIECES, piece]) + data) == hashlib.shake_256(data).digest(400)


def test_whole_blocks_without_a_copy(probe):
    assert probe.sign(bytes([BLOCKS]) + b"seed") == hashlib.shake_128(b"seed").digest(340)


def test_avr_permutation_is_fast_and_takes_constant_time():
    states = [bytes(200), b"\xff" * 200, random.Random(2).randbytes(200)]
    with open_path("probe-keccak", "avr") as avr, open_path("probe-keccak", "portable") as twin:
        avr.keygen()
        twin.keygen()
        cycles = set()
        for state in states:
            assert avr.sign(bytes([PERMUTE]) + state) == twin.sign(bytes([PERMUTE]) + state)
            cycles.add(avr.cycles)
        avr.sign(bytes([COPY_STATE]) + states[0])
        assert len(cycles) == 1
        assert cycles.pop() - avr.cycles <= 81_000
