"""Aggregates and batches: every planted fault is named, and what is legitimate is not."""

import pytest

from sigbench.conformance import trial
from tests.conformance.support import failure_of, result_of, results_of

SUMS = "toy-sums"
OTHERS = "accepts other members than those that signed"
CANCELLING = "accepts errors that cancel out"


@pytest.fixture
def plant(user, monkeypatch):
    user.add_scheme(SUMS)
    return lambda fault: monkeypatch.setenv("PLANTED", fault)


def declare(user, old, new):
    path = user.root / "schemes" / SUMS / "scheme.toml"
    path.write_text(path.read_text().replace(old, new))


def test_a_sound_scheme_passes_every_check_that_reaches_groups(user, plant):
    instruments = ("guards", "unaligned", "inputs-unchanged", "sanitizers", "heap-leaks")
    names = ("aggregates", "batches", "contexts", "implementations", *instruments)
    results = results_of(user, *names, spec=SUMS)
    assert [one for one in results.values() if one.status != "passed"] == []
    assert "groups of 1 to 67 under 1 to 67 keys" in results["batches"].message
    accepted, _, tried = results["aggregates"].message.partition("accepts ")[2].split()[:3]
    assert accepted == tried != "0"


@pytest.mark.parametrize(
    ("check", "fault", "words"),
    [
        ("aggregates", "at most 64", "rejects a genuine group (a group of 67"),
        ("aggregates", "skips the middle", f"{OTHERS} (a changed message for member 34"),
        ("aggregates", "xor", f"{OTHERS} (a member added twice"),
        ("aggregates", "loose length", "changed aggregate (an aggregate followed by 1 more"),
        ("aggregates", "loose end", "changed aggregate (an aggregate with bit 7 of byte 15"),
        ("aggregates", "signs anew", "accepts an aggregate of a bad signature"),
        ("aggregates", "too long", "the aggregate is longer than the manifest declares"),
        ("aggregates", "overruns", "past the end of the aggregate"),
        ("aggregates", "eager state", "rejects a group, but changes a verifier's state"),
        ("aggregates", "idle state", "state otherwise than sb_verify does"),
        ("batches", "at most 64", "rejects a genuine group (a group of 67"),
        ("aggregates", "short cut", "under 3 keys with one message"),
        ("batches", "distinct", "genuine group (a group of 3 under 3 keys with one message"),
        ("batches", "no repeats", "rejects a genuine group (member 1 repeated"),
        ("batches", "drops the last chunk", "sb_verify rejects (a changed message for member 67"),
        ("batches", "loose length", "sb_verify rejects (a signature followed by 1 more"),
        ("batches", "plain sum", "in a group of 2 under one key"),
        ("batches", "plain sum when large", "in a group of 67 under one key"),
        ("batches", "repeated coefficients", "exchanged between members 1 and 65"),
        ("batches", "counted coefficients", f"{CANCELLING} (errors of 2 and -1"),
        ("batches", "eager state", "rejects a group, but changes a verifier's state"),
        ("contexts", "no context", "sb_verify_aggregate rejects a genuine group (a context of 8"),
        ("guards", "over-read", "aggregate reads or writes past the end of a member's message"),
        ("guards", "past the members", "past the end of the members"),
        ("guards", "overruns", "past the end of the aggregate"),
        ("unaligned", "unwritten", "depends on where its buffers lie, or on what they held"),
        ("inputs-unchanged", "aggregating counts", "sb_aggregate changes the state"),
        ("sanitizers", "small array", "a group of 67"),
        ("heap-leaks", "leaks", "verifying aggregates leaks"),
        ("implementations", "another format", "@other rejects @default's aggregate"),
    ],
)
def test_a_fault_is_named_by_its_check(user, plant, check, fault, words):
    plant(fault)
    assert words in failure_of(user, check, spec=SUMS)


def test_an_order_must_hold_only_where_it_is_promised(user, plant):
    declare(
        user,
        'keys = "many"\n\n[implementations.d',
        'keys = "one"\nordered = true\n[implementations.d',
    )
    assert "its members in another order" in failure_of(user, "aggregates", spec=SUMS)
    plant("keeps order")
    result = result_of(user, "aggregates", spec=SUMS)
    assert result.status == "passed"
    assert result.message.endswith("groups of 1 to 67 under one key rejected")


@pytest.mark.parametrize(
    ("check", "fault", "status", "words"),
    [
        ("batches", "fixed coefficients", "noted", "draws 0 random bytes"),
        ("aggregates", "reads a prefix", "noted", "leaves out part of a signature"),
        ("aggregates", "distinct", "passed", "groups of 1 to 67"),
        ("aggregates", "no empty message", "passed", "groups of 1 to 67"),
    ],
)
def test_what_may_be_sound_is_no_failure(user, plant, check, fault, status, words):
    plant(fault)
    result = result_of(user, check, spec=SUMS)
    assert result.status == status
    assert words in result.message


def test_a_group_stays_within_a_keys_capacity(user):
    user.add_scheme("toy-many")
    results = results_of(user, "aggregates", "batches", spec="toy-many:K=4")
    assert "groups of 1 to 67 under 1 to 67 keys rejected" in results["aggregates"].message
    assert "groups of 1 to 4 under one key" in results["batches"].message


def test_a_slow_scheme_that_leaves_out_large_groups_does_not_pass(user, plant, monkeypatch):
    monkeypatch.setattr(trial, "LONGEST_SECONDS", 0)
    result = result_of(user, "batches", spec=SUMS)
    assert result.status == "noted"
    assert result.message.startswith("groups of 67 not tested without --full")
