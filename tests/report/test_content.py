"""What the HTML report says, read from the data in the page."""

import json
import re

import pytest

from sigbench.papers.verdicts.claims import CLAIM_VERDICTS
from sigbench.pipeline.report import report_page
from sigbench.report.numbers import readable, readable_interval
from sigbench.report.page import render_page
from sigbench.store.runs import find_run
from sigbench.workspace import Workspace
from tests.compare.made_up import RunMaker
from tests.papers.synthetic import Synthetic, table, write_paper


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])


def rendered(*runs, papers=(), **facts):
    """`facts` are by scheme."""
    return render_page(runs, papers, lambda _, row: facts.get(row.scheme, {}))


def rows(page, section):
    """Each as its cells by the titles of their columns."""
    first = data_of(page)["tables"][section][0]
    titles = [column["title"] for column in first["columns"]]
    cells = (
        [{"text": one} if isinstance(one, str) else one for one in row] for row in first["rows"]
    )
    return [dict(zip(titles, row, strict=True)) for row in cells]


def texts(page, section, *titles):
    return [[row[title].get("text", "") for title in titles] for row in rows(page, section)]


@pytest.mark.parametrize(
    ("number", "unit", "error", "text"),
    [
        (18_764.25, "ns", 230, "18.8 µs"),
        (136_412_345_678, "ns", 1.4e10, "140 s"),
        (294.31, "ns", 3.5, "294 ns"),
        (2_628_125, "ns", 0, "2.63 ms"),
        (42_050, "cycles", 0, "42,050 cycles"),
        (47_195_159.3, "cycles", 800_000, "47,200,000 cycles"),
        (900, "cycles", 5000, "900 cycles"),
        (33_408, "bytes", 0, "33,408 B"),
        (953_987_072, "bytes", 0, "910 MiB"),
        (0, "bytes", 0, "0 B"),
    ],
)
def test_a_figure_has_a_readable_unit_and_no_digit_finer_than_its_error(number, unit, error, text):
    assert readable(number, unit, error) == text


def test_the_ends_of_an_interval_share_a_unit():
    assert readable_interval(981, 1043, "ns") == "0.98 to 1.04 µs"


def test_a_scheme_has_one_row_for_all_its_targets_and_a_weak_one_comes_last(tmp_path):
    run = Synthetic()
    for name, cycles in (("dear", 9000), ("weak", 10), ("cheap", 500)):
        run.host(name, time=2000).host(name, "verify", 3e6).chip(name, cycles)
    sound = {"security_bits": 128, "post_quantum": True, "stateful": False}
    page = rendered(run.store(tmp_path), cheap=sound, weak={"security_bits": 48})
    titles = ("Scheme", "Bits", "Signing cycles", "RAM", "Signing", "Verifying", "Properties")
    assert texts(page, "schemes", *titles) == [
        ["cheap", "128", "500", "500 B", "2.00 µs", "3.00 ms", "post-quantum"],
        ["dear", "not stated", "9,000", "500 B", "2.00 µs", "3.00 ms", ""],
        ["weak", "48", "10", "500 B", "2.00 µs", "3.00 ms", ""],
    ]
    assert [row["Scheme"].get("flag") for row in rows(page, "schemes")][1:] == [
        None,
        "weak: 48 bits",
    ]


def test_a_set_from_before_a_parameter_existed_is_not_taken_for_a_later_one(tmp_path):
    old = Synthetic().host("a", subject={"parameters": "K=4"}).store(tmp_path, "old")
    new = Synthetic().host("a", subject={"parameters": "K=4,digest=salted"}).store(tmp_path, "new")
    assert texts(rendered(old, new), "machines", "Scheme") == [["a"], ["a:digest=salted"]]


def test_long_jobs_and_rows_that_do_not_fit_appear(tmp_path):
    run = Synthetic().host("slow").long("slow", "verify", 136.4)
    run.long("bound", "verify", 561, basis="derived", note="a lower bound for this circuit")
    reason = "needs at least 283,100 bytes of RAM and has 8,192"
    run.refused("big", "avr-sim", "does-not-fit", reason, needs_bytes=283_100)
    page = rendered(run.store(tmp_path))
    assert texts(page, "long-jobs", "Scheme", "Time") == [["slow", "140 s"], ["bound", "≥ 560 s"]]
    assert texts(page, "absent", "Scheme", "Status", "Memory", "Reason") == [
        ["big", "does not fit", "≥ 276 KiB", reason]
    ]
    schemes = {row["Scheme"]["text"]: row for row in rows(page, "schemes")}
    assert schemes["slow"]["Verifying"]["remark"] == "long job"
    assert schemes["bound"]["Verifying"]["remark"] == "derived, long job"
    assert schemes["big"]["Signing cycles"]["text"] == "does not fit"
    assert schemes["big"]["RAM"]["at_least"]


def test_only_a_figure_with_an_interval_shows_one(tmp_path):
    run = Synthetic().host("a").long("b", "verify", 136.4).chip("c", 500)
    paragraphs = data_of(rendered(run.store(tmp_path)))["paragraphs"]
    with_interval = {text.split("@")[0] for text in paragraphs if "(95% interval" in text}
    assert with_interval == {"sign of a"}


def test_a_weaker_scheme_pushes_no_stronger_one_off_the_front(tmp_path):
    run = Synthetic()
    for name, cycles in {"weak": 1, "unstated": 2, "once": 3, "a": 4, "b": 5, "strong": 6}.items():
        run.chip(name, cycles)
    bits = {"weak": 48, "once": 128, "a": 123, "b": 128, "strong": 256}
    facts = {
        name: {"security_bits": one, "capacity": int(name == "once")} for name, one in bits.items()
    }
    [chart] = data_of(rendered(run.store(tmp_path), **facts))["charts"]["pareto"]
    assert {trace["name"]: trace["meta"]["labels"] for trace in chart["data"]} == {
        "security not stated": ["unstated"],
        "128 bits, one-time": ["once"],
        "128 bits": ["a"],
        "256 bits": ["strong"],
        "Weak": ["weak"],
        "Dominated": ["b"],
    }


def timed_ratios(*runs):
    lines = texts(rendered(*runs), "ratios", "Scheme", "Metric", "B/A", "Verdict")
    return {scheme: rest for scheme, metric, *rest in lines if metric != "signature"}


def test_two_runs_show_as_ratios_from_which_drift_is_taken_out(tmp_path):
    workspace = Workspace(tmp_path)
    old = RunMaker(workspace, "old").host({"fixed": 1000, "slower": 1000, "edited": 1000})
    old.chip("chip", [100_000]).chip("grown", [5])
    costs = {"fixed": 1000, "slower": 2000, "edited": 1000}
    new = RunMaker(workspace, "new").host(costs, drift=1.5, changed=("slower", "edited"))
    new.chip("chip", [99_999]).chip("grown", [], status="does-not-fit", reason="too large")
    ratios = timed_ratios(old.save(), new.save())
    assert {scheme: verdict for scheme, (_, verdict) in ratios.items()} == {
        "grown": "lost",
        "slower": "worse",
        "chip": "better",
        "fixed": "noise",
        "edited": "noise",
    }
    assert float(ratios["slower"][0].strip("▼×")) == pytest.approx(2, rel=0.02)
    assert ratios["chip"][0].startswith("▲ 0.99999")


def test_times_of_two_machines_are_not_divided(tmp_path):
    here = RunMaker(Workspace(tmp_path), "here").host({"a": 1000}).save()
    there = RunMaker(Workspace(tmp_path), "there", cpu="Model B").host({"a": 5000}).save()
    assert timed_ratios(here, there) == {"a": ["", "not judged"]}


def test_runs_with_nothing_in_common_still_make_a_page(tmp_path):
    runs = [RunMaker(Workspace(tmp_path), name).host({name: 1000}).save() for name in "ab"]
    [ratios] = data_of(rendered(*runs))["tables"]["ratios"]
    assert ratios["notes"] == ["Runs A and B have no scheme in common."]


def test_a_verdict_is_defined_and_has_its_ratio_shortfall_notes_and_errata(tmp_path):
    claim = """[[claims]]
        name = "lead"
        text = "It leads."
        formula = "b.avr_cycles / a.avr_cycles"
        stated = 8
        unit = "x"
        note = "A remark."
    """
    published = ["a,avr_cycles,320000,cycles", "a,sign_energy,9.00,mJ"]
    description = table(["a", "b"], ["avr_cycles", "sign_energy"], claim)
    paper = write_paper(tmp_path, description, published)
    ours = Synthetic().chip("a", 160_000).chip("b", 320_000).ours(paper, tmp_path)
    page = rendered(ours.results.run, papers=[ours])
    [row] = rows(page, "claims")
    assert row["Verdict"] == {"text": "holds in direction", "remark": "25% of the stated ratio"}
    assert (row["Ours"]["text"], row["Notes and errata"]["text"]) == ("2×", "A remark.")
    assert CLAIM_VERDICTS["holds in direction"] in page
    cycles, energy = texts(page, "cells", "Verdict", "Ours / published", "Notes and errata")
    assert cycles[:2] == ["better", "0.500"]
    assert energy[:2] == ["erratum", "should be 2.00 mJ"]
    assert energy[2].startswith("Erratum 1: ")
    assert "= 2.00 mJ, printed as 9.00 mJ" in page


def test_the_reference_run_marks_its_weak_sets_and_times_of_other_batches(tmp_path):
    workspace = Workspace(tmp_path)
    schemes = rows(report_page(workspace, [find_run(workspace, "reference")]), "schemes")
    named = {(row["Scheme"]["text"], row["Scheme"].get("remark")): row for row in schemes}
    assert len(named) == len(schemes)
    assert {("ed25519", None), ("ed25519@small", None)} <= set(named)
    only_verified = named["ed25519", "1,024-byte messages"]
    assert [only_verified[size]["text"] for size in ("Signature", "Public")] == ["64 B", "32 B"]
    flags = {row["Scheme"].get("flag") for row in schemes if "k=16" in row["Scheme"]["text"]}
    assert flags == {"weak: 48 bits"}
    assert any(row["Signing"].get("remark", "").startswith("batch of") for row in schemes)


def test_modelled_cycles_are_marked_and_leave_a_front_only_beyond_the_error(tmp_path):
    run = Synthetic()
    for name, cycles in (("least", 1000), ("near", 1040), ("far", 1100)):
        run.chip(name, cycles, target="cortex-m4").chip(name, 7, "verify", "cortex-m4")
    run.chips["cortex-m4"] = run.chips["cortex-m4"].model_copy(update={"error": 0.03})
    page = rendered(run.store(tmp_path))
    first = rows(page, "schemes")[0]
    cells = [first[title] for title in ("Signing cycles", "Verifying cycles", "Flash")]
    assert [cell.get("remark") for cell in cells] == ["modelled", "modelled", None]
    [chart] = data_of(page)["charts"]["pareto"]
    assert [trace["meta"]["labels"] for trace in chart["data"]] == [["least", "near"], ["far"]]
