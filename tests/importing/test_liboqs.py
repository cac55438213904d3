"""The manifests of docs/how-to/import-a-scheme.md, for algorithms that no built-in scheme has."""

from dataclasses import replace

import pytest

from sigbench.build.plugin import plan_plugin
from sigbench.build.toolchain import find_toolchain
from sigbench.errors import InputError
from sigbench.link.protocol import Status
from sigbench.link.signer import PluginError
from sigbench.link.worker import Worker
from sigbench.plugins.catalog import Catalog
from sigbench.setup.install import ensure
from sigbench.targets import HOST
from tests.support.libraries import liboqs
from tests.support.pages import examples
from tests.support.plugins import HostPlugin

MAYO, LMS = (one.text for one in examples("how-to/import-a-scheme.md") if one.language == "toml")


def libraries(user, manifest):
    user.write("schemes/mine/scheme.toml", manifest)
    return Catalog(user.workspace).resolve("mine").implementation.libraries


def test_only_a_new_algorithm_asks_for_another_build(user):
    assert libraries(user, MAYO) == ("liboqs:MAYO-1",)
    assert libraries(user, MAYO.replace("MAYO-1", "ML-DSA-44")) == ("liboqs",)


def test_the_larger_lattice_sets_share_a_build_that_no_bare_name_waits_for(user):
    [larger] = libraries(user, MAYO.replace("MAYO-1", "Falcon-1024"))
    assert "ML-DSA-65" not in liboqs.algorithms("liboqs")
    for name in ("ml-dsa-65", "ml-dsa-87"):
        assert Catalog(user.workspace).resolve(f"{name}@liboqs").implementation.libraries == (
            larger,
        )


def test_a_misspelt_algorithm_is_refused_before_anything_is_compiled(user):
    with pytest.raises(InputError, match="liboqs has no 'mayo1'; did you mean 'MAYO-1'"):
        ensure(libraries(user, MAYO.replace("MAYO-1", "mayo1")))


def test_lms_signs_to_the_end_of_its_key(user, tmp_path):
    ensure(libraries(user, LMS))
    variant = Catalog(user.workspace).resolve("mine")
    with Worker(plan_plugin(variant, find_toolchain(HOST)).build(), variant) as worker:
        plugin = HostPlugin(worker, tmp_path)
        keys = plugin.keygen()
        for index in range(32):
            signature = plugin.sign(b"message")
            assert int.from_bytes(signature[4:8]) == index  # RFC 8554's q
            assert plugin.verify(signature, b"message")
        assert not plugin.verify(signature, b"massage")
        assert not plugin.verify(signature[:-1], b"message")
        with pytest.raises(PluginError) as raised:
            plugin.sign(b"message")
        assert raised.value.status == Status.EXHAUSTED

        # Other parameters would make the library write a longer signature.
        plugin.use(replace(keys, state=keys.state[:16] + b"\x51" + keys.state[17:]))
        with pytest.raises(PluginError) as raised:
            plugin.sign(b"message")
        assert raised.value.status == Status.KEY
