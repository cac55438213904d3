"""Finding HElib, in installations of stand-in files."""

import pytest

from sigbench.errors import Unavailable
from sigbench.setup.libraries import find_library

VERSION = "include/helib/version.h"
FILES = ("include/helib/helib.h", "lib/libhelib.a", "lib/libntl.so", "lib/libgmp.so")


def install(prefix):
    for name in FILES:
        (prefix / name).parent.mkdir(parents=True, exist_ok=True)
        (prefix / name).write_text("one")
    (prefix / VERSION).write_text('static constexpr auto asString = "2.3.0";')
    return prefix


@pytest.fixture
def prefix(machine, monkeypatch):
    folder = machine.folder / "my prefix"
    monkeypatch.setenv("SIGBENCH_HELIB", str(folder))
    return folder


@pytest.fixture
def system(machine):
    """The prefix whose headers the compiler finds by itself."""
    folder = machine.folder / "local"
    (folder / "include").mkdir(parents=True)
    report = f"#include <...> search starts here:\\n {folder}/include\\nEnd of search list."
    machine.pretend("cc", f"printf '{report}' >&2")
    return folder


@pytest.mark.parametrize("subfolder", [".", "helib_pack"])
def test_the_variable_names_a_prefix(prefix, subfolder):
    root = install(prefix / subfolder)
    library = find_library("helib")
    assert (library.version, library.include_folders) == ("2.3.0", (root / "include",))
    assert library.link_arguments[:3] == tuple(str(root / name) for name in FILES[1:])
    assert str(root / "lib") in library.link_arguments


@pytest.mark.parametrize("subfolder", [".", "helib_pack"])
def test_a_system_wide_installation_needs_no_variable(system, subfolder):
    root = install(system / subfolder)
    assert find_library("helib").link_arguments[0] == str(root / "lib/libhelib.a")


def test_without_helib_the_way_to_get_it_is_given(system):
    with pytest.raises(Unavailable, match=r"github\.com/homenc/HElib.*SIGBENCH_HELIB"):
        find_library("helib")


@pytest.mark.parametrize("name", FILES)
def test_identity_covers_headers_code_and_dependencies(prefix, name):
    install(prefix)
    before = find_library("helib").identity
    (prefix / name).write_text("two")
    find_library.cache_clear()
    assert find_library("helib").identity != before


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (FILES[0], "my prefix lacks include/helib/helib.h"),
        (FILES[1], "my prefix lacks lib/libhelib.a"),
        (FILES[2], "install libntl-dev"),
        (VERSION, "older than version 2"),
    ],
)
def test_what_an_installation_lacks_is_named(system, prefix, name, cause):
    (install(prefix) / name).unlink()
    with pytest.raises(Unavailable, match=cause):
        find_library("helib")
