"""A library is a folder: the core names none, and builds any from its crate."""

import hashlib
import platform
import re
import shutil
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import ValidationError

from sigbench.errors import Unavailable
from sigbench.paths import DATA, PACKAGE
from sigbench.setup import library_description, recipe
from sigbench.setup.crates import unpack
from sigbench.setup.install import ensure
from sigbench.setup.libraries import find_library
from sigbench.setup.library_build import build_library, built_folder
from sigbench.setup.library_description import BuiltInLibrary, Crate, built_in_libraries
from sigbench.setup.recipe import recipe_of
from tests.support.pages import examples

# These speak of OpenSSL's formats of keys, and of its calling convention. They link nothing.
FORMATS = ("keys/", "cli/sign.py", "importing/")
SCRIPT = 'echo "$1" >>"$CALLS"; mkdir -p built/include built/lib; cp source built/lib/libdemo.a\n'
RECIPE = """from sigbench.setup.recipe import Recipe
class LibraryRecipe(Recipe):
    def flaw(self, machine, read):
        return f"{read('lib/libdemo.a')} is slow on {machine}"
"""


def test_the_core_names_no_library():
    words = {*built_in_libraries(), "aws.?lc", "oqs", "sodium"} - {"openssl"}
    core = [*PACKAGE.rglob("*.py"), *DATA.glob("workflow/**/*.*"), DATA / "Snakefile"]
    named = {}
    for path in (one for one in core if one.suffix != ".pyc"):
        is_format = any(path.as_posix().startswith(f"{PACKAGE}/{one}") for one in FORMATS)
        pattern = "|".join(words if is_format else {*words, "openssl"})
        if found := re.search(pattern, path.read_text(), re.IGNORECASE):
            named[path] = found[0]
    assert {"aws-lc", "blst", "liboqs"} <= words
    assert named == {}


@pytest.fixture
def crate(machine):
    """A crate that the stand-in cargo downloads, and then fails as the real one does."""
    archive, source = machine.folder / "demo-1.0.0+x.crate", machine.folder / "source"
    source.write_text("code")
    with tarfile.open(archive, "w:gz") as file:
        file.add(source, "demo-1.0.0+x/source")
    cache = '"$CARGO_HOME/registry/cache/mirror"'
    machine.pretend("cargo", f'mkdir -p {cache}; cp "{archive}" {cache}; exit 101')
    sha256 = hashlib.sha256(archive.read_bytes()).hexdigest()
    return Crate(name="demo", version="1.0.0+x", sha256=sha256)


def test_a_crate_is_downloaded_once(machine, crate):
    for _ in range(2):
        assert (unpack(crate, machine.folder) / "source").is_file()
    assert len(machine.calls()) == 1


def test_a_crate_with_another_checksum_is_not_unpacked(machine, crate):
    with pytest.raises(Unavailable, match="does not have the SHA-256"):
        unpack(crate.model_copy(update={"sha256": "0" * 64}), machine.folder)
    assert not (machine.folder / crate.stem).exists()


def test_a_failed_download_shows_what_cargo_said(machine, crate):
    machine.pretend("cargo", "echo no network >&2; exit 101")
    with pytest.raises(Unavailable, match="no network"):
        unpack(crate, machine.folder)


def forget_descriptions():
    library_description.built_in_libraries.cache_clear()
    library_description.build_names.cache_clear()
    library_description.built_library.cache_clear()
    recipe_of.cache_clear()


@pytest.fixture
def demo(machine, crate, monkeypatch):
    """The folder of the only library that there is."""
    folder = machine.folder / "libraries" / "demo"
    folder.mkdir(parents=True)
    keys = "".join(f'crate.{key} = "{value}"\n' for key, value in crate)
    description = f'version = "1.0"\nlink = ["demo"]\n[build]\nlink_flags = ["-lm"]\n{keys}'
    (folder / "library.toml").write_text(description)
    (folder / "build.sh").write_text(SCRIPT)
    (machine.programs / "sh").symlink_to(shutil.which("sh", path="/bin"))
    machine.pretend("cc", "echo z80-linux")
    monkeypatch.setenv("CALLS", str(machine.folder / "builds"))
    for module in (library_description, recipe):
        monkeypatch.setattr(module, "LIBRARY_FOLDERS", folder.parent)
    forget_descriptions()
    yield folder
    forget_descriptions()


def test_a_description_and_a_script_are_enough(demo):
    with pytest.raises(Unavailable, match="run `sigbench doctor --install demo`"):
        find_library("demo")
    ensure(["demo"])
    home, library = built_folder(recipe_of("demo")), find_library("demo")
    assert (library.version, library.include_folders) == ("1.0", (home / "include",))
    assert library.link_arguments == (str(home / "lib" / "libdemo.a"), "-lm")


def test_another_script_or_compiler_names_another_build(demo):
    first, cross = (built_folder(recipe_of("demo"), one) for one in ((), ("cc", "-m32")))
    (demo / "build.sh").write_text(SCRIPT + "true\n")
    assert len({first, cross, built_folder(recipe_of("demo"))}) == 3


def test_concurrent_callers_build_once_and_clear_a_killed_attempt(machine, demo):
    leftover = built_folder(recipe_of("demo")).parent / "demo-scratch" / "killed"
    leftover.mkdir(parents=True)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(build_library, [recipe_of("demo")] * 4))
    assert len((machine.folder / "builds").read_text().splitlines()) == 1
    assert not leftover.exists()


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("build.sh", SCRIPT + "echo no room; exit 1", "demo did not build:\nno room"),
        ("build.sh", "mkdir built", "demo did not build: build.sh made no built/lib/libdemo.a"),
        ("recipe.py", RECIPE, "code is slow on z80-linux"),
    ],
)
def test_a_failed_build_leaves_no_library(demo, file, text, cause):
    (demo / file).write_text(text)
    with pytest.raises(Unavailable, match=cause):
        build_library(recipe_of("demo"))
    assert not built_folder(recipe_of("demo")).exists()


def test_a_build_needs_a_version(crate):
    with pytest.raises(ValidationError, match="needs version"):
        BuiltInLibrary(link=["demo"], build={"crate": crate})


def test_the_manual_shows_a_real_description():
    [shown] = (one for one in examples("how-to/add-a-library.md") if "[build]" in one.text)
    assert shown.text == (DATA / "libraries/blst/library.toml").read_text()


@pytest.mark.skipif(platform.machine() != "x86_64", reason="ADX is an x86-64 extension")
def test_blst_has_the_assembly_for_cpus_with_and_without_adx():
    symbols = subprocess.check_output(["nm", find_library("blst").link_arguments[0]], text=True)
    assert {"mul_mont_384", "mulx_mont_384"} <= set(symbols.split())
