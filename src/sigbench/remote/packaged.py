"""Finds libraries that come as packages, by asking that machine's compiler or a cross one."""

import shlex
from collections.abc import Callable

from sigbench.build.toolchain import Compiler
from sigbench.files import digest
from sigbench.setup.libraries import Library
from sigbench.setup.library_description import built_in_libraries

# The name to link by, and the header and the macro that give the version.
PACKAGED = {
    name: (one.link[0], one.header, one.version_name)
    for name, one in built_in_libraries().items()
    if one.packages
}


def packaged_library(
    name: str, compiler: Compiler, run: Callable[[str], tuple[int, str]]
) -> Library | None:
    """`run` gives the status and the output of a script, where the compiler is."""
    stem, header, macro = PACKAGED[name]
    command = shlex.join(compiler.command)
    file = f"lib{stem}.so" if compiler.remote else f"lib{stem}.a"
    status, output = run(
        f"echo {macro} | {command} -E -P -include {header} -x c - | tail -n 1\n"
        f'cksum <"$({command} -print-file-name={file})"'
    )
    version, _, checksum = output.partition("\n")
    # A version that is too old lacks the macro.
    if status != 0 or not version.startswith('"'):
        return None
    return Library(name, version.strip('"'), (), (f"-l{stem}",), digest(version, checksum))
