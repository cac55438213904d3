"""Every built-in source compiles without a warning under each compiler, and signs as under cc."""

import subprocess
from contextlib import suppress
from dataclasses import replace

import pytest

from platforms.avr.board import virtual_mega
from sigbench.build.imported import FOREIGN_FLAGS
from sigbench.build.plugin import plugin_components
from sigbench.build.program import plan_program
from sigbench.build.sources import Component
from sigbench.build.toolchain import find_toolchain
from sigbench.chip.runner import FLAGS, runner_of
from sigbench.conformance import instruments
from sigbench.conformance.memcheck import memcheck_instrument
from sigbench.errors import InputError
from sigbench.paths import DATA
from sigbench.plugins.catalog import Catalog, candidates, checked_parameters
from sigbench.plugins.variant import make_variant
from sigbench.scaffold.write import TEMPLATES
from sigbench.setup.libraries import OPTIONAL, find_library
from sigbench.setup.platform_tools import tool_library
from sigbench.targets import HOST
from sigbench.workspace import Workspace
from tests.support.chips import AVR_SIM
from tests.support.compilers import host_with, signing

CATALOG = Catalog(Workspace(DATA), [TEMPLATES / "stateful", TEMPLATES / "stateless"])
NATIVE = ("gcc", "clang")
# Parameters under which a key is made at once, even by an emulator.
QUICK = {
    **dict.fromkeys(("hors", "semecs", "zaverucha-stinson"), "K=4"),
    "eta": "K=6",
    "horse": "K=8",
    "lms": "h=5,w=2",
    "slh-dsa": "n=16,h=6,d=3,a=4,k=6,w=16",
    "sphincs-plus": "sha2-128f",
    "xmss": "K=2^4",
    "xmss-mt": "sha2-20-4",
}
OLD_C = """
static zero;
void clear(unsigned long long *length) { return *length = zero; }
int nothing(void) { return; }
main() { unsigned long length[2]; char *none = zero; clear(length); return abs(length[0]); }
"""
PARSED = set()
MESSAGE = bytes(range(100, 250))


def needs_others_code(variant):
    return bool(variant.implementation.libraries or variant.implementation.crate)


def variants(name, target=HOST):
    """Each implementation, our own code first, and then that one under each choice."""
    scheme = CATALOG.scheme(name)
    manifest = scheme.manifest
    choices = [
        f"{key}={one}" for key, ones in manifest.choices.items() for one in ones if key != "set"
    ]
    found = {}
    for choice in ("", *choices):
        with suppress(InputError):
            text = ",".join(filter(None, (QUICK.get(name), choice)))
            parameters = checked_parameters(scheme, text)
            names = candidates(scheme, parameters, target.names)
            every = [make_variant(scheme, parameters, one) for one in names]
            usable = [one for one in every if OPTIONAL.isdisjoint(one.implementation.libraries)]
            usable.sort(key=needs_others_code)
            found |= {one.spec: one for one in (usable[:1] if choice else usable)}
    return list(found.values())


def compile_plugin(variant, toolchain):
    """Without the harness, and only as far as the compiler's front end, since there are many."""
    own = variant.implementation
    toolchain = toolchain.without_kernels() if own.portable else toolchain
    toolchain = toolchain.made_small() if own.small else toolchain
    libraries = [find_library(name) for name in own.libraries]
    program = plan_program(toolchain, plugin_components(variant, toolchain, libraries))
    for unit in program.units:
        if unit.identity not in PARSED and unit.source.suffix != ".S":
            command = [*toolchain.compiler.command, *unit.command.arguments, "-fsyntax-only"]
            subprocess.run([*command, unit.source], cwd=unit.component.folder, check=True)
            PARSED.add(unit.identity)


def host_cases(name):
    for number, variant in enumerate(variants(name)):
        own = variant.implementation
        # The cross compiler has no libraries, and builds nothing but portable code.
        for compiler in NATIVE if own.libraries or own.portable else (*NATIVE, "armhf-qemu"):
            yield number, pytest.param(compiler, variant, id=f"{compiler}-{variant.spec}")


CASES = [case for name in CATALOG.names() for case in host_cases(name)]


@pytest.mark.parametrize(("compiler", "variant"), [case for number, case in CASES if number > 0])
def test_every_other_variant_compiles(compiler, variant):
    compile_plugin(variant, host_with(compiler).toolchain)


@pytest.mark.parametrize(("compiler", "variant"), [case for number, case in CASES if number == 0])
def test_each_scheme_signs_and_verifies_as_under_cc(compiler, variant):
    with signing(host_with(compiler), variant) as other, signing(host_with("cc"), variant) as usual:
        keys = other.keygen()
        signature = other.sign(MESSAGE)
        if variant.manifest.deterministic:
            assert usual.keygen() == keys
            assert usual.sign(MESSAGE) == signature
        usual.use(keys)
        assert usual.verify(signature, MESSAGE)
        assert not other.verify(signature, MESSAGE[:-1] + b"!")
        assert other.verify(signature, MESSAGE)


@pytest.mark.parametrize("name", CATALOG.names())
def test_every_variant_compiles_for_the_avr(name):
    for variant in variants(name, AVR_SIM):
        compile_plugin(replace(variant, image="verify"), find_toolchain(AVR_SIM))


@pytest.mark.parametrize("compiler", NATIVE)
def test_the_shims_of_check_compile(compiler):
    variant = CATALOG.resolve("semecs:K=4")
    shims = (instruments.DRAWS, instruments.CHECKSUMS, instruments.placed(1))
    for shim in (*shims, memcheck_instrument(variant)):
        host_with(compiler).plan(variant, shim).build()


@pytest.mark.parametrize("compiler", NATIVE)
def test_imported_code_may_have_the_habits_of_old_c(compiler, tmp_path):
    (tmp_path / "old.c").write_text(OLD_C)
    old = Component(tmp_path, flags=FOREIGN_FLAGS, foreign=True)
    subprocess.run([plan_program(host_with(compiler).toolchain, [old]).build()], check=True)


@pytest.mark.parametrize("compiler", NATIVE)
@pytest.mark.parametrize("runner", [runner_of, virtual_mega])
def test_the_simulators_compile(compiler, runner):
    chosen = runner(AVR_SIM.chip)
    command = [*host_with(compiler).toolchain.compiler.command, *FLAGS, "-Werror", f"-I{DATA}"]
    command += [f"-isystem{folder}" for folder in tool_library(chosen.tools[0]).include_folders]
    subprocess.run([*command, "-fsyntax-only", *chosen.sources], check=True)
