"""SPHINCS-256 against its vector and its model. A whole AVR signature is too slow for this suite:
the chip's code runs here on the host, and its parts run on the chip in test_sphincs_hashes.py."""

import functools
import random

import pytest

from tests.models import sphincs256 as model
from tests.schemes.checks import assert_forgeries_rejected
from tests.support.plugins import CATALOG, open_plugin
from tests.support.vectors import load

SECRET_KEY = random.Random(1).randbytes(1088)
MESSAGE = random.Random(2).randbytes(79)
BUILDS = [("wide", "host"), ("wide", "sanitized"), ("narrow", "portable"), ("narrow", "sanitized")]
HORST, LAYERS = 40, 40 + 13_312


@functools.cache
def expected():
    key = model.Key(SECRET_KEY)
    return key.public_key(), key.sign(MESSAGE)


@pytest.fixture(scope="module")
def verifier():
    with open_plugin("sphincs-256", "sanitized") as plugin:
        plugin.keygen(tape=SECRET_KEY)
        yield plugin


@pytest.mark.parametrize("implementation", ["wide", "narrow"])
def test_the_vector(implementation):
    (case,) = load("sphincs256")
    secret, public, message, signature = (
        bytes.fromhex(case[name]) for name in ("sk", "pk", "msg", "sig")
    )
    with open_plugin(f"sphincs-256@{implementation}") as plugin:
        keys = plugin.keygen(tape=secret)
        assert (keys.secret_key, keys.public_key) == (secret, public)
        assert plugin.sign(message) == signature
        assert plugin.verify(signature, message)


@pytest.mark.parametrize(("implementation", "flavour"), BUILDS)
def test_keys_and_signatures_equal_the_model(implementation, flavour):
    with open_plugin(f"sphincs-256@{implementation}", flavour) as plugin:
        keys = plugin.keygen(tape=SECRET_KEY)
        assert (keys.public_key, plugin.sign(MESSAGE)) == expected()
        assert plugin.verify(expected()[1], MESSAGE)


def test_the_two_implementations_agree():
    with open_plugin("sphincs-256@wide") as wide, open_plugin("sphincs-256@narrow") as narrow:
        narrow.use(wide.keygen())
        for length in (0, 1, 32, 500):
            signature = narrow.sign(bytes(length))
            assert signature == wide.sign(bytes(length))
            assert wide.verify(signature, bytes(length))


def test_a_change_to_any_part_is_rejected(verifier):
    signature = expected()[1]
    ends_of_layers = range(LAYERS + 2303, len(signature), 2304)
    positions = (0, *range(31, HORST), *range(HORST, len(signature), 331), *ends_of_layers)
    assert_forgeries_rejected(verifier, signature, MESSAGE, positions)


def test_the_chip_loads_a_key():
    assert CATALOG.resolve("sphincs-256", "avr").spec.endswith("@narrow")
    with open_plugin("sphincs-256", "avr") as avr:
        avr.keygen()
        assert 32 * 6_000_000 < avr.load_cycles <= 200_000_000
