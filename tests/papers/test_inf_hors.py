"""The INF-HORS paper: what it has measured, and what its tables make of that."""

import pytest

from sigbench.papers.description import load_paper
from sigbench.papers.syntax import Reference
from sigbench.paths import DATA
from sigbench.pipeline.requests import resolution_of
from sigbench.plugins.catalog import Catalog
from sigbench.workspace import Workspace
from tests.papers.synthetic import Synthetic

PAPER = load_paper(DATA / "paper-tables" / "inf-hors")


def test_only_the_published_set_is_verified_under_encryption():
    asked = {one.scheme: set(one.operations) for one in PAPER.requests() if one.target == "host"}
    assert asked["inf-hors:corrected"] == {"sign", "load-signer"}
    assert {"sign", "offline", "online", "verify", "offline-all"} <= asked["inf-hors"]
    assert "sign" not in asked["inf-hors@helib"]


def test_every_row_of_the_first_two_tables_has_its_qualitative_facts(tmp_path):
    catalog = Catalog(Workspace(tmp_path))
    for table in PAPER.description.tables[:2]:
        facts = {PAPER.quantities[column].fact for column in table.columns} - {""}
        assert facts
        for name in table.row_names:
            assert facts <= resolution_of(catalog, PAPER.rows[name].scheme, "host").facts.keys()


def test_a_published_figure_is_lost_or_labelled_as_the_journal_versions():
    for figure in PAPER.published.values():
        assert bool(figure.digits) == ("journal version" in figure.source)


def test_storage_is_a_key_and_a_certificate_a_signer_or_else_one_key(tmp_path):
    run = Synthetic().host("dilithium2", public_key=1312, signature=2420)
    ours = run.host("inf-hors", public_key=2**25).ours(PAPER, tmp_path)
    totals = [ours.value(Reference(row, "total_storage")).number for row in ("dilithium", "inf")]
    assert totals == [3732 * 2**20, 2**25]


def test_the_corrected_sets_verification_is_derived_and_says_from_what(tmp_path):
    run = Synthetic().host("inf-hors:corrected").long("inf-hors", "verify", 160, note="the whole")
    value = run.ours(PAPER, tmp_path).value(Reference("corrected", "verify_time"))
    assert (value.number, value.basis) == (pytest.approx(250), "derived")
    assert "INF-HORS, k = 16: The whole." in value.notes
