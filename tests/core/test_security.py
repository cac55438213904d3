"""Security as data: the manifest's keys, the rule for levels, `list`, and the built-in counts."""

import math
import re
from collections import Counter
from itertools import combinations, product

import pytest

from sigbench.errors import InputError
from sigbench.formula import evaluate
from sigbench.paths import DATA
from sigbench.pipeline.requests import resolution_of
from sigbench.plugins.catalog import Catalog
from sigbench.plugins.listing import entries
from sigbench.plugins.security import SOUND_BITS, is_weaker, mixes_levels, security_of
from tests.support.plugins import CATALOG

SIZES = "\n[sizes]\npublic_key = 1\nsecret_key = 1\nsignature = 1\n"
BUILT_IN = sorted(path.parent.name for path in DATA.glob("schemes/*/scheme.toml"))


def write(user, lines, tables=""):
    user.write("schemes/mine/scheme.toml", f"format = 1\n{lines}{SIZES}{tables}")


def facts(user, lines, tables="", spec="mine", target="host"):
    write(user, lines, tables)
    return resolution_of(Catalog(user.workspace), spec, target).facts


def bits(spec):
    return security_of(CATALOG.resolve(spec)).security_bits


def test_a_manifest_that_says_nothing_claims_nothing(user):
    assert facts(user, "") == {
        "title": "mine",
        "capacity": 0,
        "stateful": False,
        "forward_secure": False,
        "needs_servers": False,
        "designated_verifier": False,
        "aggregates": False,
        "verifies_batches": False,
        "updates_key": False,
    }


def test_the_level_follows_the_parameters_and_the_category_the_standard(user):
    lines = "security_bits = 'n * 8 - 0.4'\nnist_category = 1\nstandard_when = 'n == 16'"
    found = facts(user, lines, "[parameters]\nn = 16")
    assert (found["security_bits"], found["nist_category"]) == (128, 1)
    found = facts(user, lines, "[parameters]\nn = 16", "mine:n=10")
    assert (found["security_bits"], found.get("nist_category")) == (80, None)


def test_state_and_servers_follow_from_the_rest_of_the_manifest(user):
    found = facts(user, "capacity = 4", "state = 4\n[roles.helper]\nrequest = 1\nreply = 1")
    assert found["stateful"]
    assert found["needs_servers"]
    assert not facts(user, "", "[roles.authority]\nkey = 16")["needs_servers"]


@pytest.mark.parametrize(
    ("lines", "tables", "host", "avr"),
    [
        ("constant_time = true", "", True, True),
        ("constant_time = ['AVR']", "", False, True),
        ("constant_time = true", "[implementations.a]\nconstant_time = ['host']", True, False),
        ("constant_time = true", "[leaks.accepted]\nhost = 'a table'", False, True),
        ("", "[leaks.accepted]\navr = 'a branch'", None, False),
    ],
)
def test_constant_time_is_by_implementation_and_platform(user, lines, tables, host, avr):
    found = [facts(user, lines, tables, target=one) for one in ("host", "avr-sim")]
    assert [one.get("constant_time") for one in found] == [host, avr]


def test_facts_of_the_same_names_still_count(user):
    found = facts(user, "", "[facts]\npost_quantum = true\nsecurity_bits = 80\nstateful = 'no'")
    assert (found["post_quantum"], found["security_bits"], found["stateful"]) == (True, 80, "no")
    assert security_of(Catalog(user.workspace).resolve("mine")).weak
    assert facts(user, "", "[facts]\nsecurity_bits = 'about 128'")["security_bits"] == "about 128"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("capacity = 'comb(2^20, 2000)'", "more than 4,096 bits"),
        ("capacity = 'comb(2^4000, 2^3999)'", "a binomial has more than"),
        ("capacity = '2^4000 * 2^4000 * 2^4000 * 2^4000'", "more than 4,096 bits"),
        ("capacity = '1 << 9999'", "more than 4,096 bits"),
        ("capacity = '[2^60000]'", "no number"),
        ("capacity = 'log2'", "no number"),
        ("capacity = '(1).bits'", "cannot be evaluated"),
        pytest.param("capacity = 0x" + "f" * 5000, "too long", id="hexadecimal"),
        pytest.param("capacity = " + "9" * 5000, "too long", id="decimal"),
        ("security_bits = 'factorial(10^9)'", "a factorial has more than"),
        ("security_bits = 'sum(range(0, 10^12))'", "a range has more than"),
        ("security_bits = 'log2(comb(4, 5))'", "log2 needs a number above 0"),
        ("security_bits = '2.0^9999'", "no real number"),
        ("security_bits = '(-1)^0.5'", "no real number"),
        ("security_bits = 'min(128, 1e999 - 1e999)'", "no real number"),
        ("security_bits = '1 / 0'", "division by zero"),
        ("security_bits = nan", "no number from 0 to 4,096"),
        ("security_bits = -1", "no number from 0 to 4,096"),
        ("security_bits = '2^128'", "no number from 0 to 4,096"),
        ("security_bits = '1 < 2'", "no number from 0 to 4,096"),
        ("security_bits = '128 bits'", "not a formula"),
        ("security_bits = true", "a number or a formula"),
        ("stateful = true", "follows from having a capacity"),
        ("nist_category = 6", "from 0 to 5"),
        ("constant_time = ['arm']", "unknown platform 'arm'"),
        ("constant_time = 3", "true, false or the platforms"),
        ("require = ['log2(0)']", "require"),
        ("post_quantum = true\nfacts = { post_quantum = false }", "stated twice"),
        ("added_parameters = { n = 1 }", "no parameter"),
    ],
)
def test_a_bad_value_costs_the_list_only_that_scheme(user, lines, cause):
    write(user, lines)
    found, [problem] = entries(Catalog(user.workspace))
    assert "mine/scheme.toml" in problem
    assert cause in problem
    assert [entry.scheme for entry in found] == BUILT_IN


def test_only_the_result_of_a_formula_must_be_small():
    assert round(evaluate("log2(comb(2^20, 2000))", {})) == 20_944
    with pytest.raises(InputError):
        evaluate("log2(2^60000 * 2^60000)", {})


def test_list_shows_security_and_starts_no_job(user):
    text = user.run("list").stdout
    assert "published (48 bits: weak)" in text
    assert "128 bits, NIST category 2" in text
    assert "stateful, post-quantum, constant-time, needs servers, designated verifier" in text
    [horse] = [entry for entry in user.json("list", "--json") if entry["scheme"] == "horse"]
    assert horse["security"]["security_bits"] == 128
    assert horse["security_bits_of_sets"] == {"published": 65, "corrected": 128}
    assert not (user.root / "results").exists()


def test_a_new_manifest_shows_the_keys_and_claims_nothing(user):
    user.run("new", "mine")
    assert security_of(Catalog(user.workspace).resolve("mine")).security_bits is None
    path = user.root / "schemes/mine/scheme.toml"
    path.write_text(re.sub(r"(?m)^# (?=\w+ = )", "", path.read_text()))
    stated = security_of(Catalog(user.workspace).resolve("mine"))
    assert (stated.security_bits, stated.nist_category, stated.constant_time) == (128, 1, True)


@pytest.mark.parametrize(
    ("counts", "mixed", "weaker"),
    [
        ([123, 126, 128], False, []),
        ([255, 256], False, []),
        ([48, 48, 48, 126], True, [48, 48, 48]),
        ([48, 65], True, [48]),
        ([111, 112], True, [111]),
        ([123, 126, 256], True, [123, 126]),
        ([128, 256], True, [128]),
    ],
)
def test_levels(counts, mixed, weaker):
    assert mixes_levels(counts) == mixed
    assert [one for one in counts if is_weaker(one, counts)] == weaker


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bare_name_is_sound_or_its_page_says_why_it_cannot_be(name):
    variant = CATALOG.resolve(name)
    security = security_of(variant)
    assert None not in (security.post_quantum, security.constant_time)
    section = (DATA / f"docs/schemes/{name}.md").read_text().partition("\n## Security\n")[2]
    assert f"**{security.security_bits} bits" in section
    if security.security_bits < SOUND_BITS:
        assert not variant.parameters
        assert f"No parameters reach {SOUND_BITS} bits" in section


@pytest.mark.parametrize(
    ("name", "published", "sound"),
    [
        ("inf-hors", 48, 128),
        ("hors", 65, 120),
        ("horse", 65, 128),
        ("esem", 123, 123),
        ("esem-aes", 123, 123),
        ("esem2", 111, 123),
    ],
)
def test_the_papers_sets_and_the_sound_ones(name, published, sound):
    assert (bits(f"{name}:published"), bits(name)) == (published, sound)
    assert CATALOG.resolve(f"{name}:corrected") == CATALOG.resolve(name)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("inf-hors", (["k=1", "k=25"], ["plain", "randomised"], ["salted", "unsalted"])),
        ("hors", (["K=1", "K=4294967295"], ["plain", "randomised"], ["aes", "blake2s"])),
        ("esem", ([f"n=2^{i}" for i in range(1, 16)], [f"v={v}" for v in range(1, 65)])),
        ("bpv-ecdsa", ([f"v={v}" for v in range(32, 65)],)),
        ("slh-dsa", (["h=1,d=1", "h=57,d=19", "h=58,d=29", "h=72,d=6"], ["a=1,k=1", "a=18,k=64"])),
    ],
)
def test_every_choice_of_parameters_has_a_count(name, values):
    for chosen in product(*values):
        assert 0 <= bits(f"{name}:{','.join(chosen)}") <= 128


@pytest.mark.parametrize("capacity", [1, 2**10, 2**17, 2**32 - 1])
def test_the_count_for_hors_is_that_of_the_best_search(capacity):
    """The page's attack: guess at secrets, then find a message for the luckiest one-time key."""

    def work(guesses):
        p, found, tail = 2.0 ** (guesses - 128), -1, 1.0
        while capacity * tail >= math.log(2):
            found += 1
            tail -= math.comb(1000, found) * p**found * (1 - p) ** (1000 - found)
        return math.log2(2.0**guesses + (1024 / (24 + found)) ** 24)

    best = min(work(tenths / 10) for tenths in range(1100, 1250))
    assert best - 1 < bits(f"hors:K={capacity}") < best + 0.5


def test_the_count_for_bpv_is_the_birthday_bound_of_sums_of_two_subsets():
    n, v = 8, 3
    subsets = list(combinations(range(n), v))
    sums = Counter(tuple(sorted(a + b)) for a, b in product(subsets, repeat=2))
    chance = sum(count**2 for count in sums.values()) / len(subsets) ** 4
    formula = CATALOG.scheme("bpv-ecdsa").manifest.security_bits
    assert evaluate(formula, {"n": n, "v": v}) == pytest.approx(-math.log2(chance) / 2)
    assert [bits(f"bpv-ecdsa:v={v}") for v in (32, 43, 44)] == [107, 126, 128]


def test_slh_dsa_has_its_levels_only_with_room_for_2_to_the_64_signatures():
    for name in CATALOG.scheme("sphincs-plus").manifest.choices["set"]:
        ours, theirs = (CATALOG.resolve(f"{one}:{name}") for one in ("slh-dsa", "sphincs-plus"))
        assert security_of(ours) == security_of(theirs)
        assert bits(f"slh-dsa:{name}") in (int(name[5:8]), 255)
    assert bits("slh-dsa:h=56") < 64
    assert bits("slh-dsa:h=14") == 0
