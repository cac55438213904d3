"""Many signatures at once, and key updates, in the HTML report."""

import pytest

from tests.papers import test_key_updates, test_many
from tests.report.test_content import data_of, rendered, rows, texts


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return rendered(test_many.measured().store(tmp_path_factory.mktemp("many")))


def test_an_aggregate_is_not_taken_for_a_signature(page):
    assert texts(page, "schemes", "Signature") == [["64 B"]] * 3
    assert not any(row["Scheme"].get("remark") for row in rows(page, "schemes"))
    [chart] = data_of(page)["charts"]["pareto"]
    assert {size for trace in chart["data"] for size in trace["x"]} == {64}


def test_each_count_has_its_own_figures(page):
    titles = ("Operation", "Signatures", "Keys", "All", "Per signature", "Size")
    assert [row for row in texts(page, "many-figures", *titles) if row[0] == "verify-batch"] == [
        ["verify-batch", "1", "1", "5.0 µs", "5.0 µs", "64 B"],
        ["verify-batch", "16", "1", "80 µs", "5.0 µs", "1,024 B"],
        ["verify-batch", "64", "1", "320 µs", "5.0 µs", "4,096 B"],
    ]
    for chart in data_of(page)["charts"]["distributions"]:
        names = [trace["name"] for trace in chart["data"]]
        assert len(set(names)) == len(names)


def test_time_and_bytes_are_drawn_against_the_count_for_each_choice_of_keys(page):
    time, share, size = (
        {trace["name"]: dict(zip(trace["x"], trace["y"], strict=True)) for trace in chart["data"]}
        for chart in data_of(page)["charts"]["many"]
    )
    assert time["batches, verify-batch, one key"] == pytest.approx({1: 5e-6, 16: 8e-5, 64: 32e-5})
    assert share["plain, verify-each, 4 keys"] == pytest.approx({1: 1e-5, 16: 1e-5})
    assert size["folds, verify-aggregate, a key each"] == {1: 48, 16: 48}
    assert "batches, verify-batch, a key each" not in time


def test_signing_is_ranked_with_its_keys_update(tmp_path):
    page = rendered(test_key_updates.measured().store(tmp_path))
    split = next(row for row in rows(page, "schemes") if row["Scheme"]["text"] == "split")
    for title in ("Signing cycles", "Signing"):
        assert (split[title]["number"], split[title]["remark"]) == (4000, "with key update")
    on_chip = data_of(page)["charts"]["pareto"][0]
    assert [cost for trace in on_chip["data"] for cost in trace["y"]] == [4000, 4000]
