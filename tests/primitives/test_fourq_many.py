"""The test of order and the multi-scalar multiplication against the model."""

import random

import pytest

from tests.models import fourq as model
from tests.models.fourq import Q, encode, to_bytes
from tests.support.plugins import open_plugin

LOGARITHMS = [1, Q - 1, *(random.Random(seed).randrange(Q) for seed in range(5))]
POINTS = [model.multiply(one) for one in LOGARITHMS]


# A mask of 0 takes the kernels' portable twins.
@pytest.fixture(scope="module", params=[255, 0])
def probe(request):
    environment = {"SIGBENCH_CPU_MASK": str(request.param)}
    with open_plugin("probe-fourq-many", "sanitized", environment) as plugin:
        yield plugin


def have_prime_order(probe, points):
    return probe.sign(b"\0" + b"".join(map(encode, points))) == b"\1"


def test_each_of_the_392_cosets_is_told_from_the_subgroup(probe):
    for number, small in enumerate(model.small_order_points()):
        assert have_prime_order(probe, [model.add(POINTS[number % 7], small)]) == (number == 0)
        assert not have_prime_order(probe, [POINTS[0], small])


@pytest.mark.parametrize("count", [3, 4, 64, 70])
def test_every_place_is_tested(probe, count):
    points = (POINTS * 10)[:count]
    assert have_prime_order(probe, points)
    for place in range(count):
        outside = model.add(points[place], model.small_order_points()[1 + 5 * place])
        assert not have_prime_order(probe, [*points[:place], outside, *points[place + 1 :]])


@pytest.mark.parametrize("bits", [128, 246])
@pytest.mark.parametrize("count", [0, 1, 4, 5, 40, 100, 300, 1000])
def test_sums_of_multiples(probe, bits, count):
    source = random.Random(count)
    for edges in ([], [0, 1, 2**bits - 1, 2 ** (bits - 1)]):
        scalars = [source.choice([*edges, source.getrandbits(bits)]) for _ in range(count)]
        base = source.choice([0, Q - 1]) if edges else source.randrange(Q)
        points = [encode(POINTS[i % 7]) for i in range(count)]
        found = probe.sign(
            b"".join([bytes([bits]), to_bytes(base), *points, *map(to_bytes, scalars)])
        )
        total = base + sum(scalar * LOGARITHMS[i % 7] for i, scalar in enumerate(scalars))
        assert found == encode(model.multiply(total % Q))
