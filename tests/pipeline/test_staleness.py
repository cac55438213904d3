"""No command gives a paper's old figures, or someone else's, unless their run is named."""

import platform
import shutil
import zipfile

import pytest

import sigbench
from sigbench.compare.differences import changed_sources
from sigbench.errors import InputError
from sigbench.pipeline.lookup import find_paper, other_runs
from sigbench.pipeline.reproduction import Order, Reproduction
from sigbench.pipeline.staleness import run_for_paper
from sigbench.store import bundle
from sigbench.store.runs import find_run
from sigbench.workspace import Workspace

PAPER = 'format = 1\n[[tables]]\nname = "t"\nrows = ["toy"]\ncolumns = ["avr_cycles"]\n'


def measure(user):
    reproduction = Reproduction(user.workspace, Order(papers="mine"))
    for identity in reproduction.plan.jobs:
        reproduction.step(identity).measure()
    return reproduction.gather()


@pytest.fixture
def run(user):
    user.add_scheme()
    user.write("paper-tables/mine/paper.toml", PAPER)
    return measure(user)


def append(user, name, text):
    path = user.root / name
    user.write(name, (path.read_text() if path.exists() else "") + text)


def current(user):
    return run_for_paper(user.workspace, "mine", None)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("schemes/toy/toy.c", "int more;\n", r"schemes/toy/toy\.c \(for toy\)"),
        ("schemes/toy/avr/more.c", "int more;\n", r"schemes/toy/avr/more\.c"),
        (f"schemes/toy/{platform.machine()}/more.c", "int more;\n", "its verifier"),
        ("schemes/toy/generate_more.py", "1 / 0\n", "no longer builds"),
        ("schemes/toy/scheme.toml", "[facts]\nmore = 1\n", "its manifest"),
        ("sigbench.toml", '[avr]\nflags = ["-Os"]\n', "the flags -Os"),
    ],
)
def test_a_change_is_named(user, run, name, text, cause):
    append(user, name, text)
    with pytest.raises(InputError, match=cause):
        current(user)
    assert run_for_paper(user.workspace, "mine", run.folder.name) == run


def test_every_way_to_the_figures_refuses_until_they_are_measured_again(user, run):
    append(user, "schemes/toy/toy.c", "int more;\n")
    for command in ("tables mine", "tables mine --run latest", "explain mine", "export", "report"):
        said = user.run(*command.split(), status=2).stderr
        assert "`sigbench reproduce mine`" in said
        assert run.folder.name in said
    for function in (sigbench.results, sigbench.samples):
        with pytest.raises(InputError, match="out of date"):
            function(workspace=user.root)
    assert "toy" in user.run("explain", "mine", "--run", run.folder.name).stdout
    assert measure(user) == current(user) != run


def test_what_decides_no_figure_may_change(user, run):
    user.add_scheme("other", copy_of="toy")
    user.write("paper-tables/mine/paper.toml", PAPER.replace('"toy"', '"other", "toy"'))
    append(user, "schemes/toy/scheme.toml", "# a remark\n")
    append(user, "schemes/toy/unused.h", "#error\n")
    assert current(user) == run
    moved = Workspace(user.root.rename(user.root.with_name("moved")))
    assert run_for_paper(moved, "mine", None).folder.name == run.folder.name


def test_without_a_compiler_the_sources_are_still_judged(user, run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    user.run("explain", "mine")
    append(user, "schemes/toy/toy.c", "int more;\n")
    assert "toy.c" in user.run("explain", "mine", status=2).stderr


def test_an_own_run_of_an_earlier_sigbench_is_the_latest_but_out_of_date(user, run):
    shutil.rmtree(user.workspace.results / ".own")
    shutil.rmtree(user.workspace.results / ".latest")
    assert find_run(user.workspace, "latest") == run
    with pytest.raises(InputError, match="sigbench itself"):
        current(user)
    assert Reproduction(user.workspace, Order(papers="mine")).gather() == current(user) == run


@pytest.mark.parametrize("how", ["loaded", "copied"])
def test_a_run_from_elsewhere_is_never_the_latest(user, run, tmp_path, how):
    other = Workspace(tmp_path / "other")
    path = tmp_path / "run.zip"
    if how == "loaded":
        path.write_bytes(bundle.pack(user.workspace, run, with_names=False))
        bundle.load(other, path)
    else:
        shutil.copytree(run.folder, other.results / run.folder.name)
    for ask in (lambda: find_run(other, "latest"), lambda: run_for_paper(other, "mine", None)):
        with pytest.raises(InputError, match=f"measured here.*{run.folder.name}"):
            ask()
    path.write_bytes(bundle.pack(other, find_run(other, run.folder.name), with_names=True))
    assert b'"origin":null' in zipfile.ZipFile(path).read(bundle.HEADING)


def test_the_reference_run_stands_in_only_for_unchanged_sources(user, run, capsys):
    run.folder.rename(run.folder.with_name("reference"))
    assert current(user).folder.name == "reference"
    assert "not measured on this machine" in capsys.readouterr().err
    append(user, "schemes/toy/toy.c", "int more;\n")
    with pytest.raises(InputError, match=r"(?s)toy\.c.*--run reference"):
        current(user)


def test_another_machines_batch_of_an_old_source_is_passed_over(user, run):
    far = user.bench("toy", operations=("sign",))
    machine = f'machines = ["{far.manifest.machine.architecture}"]\n'
    user.write("paper-tables/mine/paper.toml", PAPER.replace("avr_cycles", "sign_time") + machine)
    paper = find_paper(user.workspace, "mine")
    assert other_runs(user.workspace, paper, run, named=False)[far.folder].batches
    append(user, "schemes/toy/toy.c", "int more;\n")
    assert not other_runs(user.workspace, paper, run, named=False)[far.folder].batches
    assert other_runs(user.workspace, paper, run, named=True)[far.folder].batches


def test_a_generated_file_differs_by_its_content_and_not_by_its_folder():
    before = {"generated/1/same.h": "a", "generated/1/table.c": "b"}
    after = {"generated/2/same.h": "a", "generated/2/table.c": "c"}
    assert changed_sources(before, after) == ["generated/table.c"]
