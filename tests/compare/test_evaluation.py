"""An evaluator's verdict on a rerun."""

import pytest

from sigbench.compare.evaluation import evaluate
from sigbench.errors import InputError

COSTS = {"x": 100, "y": 200, "z": 900}


@pytest.fixture
def reference(make):
    return make("first").host(COSTS).chip("x", [5000, 5000]).chip("slow", [7]).save()


@pytest.mark.parametrize(
    ("host", "cycles", "place", "verdict"),
    [
        ({"costs": COSTS, "drift": 2}, 5000, {}, "reproduced"),
        ({"costs": COSTS}, 5001, {}, "not reproduced"),
        ({"costs": COSTS}, 5001, {"compiler": "cc 14"}, "reproduced"),
        ({"costs": COSTS, "sizes": {"x": 65}}, 5000, {"compiler": "cc 14"}, "not reproduced"),
        ({"costs": COSTS | {"z": 600}}, 5000, {}, "reproduced in direction"),
        ({"costs": COSTS | {"z": 150}}, 5000, {}, "not reproduced"),
        ({"costs": COSTS | {"z": 150}}, 5000, {"cpu": "Model B"}, "reproduced in direction"),
    ],
)
def test_verdicts(make, reference, host, cycles, place, verdict):
    rerun = make("rerun", **place).host(**host).chip("x", [cycles] * 2).save()
    assert evaluate(reference, rerun).verdict == verdict


def test_the_last_line_is_the_verdict_with_what_was_left_out(make, reference, user):
    make("good").chip("x", [5000]).save()
    make("bad").chip("x", [], status="failed", reason="it crashed").save()
    good = user.run("compare", "--evaluate", "first", "good").stdout.splitlines()
    assert good[-1] == "Verdict: reproduced; 4 of the reference's operations were not rerun."
    bad = user.run("compare", "--evaluate", "first", "bad", status=1).stdout
    assert "ok before, and now failed" in bad


def test_a_rerun_that_shares_nothing_has_no_verdict(make, reference):
    with pytest.raises(InputError, match="no figure to compare"):
        evaluate(reference, make("other").chip("else", [1]).save())


def test_the_reference_is_no_rerun_of_itself(reference):
    with pytest.raises(InputError, match="the reference run itself"):
        evaluate(reference, reference)


def test_varying_cycles_must_be_equal_for_the_same_messages(make):
    runs = [
        make(name).chip("x", [100, 300, last]).save() for name, last in (("a", 200), ("b", 201))
    ]
    assert evaluate(*runs).verdict == "not reproduced"
