"""A key's update, and forward security."""

import pytest

from sigbench.conformance import cycles
from tests.conformance.support import failure_of, line_of, result_of, results_of
from tests.support.workspaces import only

TOY = "toy-evolving"
KEPT = "old secrets that it still holds, signs validly for index 0"


@pytest.fixture
def source(user):
    return user.add_scheme(TOY) / "scheme.c"


@pytest.fixture(autouse=True)
def few_keys(monkeypatch):
    monkeypatch.setattr(cycles, "CYCLE_BUDGET", 0)


@pytest.mark.parametrize("habit", ["", "draws"])
def test_a_sound_key_passes(user, source, monkeypatch, habit):
    monkeypatch.setenv("PLANTED", habit)
    results = results_of(user, "state", "key-update", "forward-security", "guards", spec=TOY)
    assert [one for one in results.values() if one.status != "passed"] == []
    assert "sb_seek agrees" in results["key-update"].message


@pytest.mark.parametrize(
    ("check", "fault", "words"),
    [
        ("key-update", "skips", "sb_update_key leaves a new key at index 2, where 1 is due"),
        ("key-update", "seeks as from 0", "the key's signature is rejected (from index 1 to 2)"),
        ("forward-security", "one key for life", "index set back, signs validly for index 0"),
        ("forward-security", "keeps the last key", "at index 8, with its index set back, signs"),
        ("forward-security", "keeps the old key", KEPT),
        ("forward-security", "keeps the first key", KEPT),
        ("forward-security", "seeks from a seed", "that never change are enough to sign"),
        ("guards", "over-read", "sb_update_key reads or writes past the end of the state"),
        ("inputs-unchanged", "changes the key", "sb_update_key changes the secret key"),
    ],
)
def test_a_fault_is_named_by_its_check(user, source, monkeypatch, check, fault, words):
    monkeypatch.setenv("PLANTED", fault)
    assert words in failure_of(user, check, spec=TOY)


def test_a_signer_that_also_advances_is_reported_once(user, source, monkeypatch):
    monkeypatch.setenv("PLANTED", "signing advances")
    results = results_of(user, "round-trip", "state", "key-update", spec=TOY)
    assert "sb_sign leaves a new key at index 1, where 0 is due" in results["key-update"].message
    assert results["state"].status == results["round-trip"].status == "skipped"


@pytest.mark.parametrize(("toy", "words"), [("toy", "never changes"), ("toy:K=4", "set back")])
def test_a_key_that_erases_nothing_is_not_forward_secure(user, toy, words):
    manifest = user.add_scheme("toy") / "scheme.toml"
    manifest.write_text("forward_secure = true\n" + manifest.read_text())
    assert words in failure_of(user, "forward-security", spec=toy)


@pytest.mark.parametrize("target", ["host", "avr-sim"])
def test_a_leak_in_a_later_update_is_named_with_its_line(user, source, monkeypatch, target):
    monkeypatch.setenv("PLANTED", "branches")
    source.write_text(source.read_text().replace('PLANTED ""', 'PLANTED "branches"'))
    message = failure_of(user, "timing-leaks", spec=TOY, target=target)
    assert f"{line_of(source, 'key[3]')} in sb_update_key" in message
    assert target == "host" or "updating the key takes" in message


def test_a_chips_update_is_checked(user, source):
    source.write_text(source.read_text().replace('PLANTED ""', 'PLANTED "changes the key"'))
    assert result_of(user, "key-update", spec=TOY, target="avr-sim").status == "passed"
    assert "the secret key" in failure_of(user, "inputs-unchanged", spec=TOY, target="avr-sim")


def test_a_chip_measures_the_update_but_stores_no_counter(user, source):
    run = user.bench(TOY, targets=["avr-sim"], operations=("sign", "update-key", "store-counter"))
    assert only(run.rows, operation="update-key", metric="cycles").median > 0
    assert "more than a counter" in only(run.rows, operation="store-counter").reason
