"""qDSA against its model."""

import random

import pytest

from tests.models import kummer as model
from tests.schemes.checks import assert_bad_key, assert_every_bit_matters
from tests.support.plugins import HOST_FLAVOURS, Keys, open_plugin

SEED = bytes(range(32))
DATA = random.Random(1).randbytes(200)
BUILDS = [("kummer", flavour) for flavour in HOST_FLAVOURS] + [("kummer@ladder", "host")]


@pytest.fixture(params=BUILDS, ids="-".join)
def plugin(request):
    with open_plugin(*request.param) as opened:
        assert opened.keygen(tape=SEED).public_key == model.public_key(SEED)
        yield opened


@pytest.mark.parametrize("length", [0, 32, 48, 200])
def test_signatures_equal_the_model(plugin, length):
    message = DATA[:length]
    signature = plugin.sign(message)
    assert signature == model.sign(SEED, message)
    assert plugin.verify(signature, message)
    assert model.verify(model.public_key(SEED), signature, message)


def test_every_changed_bit_is_rejected(plugin):
    assert_every_bit_matters(plugin, b"a")


def test_malformed_signatures_are_rejected(plugin):
    signature = plugin.sign(b"a")
    unreduced = signature[:32] + model.to_bytes(model.to_integer(signature[32:]) + model.N)
    zero = signature[:32] + bytes(32)
    for changed in (unreduced, zero, bytes(64)):
        assert not plugin.verify(changed, b"a")


def test_the_negative_of_s_is_valid_too(plugin):
    signature = plugin.sign(b"a")
    negated = model.to_bytes(model.N - model.to_integer(signature[32:]))
    assert plugin.verify(signature[:32] + negated, b"a")


def bad_keys():
    strings = (model.encode(l1, 1, 1, 0) for l1 in range(100))
    yield next(string for string in strings if model.decompress(string) is None)
    yield b"\xff" * 32
    for shift in range(4):
        yield model.compress([model.IDENTITY[i ^ shift] for i in range(4)])


@pytest.mark.parametrize("public_key", list(bad_keys()), ids=bytes.hex)
def test_keys_off_the_surface_or_of_small_order_are_refused(public_key):
    with open_plugin("kummer", "sanitized") as plugin:
        assert_bad_key(plugin.use, Keys(public_key=public_key))


@pytest.mark.parametrize(("spec", "limit"), [("kummer", 3_000_000), ("kummer@ladder", 10_000_000)])
def test_avr_signing_is_right_and_fast_and_takes_constant_time(spec, limit):
    with open_plugin("kummer") as host, open_plugin(spec, "avr") as avr:
        cycles = set()
        for seed in (b"one", b"two", b"three"):
            keys = host.keygen(seed=seed)
            avr.use(keys)
            message = random.Random(seed).randbytes(32)
            signature = avr.sign(message)
            assert signature == model.sign(keys.secret_key, message)
            assert host.verify(signature, message)
            cycles.add(avr.cycles)
        assert len(cycles) == 1
        assert cycles.pop() <= limit
