"""The committed reference run, and the manual's figures that come from it."""

import re

import pytest

from sigbench.paths import DATA
from sigbench.plugins.parameters import earlier_texts, join_spec
from sigbench.plugins.security import security_of
from sigbench.store.runs import REFERENCE, Run
from tests.support.pages import examples
from tests.support.plugins import CATALOG

RUN = Run(REFERENCE)
PAPERS = ("esem", "semecs", "inf-hors", "secure-boot", "chips")
CHIPS = ("avr-sim", "cortex-m0plus", "ibex", "cortex-m4")


def test_it_is_a_whole_run_with_a_reason_for_every_gap():
    assert RUN.manifest.settings.full
    assert set(RUN.manifest.groups) == set(PAPERS)
    gaps = [row for row in RUN.rows if row.status != "ok"]
    assert [row for row in gaps if row.failed or not row.reason or "--full" in row.reason] == []


@pytest.mark.parametrize("paper", PAPERS)
def test_it_gives_each_papers_tables_without_a_compiler(user, monkeypatch, paper):
    monkeypatch.setenv("PATH", "")
    user.run("tables", paper, "--run", "reference")
    report = (user.root / "paper-tables" / paper / "out" / f"{paper}.md").read_text()
    assert ("## Claims" in report) == (paper != "secure-boot")
    assert "does not have it" not in report


def test_the_readmes_table_is_what_its_paper_gives(user, monkeypatch):
    monkeypatch.setenv("PATH", "")
    [paper] = [one for one in examples("../README.md") if one.language == "toml"]
    user.write(paper.file, paper.text)
    user.run("tables", "mine", "--run", "reference")
    generated = (user.root / "paper-tables/mine/out/sensor.md").read_text()
    table = "".join(re.findall(r"^\|.*\n", generated, re.MULTILINE))
    assert table.count("\n") == 9
    assert table in (DATA / "README.md").read_text()


def stored(spec, target, metric, operations=("sign",), message_bytes=32):
    variant = CATALOG.resolve(spec, RUN.manifest.platform(target))
    texts = (variant.parameter_text, *earlier_texts(variant.parameters, variant.manifest))
    specs = {join_spec(variant.scheme.name, text, variant.implementation_name) for text in texts}
    return [
        row
        for row in RUN.rows
        if (row.target, row.metric, row.message_bytes) == (target, metric, message_bytes)
        and row.operation in operations
        and row.spec in specs
    ]


def findings(heading):
    """The cells of each row of that section's table that names a scheme."""
    page = (DATA / "docs" / "findings.md").read_text()
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = re.findall(r"^\| `(\S+)` \|(.*)\|$", section, re.MULTILINE)
    assert len(lines) > 5
    return [
        (spec, *(cell.strip().replace(",", "") for cell in rest.split("|"))) for spec, rest in lines
    ]


def three_digits(number):
    return float(f"{number:.3g}")


def test_the_findings_signing_figures_are_the_runs():
    for spec, bits, cycles, flash, ram, host in findings("Signing in the three papers"):
        assert int(bits) == security_of(CATALOG.resolve(spec)).security_bits
        for metric, printed in (("cycles", cycles), ("flash", flash), ("ram", ram)):
            if printed[:1].isdigit():
                [row] = stored(spec, "avr-sim", metric)
                assert row.mean_low - 0.5 <= int(printed) <= row.mean_high + 0.5
        assert float(host) in [
            three_digits(row.median / 1000) for row in stored(spec, "host", "time")
        ]
    for spec, *counts in findings("Signing on four chips"):
        means = [round(row.mean) for chip in CHIPS for row in stored(spec, chip, "cycles")]
        assert means == list(map(int, counts))


def test_the_findings_verifiers_are_the_runs():
    for spec, *times, flash, ram in findings("Verifying firmware"):
        columns = [*((chip, 1024) for chip in CHIPS), ("cortex-m4", 128 * 1024)]
        for printed, (chip, length) in zip(times, columns, strict=True):
            rows = stored(spec, chip, "time", ("load-verifier", "verify"), length)
            assert float(printed) == three_digits(sum(row.mean for row in rows) / 1e6)
        for metric, printed in (("flash", flash), ("ram", ram)):
            [row] = stored(spec, "cortex-m4", metric, ("verify",), 1024)
            assert int(printed) == row.max
