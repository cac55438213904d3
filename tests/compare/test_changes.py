"""Ratios between runs, and what is called a change."""

import csv
import io
import subprocess

import pytest

from sigbench.compare import changes
from sigbench.compare.comparison import compare
from sigbench.compare.gate import apply_gate, regressions
from sigbench.compare.output import as_csv, as_markdown, write_all
from sigbench.errors import InputError

COSTS = {"mine": 1000, "fixed": 5000}


def timing(comparison, scheme):
    [change] = [
        one
        for one in comparison.changes
        if one.pair.after.outcome.subject.scheme == scheme and one.metric != "signature"
    ]
    return change


def test_drift_is_no_change(make):
    comparison = compare([make("a").host(COSTS).save(), make("b").host(COSTS, drift=3).save()])
    change = timing(comparison, "mine")
    assert change.ratio.low > 1
    assert (change.verdict, regressions(comparison, 0)) == ("noise", [])


def test_a_reference_cancels_drift_that_hides_a_slowdown(make):
    slower = make("b").host(COSTS | {"mine": 1100}, drift=0.5, changed=["mine"]).save()
    comparison = compare([make("a").host(COSTS).save(), slower])
    change = timing(comparison, "mine")
    assert change.after < change.before
    assert 1 < change.ratio.low < 1.1 < change.ratio.high
    assert (change.verdict, change.method) == ("worse", changes.REFERENCE)
    assert (regressions(comparison, 5), regressions(comparison, 15)) == ([change], [])


def test_a_harmless_edit_seldom_trips_the_gate(make):
    first = make("a").host(COSTS).save()
    reruns = [make(f"r{n}").host(COSTS, 1 + n / 20, changed=["mine"]).save() for n in range(20)]
    assert sum(bool(regressions(compare([first, rerun]), 0)) for rerun in reruns) <= 1


def test_without_a_reference_a_changed_build_is_not_judged(make, user):
    make("a").host({"mine": 1000}).save()
    make("b").host({"mine": 2000}, changed=["mine"]).save()
    assert "not judged" in user.run("compare", "a", "b").stdout
    assert "cannot cancel" in user.run("compare", "a", "b", "--fail-above", 5, status=2).stderr


def test_without_a_noise_floor_neither_a_change_nor_a_rank_is_judged(make):
    later = make("b").host(COSTS | {"mine": 9000}, changed=["mine"]).save(noise_floor=None)
    comparison = compare([make("a").host(COSTS).save(), later])
    assert timing(comparison, "mine").method == changes.NO_NOISE_FLOOR
    assert comparison.sides[0].swaps == []
    with pytest.raises(InputError, match="cannot cancel"):
        apply_gate(comparison, 5)


def test_each_implementation_that_stands_in_has_a_line_and_is_named(make):
    later = make("b").chip("x@small", [2222]).chip("x@fast", [555]).save()
    text = as_markdown(compare([make("a").chip("x", [1000]).save(), later]))
    for part in ("2222<sup>a", "555<sup>b", "a</sup> This figure is of x@small"):
        assert part in text


def test_a_timing_does_not_answer_for_counted_operations(make):
    comparison = compare(
        [make("a").host(COSTS).counts("mine").save(), make("b").host(COSTS).save()]
    )
    with pytest.raises(InputError, match=r"(?s)no figure.*mine@own"):
        apply_gate(comparison, 5)


def test_there_are_no_more_runs_than_letters(make):
    with pytest.raises(InputError, match="27 runs are more than the limit of 26"):
        compare([make("a").chip("x", [1]).save()] * 27)


def test_ticks_are_never_divided_by_cycles(make):
    counted = make("b", cpu="Model B").host(COSTS, clocks=("cycles", "time")).save()
    comparison = compare([make("a").host(COSTS).save(), counted])
    assert {change.metric for change in comparison.changes} == {"time", "signature"}
    assert timing(comparison, "mine").verdict == "not judged"
    assert "Model A \N{RIGHTWARDS ARROW} Model B" in as_markdown(comparison)


def test_one_cycle_is_a_change_and_other_draws_are_not(make):
    before = make("a").chip("steady", [100_000] * 2).chip("varied", [100, 300, 200, 500]).save()
    after = make("b").chip("steady", [100_001] * 2).chip("varied", [300, 100, 400, 350]).save()
    comparison = compare([before, after])
    assert [change.verdict for change in comparison.changes] == ["worse", "noise"]
    assert "1.000010" in as_markdown(comparison)


def test_a_lost_row_and_a_larger_size_trip_the_gate(make, user):
    make("a").chip("mine", [5]).host(COSTS).save()
    make("b").chip("mine", [], status="does-not-fit", reason="needs 9,000").host(
        COSTS, sizes={"mine": 80}
    ).save()
    error = user.run("compare", "a", "b", "--fail-above", 20, status=1).stderr
    assert "does-not-fit: needs 9,000" in error
    assert "signature +25.0%" in error


def test_only_a_clear_change_of_rank_is_named(make):
    before = make("a").host({"x": 100, "y": 200, "p": 1000, "q": 1002}).save()
    after = make("b", cpu="Model B").host({"x": 200, "y": 100, "p": 1002, "q": 1000}).save()
    [side] = compare([before, after]).sides
    assert [(swap.riser.after.label, swap.faller.after.label) for swap in side.swaps] == [
        ("y@own", "x@own")
    ]


def test_several_runs_and_targets_stand_side_by_side(make, user, tmp_path):
    name = "=a_b%"
    runs = [
        make("local").chip(name, [1000]).host(COSTS).save(),
        make("bench").chip(name, [1001], target="mega", basis="measured").save(),
        make("newer", compiler="cc 14").chip(name, [900]).chip("extra", [1]).save(),
    ]
    comparison = compare(runs)
    text = as_markdown(comparison)
    for part in ("B: mega", "C: avr-sim", "This figure is measured", "cc 14", "only in C"):
        assert part in text
    records = list(csv.DictReader(io.StringIO(as_csv(comparison))))
    assert [(one["scheme"], one["ratio"]) for one in records] == [
        (f"'{name}", "1.001"),
        (f"'{name}", "0.9"),
    ]
    assert regressions(comparison, 0) == []
    assert all(path.stat().st_size for path in write_all(comparison, tmp_path))
    document = r"\documentclass{article}\usepackage{array,booktabs,graphicx,siunitx}"
    (tmp_path / "paper.tex").write_text(document + r"\begin{document}\input{compare}\end{document}")
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    subprocess.run(latex, cwd=tmp_path, check=True, capture_output=True)


def test_runs_with_nothing_in_common_are_refused(make):
    with pytest.raises(InputError, match="no scheme in common"):
        compare([make("a").chip("x", [1]).save(), make("b").chip("y", [1]).save()])


def test_the_gate_times_an_edited_plugin_beside_its_old_build(user):
    source = user.add_scheme() / "toy.c"
    names = []
    for text in (source.read_text(), source.read_text() + "/* An edit. */\n"):
        source.write_text(text)
        names.append(user.bench("toy", operations=("sign",)).folder.name)
    rows = user.json("compare", *names, "--interleave", "--json")
    assert [row["method"] for row in rows if row["metric"] in ("time", "cycles")] == [
        changes.INTERLEAVED
    ]


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        (lambda run: run.chip("x", [5]).chip("y", [], status="unavailable"), "y@own on avr-sim"),
        (lambda run: run.chip("x", [5]), "y@own on avr-sim"),
        (lambda run: run.chip("x", [9], target="mega").chip("y", [9], target="mega"), "x@own"),
    ],
)
def test_the_gate_passes_nothing_that_it_did_not_judge(make, later, cause):
    comparison = compare([make("a").chip("x", [5]).chip("y", [5]).save(), later(make("b")).save()])
    with pytest.raises(InputError, match=f"(?s)no figure.*{cause}"):
        apply_gate(comparison, 5)


def test_fewer_strata_are_not_the_start_of_more(make):
    finer = make("a").chip("x", list(range(100, 900, 25))).save()
    [change] = compare([finer, make("b").chip("x", list(range(137, 900, 100))).save()]).changes
    assert (change.verdict, round(change.ratio.value, 2)) == ("noise", 1)
