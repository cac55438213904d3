"""A project's own build, under a compiler that rejects old C."""

import os
import shlex
from pathlib import PurePath

import pytest

from sigbench.importing.recording import Build, recorded
from sigbench.importing.wishes import BuildWords
from tests.support.compilers import host_with

FILES = {
    "generate.c": """
int twice();
main() { long *text = "#define MADE 1"; typedef int bool; puts(text); return twice(0); }
twice(n) { return 2 * n; }
""",
    "sign.c": '#include "made.h"\n',
    "Makefile": """
CFLAGS = -O2 $(shell $(CC) -fsyntax-only generate.c 2>/dev/null && echo -DFAST)
sign.o: made.h
made.h: generate
\t./generate >$@
""",
    "CMakeLists.txt": """
cmake_minimum_required(VERSION 3.10)
project(old C)
add_executable(generate generate.c)
add_custom_command(OUTPUT ${CMAKE_SOURCE_DIR}/made.h COMMAND generate >${CMAKE_SOURCE_DIR}/made.h)
add_library(sign sign.c made.h)
try_compile(WORKS ${CMAKE_BINARY_DIR}/trial ${CMAKE_SOURCE_DIR}/generate.c)
target_compile_definitions(sign PRIVATE $<$<BOOL:${WORKS}>:FAST>)
""",
}


@pytest.mark.parametrize("tool", ["make", "cmake"])
def test_its_generators_run_and_its_trial_compilations_pass(tool, tmp_path, monkeypatch):
    project, compiler = tmp_path / "project", tmp_path / "new gcc" / "cc"
    project.mkdir()
    for name, text in FILES.items():
        (project / name).write_text(text)
    compiler.parent.mkdir()
    command = shlex.join(host_with("gcc").toolchain.compiler.command)
    compiler.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    compiler.chmod(0o755)
    monkeypatch.setenv("PATH", str(compiler.parent), prepend=os.pathsep)
    monkeypatch.delenv("CC", raising=False)

    with recorded(project, Build(tool, PurePath(), BuildWords()), "") as (recording, scratch):
        assert recording.complaint == ""
        assert (scratch / "made.h").read_text() == "#define MADE 1\n"
    (own,) = (one for one in recording.commands if one.source == "sign.c")
    assert "FAST" in own.macros
    assert "-fpermissive" not in own.flags
