"""Time and bytes against the number of signatures."""

import pytest

from sigbench.errors import InputError
from sigbench.papers.description.syntax import Reference
from sigbench.papers.grid import plain
from sigbench.papers.rendering.explain import Explainer
from sigbench.papers.rendering.figures.captions import caption_notes
from sigbench.papers.rendering.figures.drawing import draw_panels
from sigbench.papers.rendering.macros import collect_macros
from sigbench.papers.rendering.tables import lay_out
from sigbench.papers.values.value import Missing
from sigbench.paths import DATA
from tests.papers.synthetic import Synthetic, table, write_paper
from tests.papers.test_security import drawn

ROWS = ["folds", "batches", "plain"]
TIME = "verify_many_time"


def measured():
    """One by one, a signature takes 10 µs; in a batch 5, and in an aggregate 2."""
    run = Synthetic()
    for count, keys in ((1, 1), (16, 1), (16, 4), (16, 16), (64, 1)):
        at = {"signatures": count, "keys": keys}
        for name in ROWS:
            run.host(name, "verify-each", 10_000 * count, 0, subject=at, signature=64 * count)
        for operation in ("aggregate", "verify-aggregate"):
            run.host("folds", operation, 2000 * count + keys, 0, subject=at, signature=48)
        if keys == 1:
            run.host("batches", "verify-batch", 5000 * count, 0, subject=at, signature=64 * count)
        else:
            reason = "it takes the signatures of one key only"
            run.refused("batches", "host", "unavailable", reason, "verify-batch", subject=at)
    for name in ROWS:
        run.host(name).host(name, "verify", 10_000).host(name, "load-verifier", 20_000, 0)
    for name in ROWS:
        run.state(name, aggregates=name == "folds", verifies_batches=name == "batches")
    return run


def laid_out(tmp_path, description):
    ours = measured().ours(write_paper(tmp_path, description), tmp_path)
    return ours, lay_out(ours, ours.paper.description.tables[0])


def cells(grid):
    return [line for section in grid.sections for line in section.lines]


def texts(grid):
    return [list(map(plain, line)) for line in cells(grid)]


def test_each_scheme_is_verified_in_its_own_way_and_says_so(tmp_path):
    columns = [TIME, f"{TIME}_per_signature", "verify_many_bytes", "verify_batch_time", "signature"]
    ours, grid = laid_out(tmp_path, table(ROWS, columns))
    assert texts(grid) == [
        ["folds, aggregate, one key", "128", "2.00", "48", "not offered", "64"],
        ["batches, batch, one key", "320", "5.00", "4096", "320", "64"],
        ["plain, one by one, one key", "640", "10.0", "4096", "not offered", "64"],
    ]
    assert (
        "64 signatures at once. Done beforehand, and timed apart: loading keys and aggregating."
    ) in grid.notes
    remarks = {one.name: one.remark for one in collect_macros(ours, [])}
    assert remarks["MineBatchesVerifyManyTime"] == "µs, measured, 64 signatures, one key, batch"
    trace = "\n".join(Explainer(ours).trace(f"folds.{TIME}_per_signature").lines())
    assert "verify-aggregate of folds@own on host, 32-byte messages, 64 at once under one" in trace
    assert "divided by the number of signatures, 64" in trace


def test_a_batch_of_one_key_gives_way_under_several(tmp_path):
    _, grid = laid_out(tmp_path, table(ROWS, [TIME], "signatures = 16\nkeys = [1, 'each']"))
    assert [(one.name, one.group) for one in grid.columns[1:]] == [
        (f"{TIME}_of_16_under_1", "One key: 16 signatures"),
        (f"{TIME}_of_16_under_each", "A key each: 16 signatures"),
    ]
    assert texts(grid)[1] == ["batches, batch or one by one", "80", "160"]
    assert [one.notes for one in cells(grid)[1][1:]] == [
        (),
        ("One by one under several keys, as its batch takes only one.",),
    ]


def test_rows_and_quantities_set_their_own_and_are_labelled(tmp_path):
    own = """
        [rows]
        slow = { scheme = 'folds', verify_by = 'each', signatures = 16, keys = 4 }
        [quantities.cold]
        metric = 'time'
        unit = 'us'
        operation = 'verify-many'
        signatures = 16
        with_loading = true
    """
    _, grid = laid_out(tmp_path, table(["slow", "folds"], [TIME, "cold"]) + own)
    assert texts(grid) == [
        ["folds, one by one, 16 signatures, 4 keys", "160", "240"],
        ["folds, aggregate, 64 signatures, one key", "128", "52.0"],
    ]
    assert grid.columns[2].group == "16 signatures"


def test_a_cited_row_is_not_labelled_as_if_it_were_measured(tmp_path):
    rows = "[rows]\nours = { scheme = 'folds', signatures = 16 }\ntheirs = { cited = 'Theirs' }"
    paper = write_paper(tmp_path, table(["ours", "theirs"], [TIME], rows), [f"theirs,{TIME},9,us"])
    grid = lay_out(measured().ours(paper, tmp_path), paper.description.tables[0])
    assert [line[0] for line in texts(grid)] == ["folds, aggregate, one key", "Theirs"]


def test_a_ratio_per_signature_is_of_the_shares(tmp_path):
    own = f"[quantities]\ngain = {{ formula = 'verify_time / {TIME}_per_signature' }}"
    ours, _ = laid_out(tmp_path, table(["folds"], ["gain"]) + own)
    assert ours.value(Reference("folds", "gain")).number == pytest.approx(5, rel=0.01)


def test_bold_compares_equal_counts(tmp_path):
    keys = "bold_best = true\nsweep = { signatures = [1, 16] }"
    _, grid = laid_out(tmp_path, table(ROWS, [TIME], keys))
    assert [plain(label) for label, time in cells(grid) if time.bold] == [
        "folds, 1 signature, aggregate, one key",
        "folds, 16 signatures, aggregate, one key",
    ]


def test_a_sweep_draws_a_line_for_each_scheme_that_has_the_operation(tmp_path):
    keys = f"rows = {ROWS}\ncolumns = ['aggregate_time']\nsweep = {{ signatures = [1, 16, 64] }}"
    ours, figure, panel = drawn(tmp_path, measured(), keys)
    draw_panels(ours, figure, [panel])
    [line] = panel.get_lines()
    assert (line.get_gid(), panel.get_xlabel()) == ("folds, one key", "Signatures at once")
    assert list(line.get_xdata()) == [1, 16, 64]
    assert list(line.get_ydata()) == pytest.approx([2.001, 32.001, 128.001])
    assert caption_notes(ours, figure)[0][-1] == (
        "batches; plain: Not offered. It has no aggregates."
    )


def test_an_aggregate_that_was_not_measured_is_not_replaced(tmp_path):
    run = Synthetic().host("a", "verify-each", subject={"signatures": 64})
    ours = run.state("a", aggregates=True).ours(
        write_paper(tmp_path, table(["a"], [TIME])), tmp_path
    )
    assert ours.value(Reference("a", TIME)) == Missing("not measured")


def test_a_schemes_own_step_and_a_papers_own_constant_keep_their_names(tmp_path):
    own = """
        [constants]
        update_time = 2
        [quantities]
        aggregate_time = { metric = 'time', operation = 'aggregate' }
    """
    run = Synthetic().host("a", "aggregate", 700, 0).state("a", aggregates=False)
    ours = run.ours(write_paper(tmp_path, table(["a"], ["aggregate_time"]) + own), tmp_path)
    assert texts(lay_out(ours, ours.paper.description.tables[0])) == [["a", "700"]]


@pytest.mark.parametrize(
    ("columns", "keys", "cause"),
    [
        (TIME, "signatures = 0", "greater than or equal to 1"),
        (TIME, "signatures = [true]", "whole number"),
        (TIME, "keys = 'all'", 'from 1 to 4096, or "each"'),
        (TIME, "keys = 65", "65 keys are more than its signatures, which are 64"),
        (TIME, "sweep = { keys = [1, 128] }", "128 keys are more"),
        (TIME, "signatures = 5000\nkeys = 'each'", "at most 4096 signatures"),
        (TIME, "sweep = { signatures = [2], keys = [2] }", "exactly one of"),
        (TIME, "signatures = 2\nsweep = { signatures = [2] }", "sweep would not vary"),
        ("verify_time", "sweep = { signatures = [1, 2] }", "no column would vary"),
        ("verify_time", "keys = 2", "none of its columns rests on many signatures"),
        ("verify_time", "[rows]\na = { scheme = 'a', keys = 2 }", "'keys' has no effect"),
        ("verify_each_time", "[rows]\na = { scheme = 'a', verify_by = 'batch' }", "no effect"),
        ("sign_time", "[quantities.sign_time]\nsignatures = 2", "needs one of the operations"),
        (TIME, f"[quantities.{TIME}]\ntarget = 'avr-sim'", "does not measure"),
    ],
)
def test_what_cannot_be_meant_is_refused(tmp_path, columns, keys, cause):
    with pytest.raises(InputError, match=rf"(?s)paper\.toml.*{cause}"):
        write_paper(tmp_path, table(["a"], [columns], keys))


def test_the_manuals_example_asks_for_each_workload(tmp_path):
    manual = (DATA / "docs/reference/paper-many.md").read_text(encoding="utf-8")
    example = manual.split("```toml\nformat = 1\n")[1].split("```")[0]
    requests = write_paper(tmp_path, example).requests()
    assert {(one.signatures, one.keys) for one in requests} == {
        *((1, 1), (16, 1), (256, 1), (256, 256))
    }
    assert {one.operations for one in requests} == {
        ("verify-aggregate", "verify-batch", "verify-each", "load-verifier")
    }
