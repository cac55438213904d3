"""Checks the built-in schemes' crates: `python -m tests.support.cargo rustfmt|clippy|test [ARGS]`.

It compiles where sigbench does, so each dependency is compiled once for builds, lints and tests.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from sigbench.build.crate import cargo_environment
from sigbench.paths import DATA
from sigbench.setup import debian
from sigbench.setup.asking import ask
from sigbench.setup.rust import find_rust, read_package

RELEASE = ("--release", "--locked")
COMMANDS = {
    "rustfmt": ("fmt", "--check"),
    # `cargo clippy` would type-check every dependency anew, so its driver wraps a quick build.
    "clippy": ("rustc", *RELEASE, "--tests", "--", "-D", "warnings", "-C", "opt-level=0"),
    "test": ("test", *RELEASE, "--"),
}


def provide_linters(rust):
    """rustup's minimal profile has neither, and Debian packages them apart from cargo."""
    if all(ask(rust.cargo, name, "--version").returncode == 0 for name in ("fmt", "clippy")):
        return
    if rustup := shutil.which("rustup", path=Path(rust.cargo).parent):
        subprocess.run([rustup, "component", "add", "clippy", "rustfmt"], check=False)
    else:
        debian.install(["rust-linters"])


def check(folder, name, arguments):
    rust = find_rust(read_package(folder).rust_version)
    environment = cargo_environment(rust)
    if name != "test":
        provide_linters(rust)
    if name == "clippy":
        environment["RUSTC_WORKSPACE_WRAPPER"] = str(Path(rust.cargo).with_name("clippy-driver"))
    command = [rust.cargo, *COMMANDS[name], *arguments]
    return subprocess.run(command, cwd=folder, env=environment, check=False).returncode


if __name__ == "__main__":
    manifests = sorted(DATA.glob("schemes/*/*/Cargo.toml"))
    statuses = [check(path.parent, sys.argv[1], sys.argv[2:]) for path in manifests]
    sys.exit(any(statuses) or not statuses)
