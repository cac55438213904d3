"""SHA-256 on many inputs, against hashlib."""

import hashlib
import random

import pytest

from tests.support.code_paths import MAIN_PATHS, open_path


@pytest.mark.parametrize("path", [*MAIN_PATHS, "avx2-only", "avx2-only@host", "avr"])
def test_every_shape(path):
    with open_path("probe-sha256-many", path) as probe:
        probe.keygen()
        for blocks in (1, 2, 3):
            length = 64 * blocks - 32
            padding = b"\x80" + (8 * length).to_bytes(31)
            inputs = [bytes(length), b"\xff" * length]
            inputs += [random.Random(seed).randbytes(length) for seed in range(15)]
            for count in (*range(6), 8, 9, 17):
                expected = b"".join(hashlib.sha256(data).digest() for data in inputs[:count])
                assert probe.sign(b"".join([bytes([blocks]), padding, *inputs[:count]])) == expected
