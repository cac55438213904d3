"""sigbench as users get it: an sdist, a wheel made from that, and an environment that has it."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from sigbench.paths import DATA


def uv(*arguments):
    command = [sys.executable, "-m", "uv", "--offline", "--no-cache", *arguments]
    subprocess.run([*command, "--python", sys.executable], check=True)


@pytest.fixture(scope="session")
def distributions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--no-build-isolation", "--out-dir", folder, DATA)
    return folder


@pytest.fixture(scope="session")
def environment(distributions, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    uv("venv", "--no-project", folder)
    [wheel] = distributions.glob("*.whl")
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-cache", "--no-deps"]
    subprocess.run([*install, "--compile", "--python", folder / "bin/python", wheel], check=True)
    # The locked dependencies. Python reads no .pth file there, so the checkout stays out of reach.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder
