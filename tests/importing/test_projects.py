"""`sigbench import`, on small repositories that have a build of their own."""

import shutil
import tomllib

import pytest

from sigbench.build.plugin import plan_plugin
from sigbench.build.toolchain import find_toolchain
from sigbench.errors import InputError
from sigbench.plugins.catalog import Catalog
from sigbench.targets import HOST
from tests.importing.test_import import FOLDERS, FORGERIES, bring, check, edit
from tests.setup.test_own_libraries import install_forty

SOURCES = ["upstream/lib/sign.c", "upstream/lib/tag_fast.c", "upstream/lib/mix.c"]


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(FOLDERS / "project", tmp_path / "their project")


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def table_of(made, name="imported"):
    return tomllib.loads((made.folder / "scheme.toml").read_text())["implementations"][name]


def test_make_decides_the_sources_and_the_flags_of_each(user, project):
    (project / "lib/mix.c").rename(project / "mix.c")
    (project / "lib/mix.c").symlink_to("../mix.c")
    (project / "generated").symlink_to("nowhere")
    before = files_of(project)
    done = user.run("import", project, "--name", "theirs", "--build", "make")
    assert files_of(project) == before
    assert "Running the project's own build, and so its code" in done.stderr
    assert "upstream/lib/tag_plain.c (its build does not compile it)" in done.stdout
    assert "upstream/speed.c (has its own main)" in done.stdout
    own = Catalog(user.workspace).resolve("theirs").implementation
    assert sorted(own.sources) == sorted(SOURCES)
    assert own.flags == ("-DTAG_BYTES=16", "-DUSE_CACHE")
    assert own.crypto_sign.host_flags == ("-O2",)
    (group,) = own.crypto_sign.groups
    assert (group.sources, group.flags) == (("upstream/lib/mix.c",), ("-DROUNDS=3",))
    assert not own.crypto_sign.keypair_first
    check(user, *FORGERIES)


def test_cmake_builds_several_sets_and_one_is_chosen_by_its_target(user, project):
    done = user.run("import", project, "--name", "first")
    assert "not taken:  toy24" in done.stdout
    bring(user, project, build="-DROUNDS=5", sets=("16=toy16", "24=toy24"))
    catalog = Catalog(user.workspace)
    variants = [catalog.resolve(spec) for spec in ("theirs", "theirs:24")]
    assert [one.sizes.signature for one in variants] == [16, 24]
    assert variants[1].implementation_name == "imported-24"
    groups = variants[1].implementation.crypto_sign.groups
    assert [one.flags for one in groups] == [("-DTAG_BYTES=24",), ("-DROUNDS=5",)]


def test_two_implementations_are_one_scheme_if_their_keys_agree(user, project):
    both = ("plain=TAG=plain", "fast=")
    made = bring(user, project, build="make", implementations=both)
    assert "upstream/lib/tag_plain.c" in table_of(made, "plain")["sources"]
    check(user, "implementations")
    with pytest.raises(InputError, match=r"fast: its public key has 16 bytes.*--set"):
        bring(user, project, "other", build="make", implementations=("a=-DKEY_BYTES=17", "fast="))


def test_a_generated_header_is_kept_and_an_old_object_hides_no_source(user, project):
    (project / "CMakeLists.txt").unlink()
    (project / "lib/sign.o").write_bytes(b"\x7fELF")
    edit(project / "lib/sign.c", '#include "api.h"', '#include "api.h"\n#include "made.h"')
    with (project / "Makefile").open("a") as file:
        file.write("lib/sign.o: include/made.h\ninclude/made.h:\n\techo '#define MADE' >$@\n")
    made = bring(user, project)
    assert (made.folder / "built/imported/include/made.h").is_file()
    assert not (made.folder / "upstream/include/made.h").exists()
    assert "built/imported/lib/sign.c" in table_of(made)["sources"]


def test_assembly_that_makes_own_rule_builds_is_taken_with_its_flags(user, project):
    (project / "lib/forty.s").write_text(".data\n.globl forty\nforty: .byte FORTY\n")
    edit(project / "lib/mix.c", "uint64_t mix", 'extern char forty __asm__("forty");\nuint64_t mix')
    edit(project / "lib/mix.c", "return h", "return forty + h")
    with (project / "Makefile").open("a") as file:
        file.write("ASFLAGS = --defsym FORTY=40\nlib/mix.o: lib/forty.o\n")
    assert "upstream/lib/forty.s" in table_of(bring(user, project, build="make"))["sources"]


def test_a_library_that_the_scheme_uses_is_written_and_one_for_its_tests_is_not(
    user, project, tmp_path
):
    prefix = install_forty(tmp_path / "prefix")
    edit(project / "lib/mix.c", "return h", "return forty() + h")
    made = bring(user, project, build=f"make 'LIBS=-L{prefix}/lib -lforty -lcrypto'")
    manifest = Catalog(user.workspace).scheme("theirs").manifest
    assert table_of(made)["libraries"] == ["forty"]
    assert (manifest.libraries["forty"].path, made.host_only) == (str(prefix), "it uses forty")


def test_an_archive_gets_the_library_that_its_programs_link(user, project, tmp_path):
    prefix = install_forty(tmp_path / "prefix")
    edit(project / "lib/mix.c", "return h", "return forty() + h")
    with (project / "CMakeLists.txt").open("a") as file:
        file.write("add_executable(speed speed.c)\n")
        file.write(f"target_link_libraries(speed toy16 {prefix}/lib/libforty.so)\n")
    assert table_of(bring(user, project, build="toy16"))["libraries"] == ["forty"]


@pytest.mark.parametrize("use", ["*table", "(table ? 1 : 3)"], ids=["crashes", "signs-wrongly"])
def test_code_whose_tables_only_keygen_fills_makes_a_key_first(user, project, use):
    edit(project / "lib/mix.c", "uint64_t mix", "int *table;\nuint64_t mix")
    edit(project / "lib/mix.c", "return h", f"return h * {use}")
    fill = "extern int *table; static int one = 1; table = &one; randombytes(sk"
    edit(project / "lib/sign.c", "randombytes(sk", fill)
    made = bring(user, project, build="make")
    assert (made.binding.keypair_first, table_of(made)["targets"]) == (True, ["host"])
    rows = user.json("bench", "theirs", "--json", "--operation", "verify", "--samples", "2")
    assert {row["status"] for row in rows} == {"ok"}


def test_cxx_is_called_by_its_symbols(user, project):
    (project / "lib/sign.c").rename(project / "lib/sign.cc")
    edit(project / "lib/sign.cc", "void tag(", 'extern "C" void tag(')
    made = bring(user, project, build="make CXXFLAGS=-std=c++14")
    assert made.binding.keypair == "_Z19crypto_sign_keypairPhS_"
    assert (made.binding.randombytes, made.host_only) == ("_Z11randombytesPhy", "it has C++")


def test_a_makefile_of_flags_alone_gives_them_and_a_folder_without_one_needs_none(user, project):
    for name in ("CMakeLists.txt", "Makefile"):
        (project / name).unlink()
    flags = ("-DTAG_BYTES=16", "-DROUNDS=3")
    with pytest.raises(
        InputError, match=r"(?s)multiple definition.*left out: .*speed.c.*--exclude"
    ):
        bring(user, project, flags=flags)
    (project / "lib/tag_plain.c").unlink()
    assert sorted(table_of(bring(user, project, flags=flags))["sources"]) == sorted(SOURCES)
    (project / "lib/Makefile").write_text(
        "N = 3\nifneq ($(N),0)\nCFLAGS = -I../include -DROUNDS=$(N) -DTAG_BYTES=24\nendif\n"
    )
    assert bring(user, project, "other").sizes["signature"] == 24


def with_two_builds(project):
    for name, folder in (("Makefile", "lib"), ("CMakeLists.txt", "include")):
        (project / name).rename(project / folder / name)
    (project / "include/api.h").unlink()


def with_a_broken_generator(project):
    edit(project / "lib/sign.c", "<string.h>", '"made.h"')
    with (project / "CMakeLists.txt").open("a") as file:
        file.write("add_custom_command(OUTPUT made.h COMMAND false)\n")
        file.write("target_sources(mix PRIVATE made.h)\n")


@pytest.mark.parametrize(
    ("spoil", "wishes", "cause"),
    [
        (with_two_builds, {}, r'2 builds; choose one with --build "-C FOLDER".*: include, lib'),
        (None, {"build": "make absent"}, r"(?s)--no-build.*No rule to make target 'absent'"),
        (
            lambda f: edit(f / "lib/sign.c", "<string.h>", "<absent.h>"),
            {"build": "make"},
            r"(?s)absent.h: No such file.*--flag",
        ),
        (with_a_broken_generator, {}, r"(?s)made.h: No such file.*own build failed.*Error 1"),
        (None, {"build": "toy32"}, "CMake has no target toy32; it has .*toy24"),
        (None, {"build": "-C ../x"}, "give a subfolder"),
        (None, {"build": "-j4"}, "but not -j4"),
        (None, {"sets": ("toy16",)}, 'write NAME="WORDS"'),
        (None, {"build": "A=1", "no_build": True}, "no Makefile or CMakeLists.txt takes A=1"),
        (lambda f: (f / "CMakeCache.txt").touch(), {"build": "make"}, "in your own folder"),
    ],
)
def test_a_refusal_names_the_option_that_helps(user, project, spoil, wishes, cause):
    if spoil:
        spoil(project)
    with pytest.raises(InputError, match=cause):
        bring(user, project, **wishes)
    assert list(user.root.iterdir()) == []


def test_no_program_names_the_folder_that_it_was_first_built_in(user, project):
    edit(project / "lib/mix.c", "return h", "if (!h) puts(__FILE__), puts(HERE); return h")
    edit(project / "lib/mix.c", "uint64_t mix", '#include "api.h"\nuint64_t mix')
    with (project / "include/api.h").open("a") as file:
        file.write("static const char HERE[] = __FILE__;\n")
    bring(user, project, build="make")
    program = plan_plugin(Catalog(user.workspace).resolve("theirs"), find_toolchain(HOST)).build()
    assert b"upstream/lib/mix.c" in program.read_bytes()
    assert b".partial" not in program.read_bytes()


def test_a_script_may_make_the_build(user, project):
    (project / "CMakeLists.txt").unlink()
    (project / "Makefile").rename(project / "Makefile.in")
    prepare = "sed s/16/24/ Makefile.in >Makefile"
    assert bring(user, project, prepare=prepare).sizes["signature"] == 24
    assert not (project / "Makefile").exists()
