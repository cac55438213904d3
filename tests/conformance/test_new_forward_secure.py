"""The scheme of `sigbench new --forward-secure`."""

import hashlib

import pytest

from sigbench.link.many import Member, aggregate
from sigbench.plugins.catalog import Catalog
from sigbench.plugins.security import security_of
from tests.conformance.support import results_of
from tests.models import fourq
from tests.schemes.checks import assert_exhausted
from tests.support import plugins
from tests.support.groups import accepts_aggregate, hold

SPEC = "mine:K=4"
# Each of the other checks would need another build.
CHECKS = {
    "host": (
        "state",
        "changed-signature",
        "truncated",
        "key-update",
        "forward-security",
        "aggregates",
    ),
    "avr-sim": ("targets", "chip-keygen", "chip-verifier", "timing-leaks"),
}


@pytest.fixture
def catalog(user):
    user.run("new", "mine", "--forward-secure")
    return Catalog(user.workspace)


def digest(domain, data):
    return hashlib.blake2s(data, person=domain).digest()


@pytest.mark.parametrize("target", CHECKS)
def test_it_passes_the_checks_without_a_warning(user, catalog, capfd, target):
    assert security_of(catalog.resolve(SPEC)).forward_secure
    results = results_of(user, *CHECKS[target], spec=SPEC, target=target)
    assert {one.status for one in results.values()} == {"passed"}, results
    assert "warning" not in capfd.readouterr().err


def test_its_state_is_one_link_of_a_hash_chain_and_only_runs_aggregate(catalog, monkeypatch):
    monkeypatch.setattr(plugins, "CATALOG", catalog)
    seed, members = bytes(range(32)), []
    with plugins.open_plugin(SPEC) as plugin:
        keys = plugin.keygen(tape=seed)
        assert keys.secret_key == keys.secret_table == b""
        for number in range(4):
            index, message = number.to_bytes(4, "little"), b"entry %d" % number
            assert plugin.state == index + seed
            y, r = (fourq.to_integer(digest(domain, seed)) for domain in (b"key", b"nonce"))
            e = fourq.to_integer(digest(b"entry", index + message))
            members.append(Member(0, plugin.sign(message), message))
            assert members[-1].signature == index + fourq.to_bytes((r - e * y) % fourq.Q)
            seed = digest(b"next", seed)
        assert_exhausted(plugin)

        hold(plugin, [keys.public_key])
        total = aggregate(plugin.worker, members[1:])
        assert accepts_aggregate(plugin, members[1:], total)
        for other in (members[:3], members[1:3], members[:0:-1], [*members[1:], members[0]]):
            assert not accepts_aggregate(plugin, other, total)
        assert aggregate(plugin.worker, members[::2]) is None
