"""BLS against py_ecc. tests/verifiers/ has the edges of single verification."""

import functools

import pytest

from sigbench.link.many import Member, aggregate
from sigbench.plugins.security import security_of
from tests.models import bls
from tests.schemes.checks import assert_bad_key
from tests.support.groups import accepts_aggregate, accepts_batch, hold
from tests.support.plugins import CATALOG, Keys, open_plugin

SETS = ["augmented", "augmented,public-key", "basic", "possession", "ethereum"]
SEED = bytes(range(32))


@pytest.fixture(scope="module", params=SETS)
def plugin(request):
    flavour = "sanitized" if request.param == "augmented" else "host"
    with open_plugin(f"bls12-381:{request.param}", flavour) as opened:
        opened.suite = bls.Suite(**opened.variant.parameters)
        yield opened


def signed(plugin, messages, keys):
    """The keys take turns, and the plugin then holds them."""
    members, public_keys = {}, []
    for key in range(keys):
        public_keys.append(plugin.keygen(tape=bytes([key]) * 32).public_key)
        for place in range(key, len(messages), keys):
            members[place] = Member(key, plugin.sign(messages[place]), messages[place])
    hold(plugin, public_keys)
    return [members[place] for place in sorted(members)]


def distinct(count):
    return [b"entry %d" % number for number in range(count)]


def test_keys_and_signatures(plugin):
    suite, theirs = plugin.suite, bls.SUITES[plugin.suite.variant][1]
    secret = theirs.KeyGen(SEED)
    keys = plugin.keygen(tape=SEED)
    assert keys.secret_key == secret.to_bytes(32, "big")
    assert keys.public_key == suite.public_key(secret)
    for message in (b"", bytes(200)):
        assert plugin.sign(message) == suite.sign(secret, message)
    if suite.minimal == "public-key":
        assert keys.public_key == theirs.SkToPk(secret)
        assert plugin.sign(b"entry") == theirs.Sign(secret, b"entry")


@pytest.mark.parametrize("secret", [0, bls.R])
def test_a_secret_out_of_range_is_refused(plugin, secret):
    assert_bad_key(plugin.use, Keys(secret_key=secret.to_bytes(32, "big")))


@pytest.mark.parametrize(("count", "keys"), [(1, 1), (3, 1), (3, 2), (16, 16), (35, 1), (35, 18)])
def test_aggregates_and_batches(plugin, count, keys):
    members = signed(plugin, distinct(count), keys)
    total = aggregate(plugin.worker, members)
    if count <= 3:
        assert total == functools.reduce(bls.added, [one.signature for one in members])
    assert accepts_batch(plugin, members)
    assert accepts_aggregate(plugin, members[::-1], total)
    assert not accepts_aggregate(plugin, [*members, members[0]], total)
    for place in {0, count - 1}:
        changed = [*members[:place], members[place]._replace(message=b""), *members[place + 1 :]]
        assert not accepts_batch(plugin, changed)
        assert not accepts_aggregate(plugin, changed, total)


@pytest.mark.parametrize("keys", [1, 3])
def test_only_the_basic_variant_refuses_repeated_messages(plugin, keys):
    members = signed(plugin, [b"a", b"b", b"a", b"a", b"c", b"", b""], keys)
    total = aggregate(plugin.worker, members)
    assert accepts_batch(plugin, members)
    assert accepts_aggregate(plugin, members, total) == (plugin.suite.variant != "basic")
    assert not accepts_aggregate(plugin, members[1:], total)


@pytest.mark.parametrize("keys", [1, 2])
def test_errors_that_cancel_in_a_sum_do_not_in_a_batch(plugin, keys):
    members = signed(plugin, distinct(2), keys)
    first, second = (one.signature for one in members)
    for error in (first, bls.outside(len(first))):
        changed = [
            members[0]._replace(signature=bls.added(first, error)),
            members[1]._replace(signature=bls.added(second, bls.negated(error))),
        ]
        assert aggregate(plugin.worker, changed) == bls.added(first, second)
        assert not accepts_batch(plugin, changed)
    assert not accepts_aggregate(plugin, members, bls.added(bls.added(first, second), error))


def test_a_rogue_key_forges_only_where_proofs_are_assumed(plugin):
    """Its maker knows the secret of its sum with the victim's key, and not its own."""
    suite, victim, known = plugin.suite, 11**70, 5**100
    rogue = bls.added(suite.point(known), bls.negated(suite.point(victim)))
    public_keys = [suite.public_key(victim), suite.public_key(known, rogue)]
    if suite.variant == "possession":
        assert_bad_key(hold, plugin, public_keys)
        return
    hold(plugin, public_keys)
    members = [Member(0, b"", b"forged"), Member(1, b"", b"forged")]
    forged = accepts_aggregate(plugin, members, suite.sign(known, b"forged"))
    assert forged == (suite.variant == "registered")


@pytest.mark.parametrize("name", SETS)
def test_only_ethereum_has_a_condition(name):
    security = security_of(CATALOG.resolve(f"bls12-381:{name}"))
    assert bool(security.security_assumes) == (name == "ethereum")


def test_keys_that_cancel_do_not_sign_for_free(plugin):
    suite = plugin.suite
    hold(plugin, [suite.public_key(secret) for secret in (5, bls.R - 5)])
    members = [Member(0, b"", b"signed"), Member(0, b"", b"free"), Member(1, b"", b"free")]
    assert not accepts_aggregate(plugin, members, suite.sign(5, b"signed"))
