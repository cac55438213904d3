"""ETA against its model."""

import random
from dataclasses import replace

import pytest

from tests.models import eta, fourq
from tests.schemes.checks import (
    assert_bad_key,
    assert_every_bit_matters,
    assert_exhausted,
    constant_avr_cycles,
)
from tests.support.plugins import FLAVOURS, open_plugin

TAPE = bytes(range(192, 256))
DATA = random.Random(1).randbytes(200)
X = DATA[-16:]
MODEL = eta.Key(fourq.to_integer(TAPE[:32]) % fourq.Q, TAPE[32:])
SPEC = "eta:K=6"


@pytest.fixture
def plugin():
    with open_plugin(SPEC, "sanitized") as plugin:
        plugin.keygen(tape=TAPE)
        yield plugin


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_a_whole_life_equals_the_model(flavour):
    with open_plugin(SPEC, flavour) as plugin:
        keys = plugin.keygen(tape=TAPE)
        assert (keys.secret_key, keys.public_key) == (fourq.to_bytes(MODEL.y), MODEL.public_key(6))
        for j, length in enumerate((0, 1, 32, 44, 45, 200)):
            assert plugin.state == MODEL.state(j)
            signature = plugin.sign(DATA[:length], tape=X)
            assert signature == MODEL.sign(j, X, DATA[:length])
            assert plugin.verify(signature, DATA[:length])
        assert_exhausted(plugin)


@pytest.mark.parametrize(("capacity", "indices"), [(1, [0]), (2**17, [0, 255, 256, 2**17 - 1])])
def test_seeking_through_the_papers_keys(capacity, indices):
    with open_plugin(f"eta:K={capacity}") as plugin:
        public_key = plugin.keygen(tape=TAPE).public_key
        for j in indices:
            assert public_key[32 + 32 * j : 64 + 32 * j] == MODEL.token(j)
            plugin.seek(j)
            assert plugin.state == MODEL.state(j)
            assert plugin.verify(plugin.sign(DATA), DATA)
        assert_exhausted(plugin)


def test_every_changed_bit_is_rejected(plugin):
    assert_every_bit_matters(plugin, b"abc")


def test_malformed_signatures_are_rejected(plugin):
    signature = plugin.sign(DATA)
    above_q = fourq.to_bytes(fourq.to_integer(signature[:32]) + fourq.Q) + signature[32:]
    for changed in (above_q, MODEL.sign(6, X, DATA)):
        assert not plugin.verify(changed, DATA)


@pytest.mark.parametrize("point", [b"\xff" * 32, fourq.to_bytes(1)], ids=["malformed", "identity"])
def test_a_bad_public_point_is_refused(plugin, point):
    keys = plugin.keygen()
    damaged = replace(keys, public_key=point + keys.public_key[32:])
    assert_bad_key(plugin.use, damaged)


def test_avr_signing_is_fast_and_takes_constant_time():
    assert constant_avr_cycles(SPEC) <= 45_000
