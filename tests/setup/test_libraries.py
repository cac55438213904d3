import os

import pytest

from sigbench.errors import Unavailable
from sigbench.setup.libraries import LIBRARIES, find_library


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_missing_library_comes_with_its_remedy(machine, name):
    with pytest.raises(Unavailable, match=r"doctor --install|SIGBENCH_FOURQLIB"):
        find_library(name)
    assert not (machine.folder / "cache").exists()


@pytest.mark.parametrize("name", ["aws-lc", "blst", "openssl", "libsodium", "liboqs"])
def test_an_installed_library_has_a_version(name):
    assert find_library(name).version.lstrip("v")[0].isdigit()


@pytest.fixture
def fourqlib(machine, monkeypatch):
    folder = machine.folder / "Four Q"
    folder.mkdir()
    for name in ("libFourQ.a", "FourQ_api.h"):
        (folder / name).write_text("one")
    monkeypatch.setenv("SIGBENCH_FOURQLIB", str(folder))
    return folder


@pytest.mark.parametrize("name", ["libFourQ.a", "FourQ_api.h"])
def test_identity_follows_content_under_an_old_timestamp(fourqlib, name):
    before = find_library("fourqlib")
    assert before.link_arguments == (str(fourqlib / "libFourQ.a"),)
    status = (fourqlib / name).stat()
    (fourqlib / name).write_text("two")
    os.utime(fourqlib / name, ns=(status.st_atime_ns, status.st_mtime_ns))
    find_library.cache_clear()
    assert find_library("fourqlib").identity != before.identity


def test_an_unbuilt_fourqlib_is_named(fourqlib):
    (fourqlib / "libFourQ.a").unlink()
    with pytest.raises(Unavailable, match="Four Q lacks"):
        find_library("fourqlib")
