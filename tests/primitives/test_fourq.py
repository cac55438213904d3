"""The host's FourQ, on every path, against the affine model."""

import functools
import random

import pytest

from primitives.fourq import endomorphisms, generate_constants
from tests.models import fourq as model
from tests.models.fourq import IDENTITY, G, P, Q, encode, to_bytes
from tests.support.code_paths import MAIN_PATHS, open_path
from tests.support.vectors import load

BASE, BASE_BATCH, DECODE, NEGATE, ADD, MUL, MUL_DOUBLE, SMALL_ORDER, EQUAL, SUM_ENTRIES = range(10)

PATHS = [*MAIN_PATHS, "portable-sanitized", "avx2-only@host", "adx-only@host"]
EDGES = [0, 1, 2, Q - 1, Q, Q + 1, 2**64 - 1, 2**64, 2**255, 2**256 // 15 * 8, 2**256 - 1]

multiply = functools.cache(model.multiply)
decode = functools.cache(model.decode)


def random_scalars(seed, count):
    source = random.Random(seed)
    return [source.getrandbits(256) for _ in range(count)]


def mixed_points():
    """Points of the orders q, 2q, 4q, 7q, 8q, 14q, 28q and 56q."""
    by_order = {}
    for point in model.small_order_points():
        order = next(n for n in (1, 2, 4, 7, 8, 14, 28, 56) if multiply(n, point) == IDENTITY)
        by_order[order] = model.add(multiply(order + 2), point)
    return list(by_order.values())


@pytest.fixture(scope="module", params=PATHS)
def run(request):
    with open_path("probe-fourq", request.param) as plugin:
        plugin.keygen()
        yield lambda operation, *inputs: plugin.sign(bytes([operation]) + b"".join(inputs))


def test_model_matches_fourqlib():
    for case in load("fourq_mul"):
        scalar = model.to_integer(bytes.fromhex(case["scalar"]))
        assert encode(multiply(scalar)).hex() == case["point"]


def test_base_matches_fourqlib(run):
    for case in load("fourq_mul"):
        assert run(BASE, bytes.fromhex(case["scalar"])).hex() == case["point"]


def test_base(run):
    for scalar in EDGES + random_scalars(1, 20):
        assert run(BASE, to_bytes(scalar)) == encode(multiply(scalar))


@pytest.mark.parametrize("count", [0, 1, 11, 12, 13, 65, 256, 257, 541])
def test_batch_equals_single_calls(run, count):
    scalars = [to_bytes(scalar) for scalar in (EDGES + random_scalars(count, count))[:count]]
    assert run(BASE_BATCH, *scalars) == b"".join(run(BASE, scalar) for scalar in scalars)


def test_batch_on_digits_that_come_closest_to_an_exception(run):
    half = pow(2, -1, Q)
    offset = (2**246 - 1) * half
    extremes = [2**bits - step for bits in range(0, 246, 6) for step in (0, 1)]
    repeated = [sum(digit << bits for bits in range(0, 240, 6)) for digit in range(64)]
    values = [(digits - offset) % Q for digits in extremes + repeated]
    # If the lower windows add up to the top one, the last addition is a doubling.
    values += [digit * 2**240 % Q for digit in range(-63, 64, 2)]
    scalars = [to_bytes(value) for value in values]
    assert run(BASE_BATCH, *scalars) == b"".join(run(BASE, scalar) for scalar in scalars)


def test_affine_windows_stay_below_the_order():
    assert 2 ** (generate_constants.WINDOW_BITS * (generate_constants.WINDOWS - 1)) < Q


def test_decode_agrees_with_the_model(run):
    ys = [value & ~(1 << 127) for value in random_scalars(2, 60)]
    ys += [*range(8), *(im << 128 for im in range(8))]
    verdicts = set()
    for encoded in map(to_bytes, ys):
        verdicts.add(decode(encoded) is None)
        assert run(DECODE, encoded) == (encoded if decode(encoded) else b"")
    assert verdicts == {False, True}


@pytest.mark.parametrize(
    "value",
    [
        pytest.param(1 + 2**255, id="identity with a sign"),
        pytest.param(P - 1 + 2**255, id="order 2 with a sign"),
        pytest.param(P + 1, id="one as p + 1"),
        pytest.param(P, id="real zero as p"),
        pytest.param(1 + (P << 128), id="imaginary zero as p"),
        pytest.param(model.to_integer(encode(G)) + 2**127, id="spare bit"),
    ],
)
def test_decode_rejects_second_encodings(run, value):
    assert run(DECODE, to_bytes(value)) == b""


def test_group_law_has_no_exceptions(run):
    points = [
        IDENTITY,
        G,
        model.negate(G),
        *mixed_points()[1:4],
        *model.small_order_points()[1:57:7],
    ]
    for left in points:
        assert run(NEGATE, encode(left)) == encode(model.negate(left))
        for right in points:
            assert run(ADD, encode(left), encode(right)) == encode(model.add(left, right))
            assert run(EQUAL, encode(left), encode(right)) == bytes([left == right])


@pytest.mark.parametrize("count", [1, 64, 65, 200])
def test_table_entries(run, count):
    expected = multiply(count * (count + 1) // 2)
    assert run(SUM_ENTRIES, encode(G), bytes([count])) == encode(expected)


def test_multiplications_are_exact_outside_the_subgroup(run):
    for number, point in enumerate(mixed_points()):
        scalars = EDGES + random_scalars(number, 3)
        for base_scalar, scalar in zip(reversed(scalars), scalars, strict=True):
            product = multiply(scalar, point)
            total = model.add(multiply(base_scalar), product)
            assert run(SMALL_ORDER, encode(point)) == b"\0"
            assert run(MUL, encode(point), to_bytes(scalar)) == encode(product)
            inputs = encode(point), to_bytes(base_scalar), to_bytes(scalar)
            assert run(MUL_DOUBLE, *inputs) == encode(total)


def test_every_point_of_small_order(run):
    for point, scalar in zip(model.small_order_points(), random_scalars(3, 392), strict=True):
        expected = model.add(G, multiply(scalar % 56, point))
        assert run(SMALL_ORDER, encode(point)) == b"\1"
        assert run(DECODE, encode(point)) == encode(point)
        assert run(MUL_DOUBLE, encode(point), to_bytes(1), to_bytes(scalar)) == encode(expected)


def test_every_coset_of_the_subgroup(run):
    for small, scalar in zip(model.small_order_points(), random_scalars(4, 392), strict=True):
        point = encode(model.add(G, small))
        split = run(MUL_DOUBLE, point, to_bytes(0), to_bytes(scalar))
        assert len(split) == 32
        assert split == run(MUL, point, to_bytes(scalar))


def test_split_scalars_fit_one_limb():
    assert generate_constants.part_bits(endomorphisms.vanishing_lattice()) <= 64
