"""SHA-256 and its HMAC against hashlib, in every flavour."""

import hashlib
import hmac
import random

import pytest

from tests.support.code_paths import MAIN_PATHS, open_path

HASH, SPLIT, HMAC = range(3)


@pytest.fixture(scope="module", params=[*MAIN_PATHS, "avr"])
def probe(request):
    with open_path("probe-sha256", request.param) as plugin:
        plugin.keygen()
        yield plugin


def test_every_length_around_the_padding(probe):
    source = random.Random(1)
    messages = [source.randbytes(length) for length in (*range(131), 600)]
    for message in (*messages, bytes(64), b"\xff" * 64):
        assert probe.sign(bytes([HASH]) + message) == hashlib.sha256(message).digest()


@pytest.mark.parametrize("split", [0, 1, 63, 64, 65, 128, 200])
def test_updates_may_split_anywhere(probe, split):
    message = random.Random(2).randbytes(200)
    assert probe.sign(bytes([SPLIT, split]) + message) == hashlib.sha256(message).digest()


@pytest.mark.parametrize("key_bytes", [0, 32, 64, 65, 131])
def test_hmac(probe, key_bytes):
    source = random.Random(3)
    key = source.randbytes(key_bytes)
    for message in map(source.randbytes, (0, 32, 56, 97)):
        tag = probe.sign(bytes([HMAC, key_bytes]) + key + message)
        assert tag == hmac.digest(key, message, "sha256")


def test_avr_cycles_depend_on_the_length_alone():
    with open_path("probe-sha256", "avr") as probe:
        cycles = set()
        for message in (bytes(32), b"\xff" * 32, random.Random(4).randbytes(32)):
            probe.sign(bytes([HASH]) + message)
            cycles.add(probe.cycles)
    assert len(cycles) == 1
    assert cycles.pop() <= 22_754
