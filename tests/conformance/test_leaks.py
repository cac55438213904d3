import pytest

from sigbench.conformance import cycles
from sigbench.errors import InputError
from tests.conformance.support import (
    SMALL,
    failure_of,
    line_of,
    plant,
    result_of,
    while_signing,
)
from tests.support.workspaces import only

TARGETS = ["host", "avr-sim"]
SLOW_DOWN = "for (volatile uint8_t i = 0; i < 9; i++) {}"


@pytest.fixture(autouse=True)
def few_keys(monkeypatch):
    monkeypatch.setattr(cycles, "CYCLE_BUDGET", 0)


def branch_on(value, before=""):
    return while_signing(f"{before}\n    if ({value} & 1) {{\n        {SLOW_DOWN}\n    }}")


@pytest.mark.parametrize("target", TARGETS)
def test_a_secret_dependent_branch_is_named_with_its_line(user, target):
    source = plant(user, branch_on("key->seed[3]"))
    message = failure_of(user, "timing-leaks", target=target)
    assert "a branch depends on a secret" in message
    assert f"{line_of(source, 'seed[3]')} in sb_sign" in message


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "fill",
    ["sb_random_bytes(signer->random, &x, 1)", "sb_flash_read(&x, signer->secret_table + N, 1)"],
)
def test_randomness_and_the_table_are_secret(user, target, fill):
    plant(user, branch_on("x", f"uint8_t x; {fill};"))
    assert "a branch depends on a secret" in failure_of(user, "timing-leaks", target=target)


def test_what_a_load_derives_from_the_key_stays_secret(user):
    load = "int sb_load_signer(const sb_signer *s) {\n*(uint8_t *)s->cache = s->secret_key[20];\n"
    plant(
        user,
        ("uint64_t sb_index(", load + "return SB_OK;\n}\nuint64_t sb_index("),
        branch_on("*(uint8_t *)signer->cache"),
        manifest=[("[sizes]", "[sizes]\nsigner_cache = 1")],
    )
    assert "a branch depends on a secret" in failure_of(user, "timing-leaks")


def test_a_secret_address_leaks_only_where_there_is_a_cache(user):
    source = plant(user, while_signing("static volatile uint8_t box[256]; box[key->seed[0]]++;"))
    message = failure_of(user, "timing-leaks")
    assert f"an address depends on a secret at {source.parent}/{line_of(source, 'box')}" in message
    assert result_of(user, "timing-leaks", target="avr-sim").status == "passed"


@pytest.mark.parametrize("target", TARGETS)
def test_a_declassified_value_may_be_branched_on_and_hides_no_other(user, target):
    declared = branch_on("out->chains[0][0]", "sb_declassify(out->chains[0], N);")
    source = plant(user, declared)
    assert result_of(user, "timing-leaks", target=target).status == "passed"
    source.write_text(source.read_text().replace(*branch_on("out->chains[1][0]")))
    assert line_of(source, "chains[1][0]") in failure_of(user, "timing-leaks", target=target)


def test_a_range_is_public_only_if_the_manifest_says_so(user):
    plant(user, manifest=[("secret_key = [[0, 16]]", "")])
    assert "a branch depends on a secret" in failure_of(user, "timing-leaks", target="avr-sim")


def test_a_range_past_the_key_is_refused(user):
    plant(user, manifest=[("[[0, 16]]", '[[0, "30 + h + 1"]]')])
    with pytest.raises(InputError, match=r"leaks.public.secret_key: \[0, 33\] is no range"):
        result_of(user, "timing-leaks")


def test_an_accepted_leak_is_noted_on_its_platform_and_still_stored_as_one(user):
    accepted = '[leaks.accepted]\nhost = "as in the paper"\n[leaks.public]'
    plant(user, branch_on("key->seed[3]"), manifest=[("[leaks.public]", accepted)])
    result = result_of(user, "timing-leaks")
    assert result.status == "noted"
    assert result.message.endswith("accepted: as in the paper")

    rows = user.bench(SMALL, targets=TARGETS, operations=("timing-leaks",)).rows
    host, chip = (only(rows, target=target, metric="leaks") for target in TARGETS)
    assert (host.median, host.note) == (1, "as in the paper")
    assert (chip.median, chip.basis) == (1, "simulated")
    assert " at scheme.c:" in chip.note


def test_a_paper_has_columns_for_leaks(user):
    plant(user, while_signing("static volatile uint8_t box[256]; box[key->seed[0]]++;"))
    user.write(
        "paper-tables/leaks/paper.toml",
        f"""format = 1
[[tables]]
name = "found"
rows = ["{SMALL}"]
columns = ["timing_leak", "avr_timing_leak"]
""",
    )
    run = user.bench(SMALL, targets=TARGETS, operations=("timing-leaks",))
    user.run("tables", "leaks", "--run", run.folder.name)
    table = (user.workspace.paper_output("leaks") / "found.md").read_text()
    [row] = [line for line in table.splitlines() if "found" in line and line.startswith("|")]
    assert [cell.split()[0][:4] for cell in row.split("|")[2:4]] == ["foun", "none"]
    assert "n address depends on a secret at scheme.c" in table
