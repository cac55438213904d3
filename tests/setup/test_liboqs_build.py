import platform
from dataclasses import replace

import pytest

from sigbench.errors import InputError, Unavailable
from sigbench.setup.libraries import find_library
from sigbench.setup.library_build import built_folder, prepared_source
from sigbench.setup.recipe import recipe_of
from tests.support.libraries import liboqs

USUAL = recipe_of("liboqs")


@pytest.mark.skipif(platform.machine() != "x86_64", reason="AVX2 is an x86-64 extension")
def test_the_build_has_its_avx2_code_and_a_loss_is_noticed():
    text = (find_library("liboqs").include_folders[0] / "oqs" / "oqsconfig.h").read_text()
    assert liboqs.missing_avx2(text) == []
    for name in (
        "OQS_ENABLE_SIG_ml_dsa_44_avx2",
        "OQS_ENABLE_SIG_sphincs_sha2_256s_simple_avx2",
        "OQS_ENABLE_SHA3_xkcp_low_avx2",
        "OQS_DIST_X86_64_BUILD",
    ):
        lost = text.replace(f"#define {name} 1", f"/* #undef {name} */")
        assert liboqs.missing_avx2(lost) == [name]
    assert USUAL.flaw("x86_64-linux-gnu", lambda _: lost).endswith(f"it lacks {name}")
    assert not USUAL.flaw("aarch64-linux-gnu", lambda _: lost)


def test_a_new_algorithm_in_a_manifest_names_a_new_build(tmp_path, monkeypatch):
    before = built_folder(USUAL)
    manifest = tmp_path / "schemes" / "new" / "scheme.toml"
    manifest.parent.mkdir(parents=True)
    manifest.write_text('algorithm = "MAYO-1"\nlibraries = ["liboqs"]\n')
    monkeypatch.setattr(liboqs, "DATA", tmp_path)
    monkeypatch.setattr(liboqs, "algorithms", liboqs.algorithms.__wrapped__)
    assert liboqs.algorithms("liboqs") == ("MAYO-1",)
    assert built_folder(USUAL) != before


def test_a_changed_patch_names_a_new_build(monkeypatch):
    before = built_folder(USUAL)
    first, *others = liboqs.PATCHES
    monkeypatch.setattr(liboqs, "PATCHES", (replace(first, new=first.old), *others))
    assert built_folder(USUAL) != before


def test_a_source_that_a_patch_does_not_fit_is_refused(tmp_path):
    with pytest.raises(Unavailable, match="is not the source that sigbench knows"):
        liboqs.apply_patches(tmp_path)


def test_a_set_that_liboqs_only_names_is_refused_with_those_that_it_builds(tmp_path):
    with pytest.raises(InputError, match="cannot build 'LMS_SHA256_H20_W4', only ") as raised:
        prepared_source(recipe_of("liboqs:LMS_SHA256_H20_W4"), tmp_path, "x86_64")
    assert str(raised.value).partition(", only ")[2].count("LMS_") == 13
