import pytest
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA44PrivateKey

from tests.schemes.checks import assert_bad_key
from tests.support.plugins import CATALOG, Keys, open_plugin
from tests.support.vectors import load


def test_ml_dsa_key_generation_vectors():
    with open_plugin("ml-dsa-44@liboqs") as plugin:
        for case in load("mldsa44_keygen"):
            keys = plugin.keygen(bytes.fromhex(case["seed"]))
            assert (keys.public_key.hex(), keys.secret_key.hex()) == (case["pk"], case["sk"])


def test_ml_dsa_interoperates_with_cryptography():
    """NIST's signature vectors all have a context or use the internal interface."""
    with open_plugin("ml-dsa-44@liboqs") as plugin:
        for number in range(10):
            seed, message = bytes([number]) * 32, b"m" * 50 * number
            theirs = MLDSA44PrivateKey.from_seed_bytes(seed)
            assert plugin.keygen(seed).public_key == theirs.public_key().public_bytes_raw()
            theirs.public_key().verify(plugin.sign(message), message)
            assert plugin.verify(theirs.sign(message), message)
            assert not plugin.verify(theirs.sign(message, b"context"), message)


@pytest.mark.parametrize(
    ("spec", "drawn"),
    [("ml-dsa-44", 32), ("dilithium2", 64), ("falcon-512", 88), ("sphincs-plus:sha2-128f", 16)],
)
def test_signing_draws_what_its_page_says(spec, drawn):
    with open_plugin(f"{spec}@liboqs") as plugin:
        plugin.keygen()
        signature = plugin.sign(b"m", bytes(drawn), seed=b"one")
        assert plugin.sign(b"m", bytes(drawn), seed=b"another") == signature
        assert plugin.sign(b"m", bytes(drawn - 1) + b"\1", seed=b"one") != signature


def test_falcon_vectors():
    with open_plugin("falcon-512@liboqs") as plugin:
        for case in load("falcon512_verify"):
            message = bytes.fromhex(case["msg"])
            plugin.use(Keys(bytes.fromhex(case["sk"]), public_key=bytes.fromhex(case["pk"])))
            assert plugin.verify(bytes.fromhex(case["sig"]), message) == case["valid"]
            assert plugin.verify(plugin.sign(message), message)


def test_falcon_refuses_a_malformed_secret_key():
    with open_plugin("falcon-512@liboqs") as plugin:
        plugin.use(Keys(secret_key=bytes(1281)))
        assert_bad_key(plugin.sign, b"m")


def test_sphincs_keys_equal_slh_dsa_vectors():
    with open_plugin("sphincs-plus:sha2-128s@liboqs") as plugin:
        for case in load("slhdsa_sha2_128s_keygen"):
            keys = plugin.keygen(bytes.fromhex(case["seed"]))
            assert (keys.public_key.hex(), keys.secret_key.hex()) == (case["pub"], case["priv"])


def test_sphincs_randomiser_equals_slh_dsa_vectors_but_the_signature_does_not():
    case = load("slhdsa_sha2_128s_siggen")[0]
    expected = bytes.fromhex(case["sig"])
    with open_plugin("sphincs-plus:sha2-128s@liboqs") as plugin:
        plugin.use(Keys(bytes.fromhex(case["priv"])))
        signature = plugin.sign(bytes.fromhex(case["msg"]), bytes.fromhex(case["entropy"]))
    assert signature[:16] == expected[:16]
    assert signature != expected


@pytest.mark.parametrize("name", CATALOG.scheme("sphincs-plus").manifest.choices["set"])
def test_every_sphincs_set_signs(name):
    with open_plugin(f"sphincs-plus:{name}@liboqs") as plugin:
        plugin.keygen()
        assert plugin.verify(plugin.sign(b"m"), b"m")
