"""What the distributions hold, and the tutorial as a reader follows it with the installed wheel."""

import os
import re
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

from sigbench.paths import DATA, cache_folder
from tests.support.pages import examples

CARRIED = (
    *("Snakefile", "hardware-runs", "harness", "paper-tables", "primitives", "profiles"),
    *("libraries", "platforms", "results/reference", "schemes", "simulators", "workflow"),
)
JUNK = re.compile(r"(^|/)(__pycache__|out|target|\.[^/]+)/|\.(pyc|o|a|partial)$")


def files(root, *names):
    paths = [path for name in names for path in (root / name, *(root / name).rglob("*"))]
    relative = (str(path.relative_to(root)) for path in paths if path.is_file())
    return {name for name in relative if not JUNK.search(name)}


def test_the_wheel_has_the_package_and_its_data_and_nothing_else(distributions):
    with zipfile.ZipFile(next(distributions.glob("*.whl"))) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    data = {f"sigbench/data/{name}" for name in files(DATA, *CARRIED)}
    assert names == files(DATA / "src", "sigbench") | data
    assert any(name.endswith("Cargo.lock") for name in names)


def test_the_sdist_has_the_manual_and_the_tests_and_no_junk(distributions):
    with tarfile.open(next(distributions.glob("*.tar.gz"))) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    assert names >= files(DATA, "docs", "tests", "run", "requirements.txt", "LICENSE")
    assert not [name for name in names if JUNK.search(name)]
    assert {name for name in names if name.startswith("results/")} <= files(DATA, *CARRIED)


def as_shell(example):
    if example.file is None:
        assert example.language == "sh"
        return example.text
    return f"mkdir -p $(dirname {example.file})\ncat >{example.file} <<'END'\n{example.text}END\n"


def snapshot(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture
def reader(environment, tmp_path):
    """As after `uv tool install`: of the environment's programs, the PATH has only sigbench."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/sigbench").symlink_to(environment / "bin/sigbench")
    folders = [one for one in os.get_exec_path() if not (Path(one) / "snakemake").exists()]
    return os.environ | {
        "HOME": str(tmp_path),
        "PATH": os.pathsep.join([str(tmp_path / "bin"), *folders]),
        "SIGBENCH_CACHE": str(cache_folder()),
    }


def test_the_tutorial_ends_in_a_table_in_the_readers_paper(environment, reader, tmp_path):
    where = [environment / "bin/python", "-c", "import sigbench; print(sigbench.snakefile())"]
    assert subprocess.check_output(where, text=True).startswith(str(environment))
    installed = snapshot(environment)

    installing, *steps = examples("tutorial.md")
    assert installing.text == "uv tool install .\n"
    script = "".join(map(as_shell, steps))
    done = subprocess.run(
        ["sh", "-ex", "-c", script], cwd=tmp_path, env=reader, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert "warning" not in done.stderr
    assert "schemes/mine/scheme.c" in done.stdout.rpartition("mine.avr_cycles")[2]
    assert snapshot(environment) == installed

    pdf = tmp_path / "my-paper/paper.pdf"
    text = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], text=True)
    assert "Table I compares" in text
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", "", text)  # the spaces that group digits
    cycles = re.search(r"signs\s+in\s+(\d+)\s+cycles", text)[1]
    signature = 4 + 24 * (67 + 4)
    assert re.search(rf"Merkle-192.* {signature} .*{cycles}", text)
    assert re.search(r"Ed25519( +126)?( +[\d.]+( *[a-z,]+)?){2} +64 +\d+ ", text)
