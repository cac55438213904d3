"""A forward-secure signer pays for the update of its key."""

import pytest

from sigbench.measure.records import UPDATED_APART
from sigbench.papers.description.syntax import Reference
from sigbench.papers.rendering.explain import Explainer
from sigbench.papers.rendering.figures.lives import lives
from sigbench.papers.values.sources import NO_UPDATE, WITH_UPDATE, WITHOUT_UPDATE
from tests.papers.synthetic import Synthetic, table, write_paper
from tests.papers.test_security import drawn

SENSOR = """
[energy.sensors]
s = { volts = 3, milliamps = 1, period_seconds = 1, read_milliseconds = 1 }
"""


def measured(updates=3000):
    """`whole` does in one call what `split` does in two."""
    run = Synthetic().chip("whole", 4000, stack=500).host("whole", time=4000, jitter=0)
    run.chip("split", 1000).chip("split", updates, "update-key", stack=500)
    run.host("split", time=1000, jitter=0, note=UPDATED_APART, **{"count:hash": 2})
    run.host("split", "update-key", 3000, 0, **{"count:hash": 1})
    return run.state("whole", updates_key=False)


def values(tmp_path, run, columns):
    ours = run.ours(write_paper(tmp_path, table(["split", "whole"], columns) + SENSOR), tmp_path)
    return ours, lambda row, column: ours.value(Reference(row, column))


def test_all_that_rests_on_signing_includes_the_update(tmp_path):
    columns = ["sign_time", "sign_clock", "avr_cycles", "avr_stack", "sign_energy", "s_share"]
    ours, value = values(tmp_path, measured(), columns)
    for column in columns:
        split, whole = value("split", column), value("whole", column)
        assert (split.number, split.basis) == (pytest.approx(whole.number), whole.basis)
        assert (split.notes, whole.notes) == ((WITH_UPDATE,), ())
    assert "plus update-key:" in "".join(Explainer(ours).trace("split.sign_energy").lines())
    assert "update-key" in ours.paper.requests()[0].operations


def test_the_parts_have_columns_and_signing_alone_has_a_note(tmp_path):
    _, value = values(tmp_path, measured(), ["avr_sign_only_cycles", "avr_update_cycles"])
    alone = value("split", "avr_sign_only_cycles")
    assert (alone.number, alone.notes) == (1000, (WITHOUT_UPDATE,))
    assert value("split", "avr_update_cycles").number == 3000
    assert value("whole", "avr_sign_only_cycles").notes == ()
    assert value("whole", "avr_update_cycles").status == "–"


def test_counts_add_up(tmp_path):
    own = "[quantities]\nhashes = { metric = 'count:hash' }"
    ours = measured().ours(write_paper(tmp_path, table(["split"], ["hashes"], own)), tmp_path)
    assert ours.value(Reference("split", "hashes")).number == 3


def test_signing_has_no_figure_without_its_update(tmp_path):
    _, value = values(tmp_path, Synthetic().host("split", note=UPDATED_APART), ["sign_time"])
    assert value("split", "sign_time") == NO_UPDATE


def test_a_slow_update_overruns_the_period(tmp_path):
    _, value = values(tmp_path, measured([10, 10, 10, 17_000_000]), ["s_life"])
    assert any("overrun" in note for note in value("split", "s_life").notes)


def test_a_keys_life_is_drawn_with_its_updates(tmp_path):
    keys = "kind = 'life'\nrows = ['split']\ncolumns = ['avr_cycles']"
    ours, figure, _ = drawn(tmp_path, measured([1, 2, 3, 4]), keys)
    assert [life.costs for life in lives(ours, figure)] == [[1001, 1002, 1003, 1004]]
