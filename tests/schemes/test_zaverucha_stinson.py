"""Zaverucha-Stinson against its model."""

import random
from dataclasses import replace

import pytest

from tests.models import fourq
from tests.models import zaverucha_stinson as model
from tests.schemes.checks import assert_bad_key, assert_every_bit_matters, assert_exhausted
from tests.support.plugins import CATALOG, open_plugin

TAPE = bytes(range(100, 116))
DATA = random.Random(1).randbytes(200)
PAPER = "zaverucha-stinson:K=4"
MODELS = {PAPER: model.Key(TAPE), PAPER + ",short,affine": model.Key(TAPE, True, True)}
FLAVOURS = ["host", "portable", "sanitized"]


@pytest.fixture(scope="module", params=MODELS)
def spec(request):
    return request.param


def place_of(spec, j, i):
    size = 64 if MODELS[spec].affine else 32
    start = 12 + size * (261 * j + i)
    return slice(start, start + size)


def test_sizes(spec):
    variant = CATALOG.resolve(spec.replace("K=4", "K=2^17"))
    signature, point = (48, 32) if spec == PAPER else (35, 64)
    assert variant.sizes.signature - variant.sizes.index == signature
    assert variant.whole_public_key_bytes == 12 + 2**17 * 261 * point


def test_keys_equal_the_model(spec, keys):
    assert (keys.secret_key, keys.state) == (TAPE, bytes(4))
    assert keys.public_key[:12] == MODELS[spec].identity
    for j, i in [(0, 0), (0, 1), (0, 255), (0, 256), (0, 260), (1, 0), (1, 251), (3, 260)]:
        assert keys.public_key[place_of(spec, j, i)] == MODELS[spec].commitment(j, i)


@pytest.mark.parametrize("flavour", FLAVOURS[1:])
def test_every_build_makes_the_same_key(spec, keys, flavour):
    with open_plugin(spec, flavour) as plugin:
        assert plugin.keygen(tape=TAPE) == keys


@pytest.mark.parametrize("flavour", [*FLAVOURS, "avr"])
def test_signatures_equal_the_model_until_the_key_is_exhausted(spec, keys, plugin, flavour):
    with open_plugin(spec, flavour) as signer:
        signer.use(keys)
        verifier = plugin if flavour == "avr" else signer
        for j, length in enumerate((0, 32, 49, 200)):
            signature = signer.sign(DATA[:length])
            assert signature == MODELS[spec].sign(j, DATA[:length])
            assert verifier.verify(signature, DATA[:length])
        assert_exhausted(signer)


def test_seeking(spec, plugin):
    plugin.seek(3)
    assert plugin.sign(DATA) == MODELS[spec].sign(3, DATA)


def test_every_changed_bit_is_rejected(plugin):
    assert_every_bit_matters(plugin, b"abc")


def test_malformed_signatures_are_rejected(spec, plugin):
    signature = plugin.sign(b"a")
    unreduced = fourq.to_bytes(fourq.to_integer(signature[:32]) + fourq.Q) + signature[32:]
    past_the_key = [MODELS[spec].sign(j, b"a") for j in (4, 2**32 - 1)]
    for changed in (unreduced, *past_the_key):
        assert not plugin.verify(changed, b"a")


def test_rho_may_reach_its_limit_and_no_more(spec, keys, plugin):
    """The key is made to fit: one chosen commitment has the whole opening, and the rest none."""
    key = MODELS[spec]
    limit = 130 * (2 ** (10 if key.short else 120) - 1)
    for rho in (limit, limit + 1):
        public_key = bytearray(key.identity + key.encode(fourq.IDENTITY) * 261 * 4)
        public_key[place_of(spec, 0, key.select(0, b"a")[0])] = key.encode(model.commit(5, rho))
        plugin.use(replace(keys, public_key=bytes(public_key)))
        signature = fourq.to_bytes(5) + rho.to_bytes(3 if key.short else 16, "little") + bytes(4)
        assert plugin.verify(signature, b"a") == (rho == limit)


def test_a_commitment_that_is_no_point_is_a_bad_key(spec, keys, plugin):
    signature = plugin.sign(b"a")
    place = place_of(spec, 0, MODELS[spec].select(0, b"a")[-1])
    size = place.stop - place.start
    off_curve = next(s for y in range(99) if fourq.decode(s := fourq.to_bytes(y)) is None)
    for damage in (b"\xff" * size, off_curve * (size // 32)):
        public_key = bytearray(keys.public_key)
        public_key[place] = damage
        plugin.use(replace(keys, public_key=bytes(public_key)))
        assert_bad_key(plugin.verify, signature, b"a")


def test_avr_signing_is_fast(spec, keys):
    with open_plugin(spec, "avr") as avr:
        avr.use(keys)
        avr.sign(DATA[:32])
        assert avr.cycles <= (3_000_000 if spec == PAPER else 1_800_000)
