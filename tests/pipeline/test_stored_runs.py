"""Which run a command takes, and that it leaves the run as it was."""

import os

import pytest

import sigbench
from sigbench.errors import InputError
from sigbench.store import bundle
from sigbench.store.runs import find_run
from tests.compare.made_up import RunMaker

WARNING = "these are the figures of sigbench's reference run"


def store(user, name):
    return RunMaker(user.workspace, name).chip("one", [100]).save()


@pytest.mark.parametrize("command", ["export", "report"])
def test_a_fresh_checkout_says_that_its_latest_run_is_the_reference(user, command):
    store(user, "reference")
    assert WARNING in user.run(command).stderr


@pytest.mark.parametrize("function", [sigbench.results, sigbench.samples])
def test_python_says_so_too_unless_it_was_asked_for(user, capsys, function):
    store(user, "reference")
    assert set(function(workspace=user.root)["run"]) == {"reference"}
    assert WARNING in capsys.readouterr().err
    function("reference", workspace=user.root)
    assert capsys.readouterr().err == ""


def test_an_own_run_comes_before_a_reference_run_that_is_no_older(user, capsys):
    store(user, "reference")
    own = store(user, "users")
    assert find_run(user.workspace, "latest") == own
    assert capsys.readouterr().err == ""


def test_an_empty_workspace_has_no_latest_run(user):
    with pytest.raises(InputError, match="has no run;"):
        find_run(user.workspace, "latest")


def test_a_report_does_not_overwrite_its_run(user):
    summary = store(user, "own").folder / "summary.json"
    before = summary.read_bytes()
    assert "would overwrite" in user.run("report", "--out", summary, status=2).stderr
    assert summary.read_bytes() == before


@pytest.mark.parametrize("with_names", [False, True])
def test_a_user_without_a_name_can_move_a_run(user, monkeypatch, with_names):
    run = store(user, "own")
    for variable in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(os, "getuid", lambda: 2**31 - 2)
    path = user.root / "own.zip"
    path.write_bytes(bundle.pack(user.workspace, run, with_names))
    assert bundle.load(user.workspace, path) == run


def test_a_damaged_origin_is_named(user):
    run = store(user, "own")
    (run.folder / bundle.ORIGIN).write_text("{")
    with pytest.raises(InputError, match=r"origin\.json: damaged"):
        bundle.pack(user.workspace, run, with_names=True)


def test_tables_that_cannot_replace_the_old_ones_say_so(user, monkeypatch):
    monkeypatch.setenv("PATH", "")
    user.add_scheme()
    paper = 'format = 1\n[[tables]]\nname = "t"\nrows = ["toy"]\ncolumns = ["avr_cycles"]\n'
    out = user.write("paper-tables/mine/paper.toml", paper).with_name("out")
    old = user.write("thesis/t.tex", "old figures")
    out.symlink_to(old.parent)
    store(user, "own")
    assert "cannot be replaced" in user.run("tables", "mine", "--run", "own", status=2).stderr
    assert old.read_text() == "old figures"
