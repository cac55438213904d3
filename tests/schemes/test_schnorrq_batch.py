"""A batch has the verdict of its members, also where a signer leaves the subgroup of G."""

import functools
import itertools

import pytest

from sigbench.link.many import Member
from tests.models import fourq as model
from tests.models.fourq import IDENTITY, Q, to_bytes, to_integer
from tests.support.groups import accepts_batch, hold
from tests.support.plugins import open_plugin

SECRETS = [3**150 + number for number in range(9)]


@pytest.fixture(scope="module", params=["own", "portable"])
def plugin(request):
    with open_plugin(f"schnorrq@{request.param}", "sanitized") as opened:
        yield opened


@functools.cache
def point(scalar, small=IDENTITY):
    return model.encode(model.add(model.multiply(scalar), small))


def of_order(order):
    points = model.small_order_points()
    orders = (
        next(n for n in (1, 2, 4, 7, 8, 56) if model.multiply(n, p) == IDENTITY) for p in points
    )
    return next(p for p, found in zip(points, orders, strict=True) if found == order)


def signed(key, nonce, commitment=None, public_key=None, message=b"reading"):
    """The equation holds up to a point of small order."""
    commitment = commitment or point(nonce)
    h = model.hash_to_scalar(commitment + (public_key or point(SECRETS[key])) + message)
    return Member(key, commitment + to_bytes((nonce - h * SECRETS[key]) % Q), message)


def honest(count, keys):
    return [signed(number % keys, 1 + number) for number in range(count)]


def with_s(member, change):
    s = to_integer(member.signature[32:])
    return member._replace(signature=member.signature[:32] + to_bytes(change(s)))


@pytest.mark.parametrize(("count", "keys"), [(1, 1), (3, 1), (6, 4), (9, 9), (150, 1), (150, 9)])
def test_one_bad_member_or_two_that_cancel(plugin, count, keys):
    hold(plugin, list(map(point, SECRETS)))
    members = honest(count, keys)
    assert accepts_batch(plugin, members)
    assert accepts_batch(plugin, members * 2)
    for place in (0, count // 2, count - 1):
        one = members[place]
        for bad in (one._replace(message=b""), with_s(one, Q.__add__), one._replace(signature=b"")):
            assert not accepts_batch(plugin, [*members[:place], bad, *members[place + 1 :]])
    more, less = with_s(members[0], lambda s: s + 1), with_s(members[-1], lambda s: s - 1)
    assert not accepts_batch(plugin, [more, *members, less])


@pytest.mark.parametrize("order", [2, 4, 7, 8])
def test_a_small_component_in_the_commitment_is_never_cancelled(plugin, order):
    """Random weights alone would accept one such batch in `order`."""
    hold(plugin, [point(SECRETS[0])])
    members = [*honest(4, 1), signed(0, 5, point(5, of_order(order)))]
    assert not any(accepts_batch(plugin, members) for _ in range(8 * order))


@pytest.mark.parametrize("order", [2, 7])
def test_a_key_with_a_small_component_keeps_its_verdicts(plugin, order):
    small = of_order(order)
    key = point(SECRETS[1], small)
    hold(plugin, [point(SECRETS[0]), key])
    verdicts = set()
    for number, part in itertools.product(range(5 * order), (IDENTITY, small)):
        member = signed(1, 5, point(5, part), key, bytes([number]))
        verdicts.add((part, accepts_batch(plugin, [*honest(4, 1), member])))
    assert len(verdicts) == 4


@pytest.mark.parametrize(("commitment", "valid"), [(1, True), (1 + 2**255, False), (2**127, False)])
def test_only_one_encoding_of_the_identity(plugin, commitment, valid):
    hold(plugin, [point(SECRETS[0])])
    assert accepts_batch(plugin, [*honest(4, 1), signed(0, 0, to_bytes(commitment))]) == valid


def test_a_spare_bit_in_the_commitment_is_rejected(plugin):
    hold(plugin, [point(SECRETS[0])])
    member = signed(0, 5, to_bytes(to_integer(point(5)) + 2**127))
    assert not accepts_batch(plugin, [*honest(4, 1), member])
