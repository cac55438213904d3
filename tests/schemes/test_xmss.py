"""Our XMSS against its model, the vectors and liboqs."""

import functools
import random
from dataclasses import replace

import pytest

from tests.models import xmss
from tests.schemes.checks import assert_exhausted, assert_forgeries_rejected
from tests.support.plugins import CATALOG, Keys, open_plugin
from tests.support.vectors import load

SEEDS = random.Random(1).randbytes(96)
MESSAGE = random.Random(2).randbytes(40)
PAPER = "xmss:K=2^17,blake2s"


@functools.cache
def model(height, hash_name):
    return xmss.Key(SEEDS, height, hash_name)


def test_sizes():
    once, longest = (CATALOG.resolve(spec).sizes for spec in ("xmss:K=1,blake2s", PAPER))
    assert (once.signature, once.secret_table, once.state) == (2180, 0, 4)
    assert (longest.signature, longest.secret_table, longest.state) == (2724, 1984, 3652)


@pytest.mark.parametrize(
    ("height", "hash_name", "flavour"),
    [
        (0, "blake2s", "sanitized"),
        (0, "blake2s", "avr"),
        (1, "sha256", "portable"),
        (1, "sha256", "avr"),
        (7, "blake2s", "portable"),
        (7, "blake2s", "host"),
        (7, "sha256", "sanitized"),
    ],
)
def test_a_whole_key_equals_the_model(height, hash_name, flavour):
    key = model(height, hash_name)
    with open_plugin(f"xmss:K=2^{height},{hash_name}", flavour) as plugin:
        assert plugin.keygen(tape=SEEDS).public_key == key.public_key
        for index in range(2**height):
            message = MESSAGE[: index % 41]
            signature = plugin.sign(message)
            assert signature == key.sign(index, message)
            assert plugin.verify(signature, message)
        assert_exhausted(plugin)


def test_vectors():
    with open_plugin("xmss@own") as plugin:
        for case in load("xmss_sha2_10_256"):
            public, message, signature = (bytes.fromhex(case[key]) for key in ("pk", "msg", "sig"))
            plugin.use(Keys(public_key=public))
            assert plugin.verify(signature, message) == case["valid"]
            if "sk_seed" in case:
                seeds = bytes.fromhex(case["sk_seed"] + case["sk_prf"]) + public[36:]
                assert plugin.keygen(seeds).public_key == public
                assert plugin.sign(message) == signature


def test_liboqs_makes_the_same_bytes():
    with open_plugin("xmss@own") as own, open_plugin("xmss@liboqs") as library:
        assert own.keygen(SEEDS).public_key == library.keygen(SEEDS).public_key
        for _ in range(70):
            assert own.sign(MESSAGE) == library.sign(MESSAGE)


def test_seeking_gives_the_state_that_signing_does():
    """With two layers of subtrees, over a whole life."""
    spec = "xmss:K=2^11,blake2s"
    with open_plugin(spec) as signer, open_plugin(spec) as seeker:
        seeker.use(signer.keygen())
        for index in range(1, 2**11):
            assert signer.verify(signer.sign(MESSAGE), MESSAGE)
            seeker.seek(index)
            assert seeker.state == signer.state
        assert signer.verify(signer.sign(MESSAGE), MESSAGE)
        assert_exhausted(signer)


def test_seeking_after_a_change_of_key():
    with open_plugin("xmss:K=2^7,sha256", "sanitized") as plugin:
        for keys in [plugin.keygen(seed=seed) for seed in (b"one", b"two")]:
            plugin.use(keys)
            plugin.seek(77)
            assert plugin.verify(plugin.sign(MESSAGE), MESSAGE)


def test_three_layers_on_the_host_and_on_the_chip():
    spec = "xmss:K=2^15,blake2s"
    with open_plugin(spec) as host, open_plugin(spec, "avr") as avr:
        keys = host.keygen()
        for index in (4095, 10_239, 2**15 - 4097, 2**15 - 2):
            host.seek(index + 1)
            after = host.state
            host.use(keys)
            host.seek(index)
            assert host.verify(host.sign(MESSAGE), MESSAGE)
            assert host.state == after
        host.use(keys)
        host.seek(4095)
        avr.use(replace(keys, state=host.state))
        assert avr.sign(MESSAGE) == host.sign(MESSAGE)
        assert avr.state == host.state


@pytest.mark.parametrize("spec", [PAPER, "xmss:K=2^20,sha256"])
def test_the_tallest_trees_fit_the_chip(spec):
    """Any state takes the same path through the code, so no key is needed."""
    sizes = CATALOG.resolve(spec).sizes
    state = (4095).to_bytes(4, "little").ljust(sizes.state, b"\0")
    keys = Keys(secret_key=bytes(128), secret_table=bytes(sizes.secret_table), state=state)
    with open_plugin(spec, "avr") as avr:
        avr.use(keys)
        assert len(avr.sign(MESSAGE)) == sizes.signature


def test_bad_signatures_and_keys_are_rejected():
    key = model(7, "sha256")
    signature = key.sign(5, MESSAGE)
    with open_plugin("xmss:K=2^7,sha256", "sanitized") as plugin:
        plugin.use(Keys(public_key=key.public_key))
        positions = (*range(4), *range(4, len(signature), 31))
        assert_forgeries_rejected(plugin, signature, MESSAGE, positions)
        assert not plugin.verify(xmss.be(133) + signature[4:], MESSAGE)
        plugin.use(Keys(public_key=xmss.be(1) + key.public_key[4:]))
        assert not plugin.verify(signature, MESSAGE)
