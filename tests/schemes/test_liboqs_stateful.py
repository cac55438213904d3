from dataclasses import replace

import pytest

from sigbench.errors import InputError
from tests.schemes.checks import assert_bad_key, assert_exhausted
from tests.support.plugins import CATALOG, Keys, open_plugin
from tests.support.vectors import load

OID = slice(8, 12)


def assert_at_the_end(plugin):
    assert plugin.worker.index() == plugin.variant.capacity
    assert_exhausted(plugin)


@pytest.mark.parametrize(
    ("spec", "name"),
    [("xmss@liboqs", "xmss_sha2_10_256"), ("xmss-mt@liboqs", "xmssmt_sha2_20_2_256")],
)
def test_vectors(spec, name):
    with open_plugin(spec) as plugin:
        for case in load(name):
            public, message, signature = (bytes.fromhex(case[key]) for key in ("pk", "msg", "sig"))
            plugin.use(Keys(public_key=public))
            assert plugin.verify(signature, message) == case["valid"]
            if "sk_seed" in case:
                seed = bytes.fromhex(case["sk_seed"] + case["sk_prf"]) + public[36:]
                assert plugin.keygen(seed).public_key == public
                assert plugin.sign(message) == signature


def test_every_index_of_a_key_signs_and_then_none():
    with open_plugin("xmss@liboqs") as plugin:
        plugin.keygen()
        for index in range(1024):
            signature = plugin.sign(b"m")
            assert int.from_bytes(signature[:4]) == index
            assert plugin.verify(signature, b"m")
        assert_at_the_end(plugin)


def test_a_stored_state_carries_on_across_subtrees():
    with open_plugin("xmss-mt:sha2-20-4@liboqs", "sanitized") as plugin:
        keys = plugin.keygen()
        for index in range(70):
            plugin.use(replace(keys, state=plugin.state))
            signature = plugin.sign(b"m")
            assert int.from_bytes(signature[:3]) == index
            assert plugin.verify(signature, b"m")


def test_a_key_stays_exhausted_when_the_index_of_the_library_wraps():
    last = 2**40 - 1
    with open_plugin("xmss-mt:sha2-40-8@liboqs") as plugin:
        keys = plugin.keygen()
        seeds = keys.state[17:145]
        state = last.to_bytes(8, "little") + keys.state[OID] + last.to_bytes(5) + keys.state[17:]
        plugin.use(replace(keys, state=state))
        assert int.from_bytes(plugin.sign(b"m")[:5]) == last
        assert plugin.state[12:145] == bytes(5) + seeds
        assert_at_the_end(plugin)


def test_keys_with_the_oid_of_a_larger_set_are_refused():
    larger = (6).to_bytes(4)
    with open_plugin("xmss@liboqs", "sanitized") as plugin:
        keys = plugin.keygen()
        signature = plugin.sign(b"m")
        state = bytearray(keys.state)
        state[OID] = larger
        plugin.use(Keys(state=bytes(state), public_key=larger + keys.public_key[4:]))
        assert not plugin.verify(signature, b"m")
        assert_bad_key(plugin.sign, b"m")


@pytest.mark.parametrize(
    "spec",
    [
        "xmss:K=2^16",
        "xmss:K=2^20",
        *(f"xmss-mt:{name}" for name in CATALOG.scheme("xmss-mt").manifest.choices["set"]),
    ],
)
def test_the_library_agrees_with_the_sizes_of_every_set(spec):
    """A verifier whose manifest is wrong gives an error, not a verdict."""
    with open_plugin(f"{spec}@liboqs") as plugin:
        plugin.use(Keys(public_key=bytes(68)))
        assert not plugin.verify(bytes(plugin.variant.sizes.signature), b"m")


@pytest.mark.parametrize("capacity", [0, 1000])
def test_the_capacity_of_xmss_is_a_power_of_two(capacity):
    with pytest.raises(InputError, match="must satisfy"):
        CATALOG.resolve(f"xmss:K={capacity}")
