"""A forward-secure key leaves no earlier state behind."""

from pathlib import Path

import pytest

from sigbench.keys import secret
from tests.keys.support import keygen, names, sign, verify

TOY = "toy-evolving"
STATE_BYTES = 36


@pytest.fixture
def key():
    keygen(TOY).succeeded()
    return Path("key/secret.key")


def test_it_signs_to_its_end_and_erases_each_replaced_file(key):
    earlier = []
    for index in range(8):
        key.chmod(0o400)
        earlier.append(key.read_bytes()[-32:-16])
        with key.open("rb") as replaced:
            sign(TOY).succeeded()
            assert replaced.read().endswith(bytes(STATE_BYTES))
        assert Path("signature").read_bytes()[0] == index
        assert not any(one in key.read_bytes() for one in earlier)
        assert names("key") == ["public.key", "secret.key"]
    verify(TOY).succeeded()
    sign(TOY).refused("exhausted")


def test_a_signer_that_meets_an_erased_file_reads_the_new_one(key, monkeypatch):
    read = secret.read_secret_key

    def after_a_rival(*arguments):
        monkeypatch.setattr(secret, "read_secret_key", read)
        sign(TOY, out="rival").succeeded()
        return read(*arguments)

    monkeypatch.setattr(secret, "read_secret_key", after_a_rival)
    sign(TOY).succeeded()
    assert [Path(name).read_bytes()[0] for name in ("rival", "signature")] == [0, 1]


def test_a_failed_update_releases_nothing(key, monkeypatch):
    before = key.read_bytes()
    monkeypatch.setenv("PLANTED", "skips")
    sign(TOY).failed("did not advance")
    assert key.read_bytes() == before
    assert not Path("signature").exists()
