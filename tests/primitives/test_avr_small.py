"""The kernels of the small builds, against Python integers and OpenSSL."""

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

from primitives.edwards25519 import curve as edwards25519
from primitives.fourq import curve as fourq
from primitives.kummer import curve as kummer
from primitives.p256 import curve as p256
from tests.support.operands import call, cases, check, random_values
from tests.support.plugins import open_plugin

ORDERS = [curve.ORDER for curve in (fourq, edwards25519, p256, kummer)]
REDUCE, REDUCE_WIDE, ADD, MUL, MUL_SUB, RESIDUE_FUNCTIONS = range(6)
F25519_MUL, F25519_SQUARE, F25519_INVERT, P256_MUL, FP2_MUL, CHACHA = range(20, 26)
ANY = 2**256


@pytest.fixture(scope="module")
def avr():
    with open_plugin("probe-avr-small", "avr") as probe:
        yield probe


@pytest.mark.parametrize("curve", range(len(ORDERS)))
@pytest.mark.parametrize(
    ("function", "operands", "model"),
    [
        (REDUCE, 1, lambda a: a),
        (ADD, 2, lambda a, b: a + b),
        (MUL, 2, lambda a, b: a * b),
        (MUL_SUB, 3, lambda r, a, b: r - a * b),
    ],
)
def test_residues(avr, curve, function, operands, model):
    order = ORDERS[curve]
    some = cases(order, ANY, operands, count=60)[:: 1 if operands == 1 else 7]
    some.append((ANY - 1,) * operands)
    function += curve * RESIDUE_FUNCTIONS
    check(avr, function, some, lambda out, *inputs: out == model(*inputs) % order)


@pytest.mark.parametrize("curve", range(len(ORDERS)))
def test_reduction_beside_a_multiple_where_the_estimate_is_short(avr, curve):
    order = ORDERS[curve]
    largest = ANY**2 // order
    quotients = [1, largest, *(largest - one for one in random_values(ANY, 30, 1))]
    near = [quotient * order + step for quotient in quotients for step in (-1, 0, 1)]
    halves = [(wide % ANY, wide // ANY) for wide in (0, ANY**2 - 1, *near)]
    function = REDUCE_WIDE + curve * RESIDUE_FUNCTIONS
    check(avr, function, halves, lambda out, low, high: out == (low + high * ANY) % order)


@pytest.mark.parametrize(
    ("function", "prime", "operands", "model"),
    [
        (F25519_MUL, edwards25519.P, 2, lambda a, b: a * b),
        (F25519_SQUARE, edwards25519.P, 1, lambda a: a * a),
        (F25519_INVERT, edwards25519.P, 1, lambda a: pow(a, edwards25519.P - 2, edwards25519.P)),
        (P256_MUL, p256.P, 2, lambda a, b: a * b * pow(ANY, -1, p256.P)),
    ],
)
def test_fields(avr, function, prime, operands, model):
    some = cases(prime, prime, operands, count=20)
    check(avr, function, some, lambda out, *inputs: out == model(*inputs) % prime)


def test_the_quadratic_field(avr):
    def element(packed):
        im, re = divmod(packed, 2**128)
        return fourq.Element(re % fourq.P, im % fourq.P)

    parts = [0, 1, fourq.P, *random_values(fourq.P, 2, 1)]
    packed = [re + (im << 128) for re in parts for im in parts]
    pairs = [(a, b) for a in packed for b in packed[::2]]
    check(avr, FP2_MUL, pairs, lambda out, a, b: element(out) == element(a) * element(b))


def test_chacha(avr):
    def is_right(out, key, position):
        cipher = algorithms.ChaCha20(key.to_bytes(32, "little"), position.to_bytes(16, "little"))
        return out.to_bytes(64, "little") == Cipher(cipher, None).encryptor().update(bytes(64))

    cycles = set()
    for key, position in zip(random_values(ANY, 20, 1), random_values(2**128, 20, 2), strict=True):
        assert is_right(call(avr, CHACHA, (key, position)), key, position)
        cycles.add(avr.cycles)
    assert len(cycles) == 1
