"""SHA-512 on many inputs, against hashlib."""

import hashlib
import random

import pytest

from tests.support.code_paths import MAIN_PATHS, open_path


@pytest.mark.parametrize("path", [*MAIN_PATHS, "avr"])
def test_every_shape(path):
    with open_path("probe-sha512-many", path) as probe:
        probe.keygen()
        for blocks in (1, 3):
            length = 128 * blocks - 17
            padding = b"\x80" + (8 * length).to_bytes(16)
            inputs = [bytes(length), b"\xff" * length]
            inputs += [random.Random(seed).randbytes(length) for seed in range(7)]
            for count in (0, 1, 3, 4, 5, 9):
                padded = b"".join(data + padding for data in inputs[:count])
                expected = b"".join(hashlib.sha512(data).digest() for data in inputs[:count])
                assert probe.sign(bytes([blocks]) + padded) == expected
