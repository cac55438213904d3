import pytest

from sigbench.errors import InputError
from sigbench.scaffold.write import write_scheme
from tests.conformance.support import results_of


@pytest.mark.parametrize(("stateful", "spec"), [(False, "mine"), (True, "mine:h=2")])
@pytest.mark.parametrize("target", ["host", "avr-sim"])
def test_a_new_scheme_passes_every_check_without_a_warning(user, capfd, stateful, spec, target):
    write_scheme(user.workspace, "mine", stateful)
    results = results_of(user, spec=spec, target=target)
    assert results.pop("known-answers").status == "skipped"
    assert {one.status for one in results.values()} == {"passed"}, results
    assert ("state" in results) == stateful
    assert "timing-leaks" in results
    assert "warning" not in capfd.readouterr().err


def test_the_command_names_its_files_and_the_next_steps(user):
    printed = user.run("new", "mine", "--stateful").stdout
    assert str(user.root / "schemes" / "mine" / "scheme.c") in printed
    assert f"sigbench -C '{user.root}' check mine --target host --target avr-sim" in printed
    assert 'title = "mine"' in (user.root / "schemes" / "mine" / "scheme.toml").read_text()


@pytest.mark.parametrize("name", ["../x", "a;b", "", "-a", "Mine", "a\n", "a" * 65, "ed25519"])
def test_a_bad_or_built_in_name_is_refused(user, name):
    with pytest.raises(InputError, match="name"):
        write_scheme(user.workspace, name, stateful=False)
    assert not any(user.root.iterdir())


def test_nothing_is_overwritten(user):
    notes = user.write("schemes/mine/scheme.c", "my work")
    assert "exists already" in user.run("new", "mine", status=2).stderr
    assert notes.read_text() == "my work"
    assert list(notes.parent.parent.rglob("*")) == [notes.parent, notes]
