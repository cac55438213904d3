"""SchnorrQ against FourQlib's vectors, the model and, where it is installed, FourQlib itself."""

import os
import random

import pytest

from tests.models import fourq as model
from tests.models.fourq import Q, to_bytes, to_integer
from tests.schemes.checks import assert_bad_key, assert_every_bit_matters
from tests.support.plugins import Keys, open_plugin
from tests.support.vectors import load

SEED = bytes(range(32))
MESSAGE = b"a reading from a sensor"

needs_fourqlib = pytest.mark.skipif(
    not os.environ.get("SIGBENCH_FOURQLIB"), reason="SIGBENCH_FOURQLIB names no build of FourQlib"
)

# A mask of 1 leaves AVX2, and 2 leaves MULX.
PATHS = [
    *(("own", "host", mask) for mask in (255, 0, 1, 2)),
    ("own", "sanitized", 255),
    ("portable", "host", 255),
    ("portable", "sanitized", 255),
    pytest.param(("fourqlib", "host", 255), marks=needs_fourqlib),
]


@pytest.fixture(scope="module", params=PATHS, ids=str)
def plugin(request):
    implementation, flavour, mask = request.param
    environment = {"SIGBENCH_CPU_MASK": str(mask)}
    with open_plugin(f"schnorrq@{implementation}", flavour, environment) as opened:
        yield opened


def vectors():
    names = ("secret", "public", "message", "signature")
    return [[bytes.fromhex(case[name]) for name in names] for case in load("schnorrq")]


def test_vectors(plugin):
    for secret, public, message, signature in vectors():
        keys = plugin.keygen(tape=secret)
        assert (keys.secret_key, keys.public_key) == (secret, public)
        assert plugin.sign(message) == signature
        assert plugin.verify(signature, message)


def test_model(plugin):
    assert plugin.keygen(tape=SEED).public_key == model.schnorrq_public_key(SEED)
    for length in (0, 1, 32, 47, 48, 79, 80, 1000):
        message = random.Random(length).randbytes(length)
        signature = plugin.sign(message)
        assert signature == model.schnorrq_sign(SEED, message)
        assert plugin.verify(signature, message)


def test_rejects_every_flipped_bit(plugin):
    plugin.keygen(tape=SEED)
    assert_every_bit_matters(plugin, MESSAGE)


def test_another_key_rejects(plugin):
    plugin.keygen(tape=SEED)
    signature = plugin.sign(MESSAGE)
    plugin.keygen(tape=SEED[::-1])
    assert not plugin.verify(signature, MESSAGE)


def test_rejects_s_plus_q_even_below_the_next_power_of_two(plugin):
    plugin.keygen(tape=SEED)
    signed = ((bytes([i]), plugin.sign(bytes([i]))) for i in range(64))
    message, signature = next(pair for pair in signed if to_integer(pair[1][32:]) + Q < 2**246)
    assert plugin.verify(signature, message)
    assert not plugin.verify(signature[:32] + to_bytes(to_integer(signature[32:]) + Q), message)


@pytest.mark.parametrize(("commitment", "valid"), [(1, True), (1 + 2**255, False), (2**127, False)])
def test_accepts_only_one_encoding_of_the_commitment(plugin, commitment, valid):
    """Each string stands for the identity, which is the commitment of the nonce 0."""
    public_key = plugin.keygen(tape=SEED).public_key
    h = model.hash_to_scalar(to_bytes(commitment) + public_key + MESSAGE)
    s = -h * model.hash_to_scalar(SEED) % Q
    assert plugin.verify(to_bytes(commitment) + to_bytes(s), MESSAGE) == valid


def test_refuses_malformed_public_keys(plugin):
    off_curve = next(y for y in map(to_bytes, range(2, 99)) if model.decode(y) is None)
    spare_bit = to_bytes(to_integer(model.encode(model.G)) + 2**127)
    small_order = map(model.encode, model.small_order_points()[::37])
    for public_key in (off_curve, spare_bit, b"\xff" * 32, *small_order):
        assert_bad_key(plugin.use, Keys(public_key=public_key))


@pytest.mark.parametrize("spec", ["schnorrq@own", "schnorrq@portable"])
def test_equation_is_exact_for_a_key_with_a_small_order_component(spec):
    small = next(
        p for p in model.small_order_points()[1:] if model.multiply(7, p) == model.IDENTITY
    )
    public_key = model.encode(model.add(model.multiply(model.hash_to_scalar(SEED)), small))
    verdicts = set()
    with open_plugin(spec) as plugin:
        plugin.use(Keys(public_key=public_key))
        for message in (bytes([i]) for i in range(24)):
            signature = model.schnorrq_sign(SEED, message, public_key)
            verdict = plugin.verify(signature, message)
            assert verdict == model.schnorrq_verify(public_key, signature, message)
            verdicts.add(verdict)
    assert verdicts == {False, True}


def test_avr_signs_like_the_model():
    with open_plugin("schnorrq", "avr") as plugin:
        plugin.use(Keys(secret_key=SEED))
        for message in (b"", bytes(32), bytes(range(200))):
            assert plugin.sign(message) == model.schnorrq_sign(SEED, message)


@needs_fourqlib
def test_interoperates_with_fourqlib():
    source = random.Random(1)
    with open_plugin("schnorrq@own") as own, open_plugin("schnorrq@fourqlib") as library:
        for _ in range(200):
            seed, message = source.randbytes(32), source.randbytes(source.randrange(300))
            assert own.keygen(tape=seed) == library.keygen(tape=seed)
            signature = own.sign(message)
            assert signature == library.sign(message)
            assert own.verify(signature, message)
            assert library.verify(signature, message)
