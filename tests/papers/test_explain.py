"""`sigbench explain`, and a sweep of flags from the compiler to the trace."""

import re
from functools import partial

import pytest

from sigbench.errors import InputError
from sigbench.measure.task import Settings
from sigbench.papers.description.loading import load_paper
from sigbench.papers.rendering.explain import Explainer, cell_names
from sigbench.paths import DATA
from sigbench.pipeline.reproduction import Order, Reproduction
from tests.papers.synthetic import Synthetic, every_row_measured, table, write_paper


def traced(explainer, cell):
    return "\n".join(explainer.trace(cell).lines())


def test_a_derived_cell_is_traced_to_samples_sources_flags_and_machine(tmp_path):
    paper = write_paper(tmp_path, table(["a"], ["sign_energy"]), ["a,sign_energy,1.0,mJ"])
    ours = Synthetic(cpu="Desk").chip("a", list(range(159_995, 160_006))).ours(paper, tmp_path)
    text = traced(Explainer(ours), "a.sign_energy")
    for part in (
        "a.sign_energy = 1.00 mJ (derived)",
        "published: 1.0 mJ (unknown; published.csv, line 2)",
        "verdict: matches",
        "formula: avr_cycles * cycle_joules",
        "cycle_joules = 6.25e-09 (constant)",
        "a.avr_cycles = 160000 cycles (simulated)",
        "samples: the mean of 11",
        "159995, index 0",
        "and 3 more",
        "machine: Desk",
        "flags: -O2",
        "5ee0  schemes/any/sign.c",
    ):
        assert part in text
    assert "160005, index" in traced(Explainer(ours, whole=True), "a.sign_energy")


def test_a_cited_cell_a_missing_cell_and_a_misspelt_one(tmp_path):
    description = table(["a", "b"], ["signature"], "[rows.b]\ncited = 'Elsewhere'")
    run = Synthetic().refused("a", "host", "failed", "it crashed")
    explainer = Explainer(
        run.ours(write_paper(tmp_path, description, ["b,signature,9,B"]), tmp_path)
    )
    assert "reason: It crashed." in traced(explainer, "a.signature")
    assert "cited from Elsewhere: 9 B" in traced(explainer, "b.signature")
    with pytest.raises(InputError, match=r"did you mean 'a\.signature'"):
        explainer.trace("a.signatur")


@pytest.mark.parametrize("name", ["esem", "semecs", "inf-hors"])
def test_every_cell_of_a_built_in_paper_has_a_trace(tmp_path, name):
    paper = load_paper(DATA / "paper-tables" / name)
    explainer = Explainer(every_row_measured(paper).ours(paper, tmp_path))
    for cell in {cell for cells in cell_names(paper).values() for cell in cells}:
        assert explainer.trace(cell).parts, cell


def test_swept_flags_reach_the_compiler_and_share_one_batch(user, monkeypatch):
    monkeypatch.setattr("sigbench.pipeline.reproduction.Settings", partial(Settings, samples=3))
    user.add_scheme()
    sweep = "sweep.flags = ['-O0', '-O2']"
    user.write(
        "paper-tables/mine/paper.toml", f"format = 1\n{table(['toy'], ['sign_time'], sweep)}"
    )
    reproduction = Reproduction(user.workspace, Order(papers="mine"))
    [batch] = reproduction.plan.jobs
    reproduction.step(batch).measure()
    run = reproduction.gather()
    assert {row.flags for row in run.rows if row.status == "ok"} == {"-O0", "-O2"}
    assert len({build.identity for build in run.manifest.builds}) == 2
    assert "toy[flags=-O0].sign_time = " in user.run("explain", "mine").stdout
    text = user.run("explain", "mine", "toy[flags=-O0].sign_time").stdout
    assert re.search(r"flags: .*-O3 .*-O0$", text, re.MULTILINE)
    assert "schemes/toy/" in text
