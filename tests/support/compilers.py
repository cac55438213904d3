"""Other compilers than the system's. `python -m tests.support.compilers` installs the current gcc.

No Debian has the newest gcc, so it comes from conda-forge, on a machine that has micromamba.
"""

import functools
import platform
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from sigbench.build.toolchain import inspect_compiler, toolchain_with
from sigbench.conformance.elsewhere import other_host
from sigbench.conformance.targets import HostTarget
from sigbench.locks import locked
from sigbench.paths import cache_folder
from sigbench.setup.tools import TOOLS
from sigbench.targets import EMULATED
from tests.support.plugins import HostPlugin

GCC_VERSION = 16
# conda-forge's gcc has a C library of its own. These make it use Debian's, as our libraries do.
SYSTEM_FLAGS = (
    "--sysroot=/",
    "-idirafter/usr/include/x86_64-linux-gnu",
    "-B/usr/lib/x86_64-linux-gnu",
    "-L/usr/lib/x86_64-linux-gnu",
)


def current_gcc():
    """Its command, or None if this machine neither has it nor can get it."""
    if packaged := shutil.which(f"gcc-{GCC_VERSION}"):
        return [packaged]
    if not shutil.which("micromamba") or platform.machine() != "x86_64":
        return None
    home = cache_folder() / "libraries" / f"gcc-{GCC_VERSION}"
    with locked(home.with_suffix(".lock"), waiting="Waiting for another installation of gcc."):
        if not (home / "complete").exists():
            shutil.rmtree(home, ignore_errors=True)
            create = ["micromamba", "create", "-y", "-q", "-p", home, "-c", "conda-forge"]
            subprocess.run([*create, f"gcc_impl_linux-64={GCC_VERSION}"], check=True)
            (home / "complete").touch()
    return [str(home / "bin" / "x86_64-conda-linux-gnu-gcc"), *SYSTEM_FLAGS]


@functools.cache
def host_with(compiler):
    """For "cc", "gcc", "clang", or an emulated target."""
    for target in EMULATED:
        if target.name == compiler:
            return other_host(target)
    command = current_gcc() if compiler == "gcc" else [TOOLS[compiler]()]
    if command is None:
        pytest.skip(f"install gcc-{GCC_VERSION}, or micromamba, with which the tests fetch it")
    return HostTarget(toolchain_with(inspect_compiler(tuple(command)), ()))


@contextmanager
def signing(target, variant):
    with tempfile.TemporaryDirectory() as folder, target.start(variant) as worker:
        yield HostPlugin(worker, Path(folder))


if __name__ == "__main__":
    print(*current_gcc() or [f"Neither gcc-{GCC_VERSION} nor micromamba is here; its tests skip."])
