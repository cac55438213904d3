"""Replays seeded inputs through the C entries, under ASan and UBSan."""

import random
import shutil

import pytest

from sigbench.paths import DATA
from sigbench.plugins.catalog import Catalog
from sigbench.workspace import Workspace
from tests.fuzz.mutations import mutated, resized, scaled
from tests.fuzz.targets import (
    SCHEMES,
    WORKERS,
    Target,
    counter_seeds,
    encode_commands,
    replay,
    worker_commands,
)
from tests.support.plugins import CATALOG

ANY_LENGTH = ("signature", "request", "reply", "aggregate")
SIGNERS_PARTS = ("secret-key", "secret-table", "state")


def scheme_inputs(spec, seeds):
    chooser = random.Random(spec)
    verifying, signing = SCHEMES[spec]
    for name, seed in seeds.items():
        which, content = seed[:1], seed[1:]
        count = signing if name in SIGNERS_PARTS else verifying
        count = count // 6 if name in ("message", "holder-key") else count
        yield from (which + mutated(chooser, content) for _ in range(scaled(count)))
        yield from (which + fill * len(content) for fill in (b"\0", b"\xff"))
        if name in ANY_LENGTH:
            yield from (which + one for one in resized(chooser, content))


def worker_inputs(spec, count):
    """Valid sessions with commands left out, moved, changed, cut short and damaged."""
    chooser = random.Random(spec)
    valid = worker_commands(CATALOG.resolve(spec))
    for _ in range(count):
        share = chooser.choice((0.1, 0.5, 0.9))
        commands = [one for one in valid if chooser.random() < share]
        for _ in range(4):
            kind, payload = chooser.choice(valid)
            changed = chooser.choice(
                (
                    (kind, payload and mutated(chooser, payload)),
                    (kind, payload[: chooser.randint(0, len(payload))]),
                    (kind | 0x80, payload),
                    (chooser.randrange(64), payload),
                )
            )
            commands.insert(chooser.randint(0, len(commands)), changed)
        yield encode_commands(commands)


def assert_harmless(program, inputs, record_property):
    record_property("executions", len(inputs))
    finding = replay(program, inputs)
    assert not finding, finding


@pytest.mark.parametrize("spec", SCHEMES)
def test_a_scheme_survives_every_changed_part(spec, tmp_path, record_property):
    target = Target("scheme", spec)
    program = target.build()
    seeds = target.seeds(program, tmp_path)
    assert {"signature", "message", "public-key"} < seeds.keys()
    assert_harmless(program, list(scheme_inputs(spec, seeds)), record_property)


def test_every_scheme_with_code_of_its_own_is_fuzzed():
    """The fuzzer runs on the host, and so does not reach code that is only for chips."""
    with_code = {
        name
        for name in Workspace(DATA).scheme_folders()
        for one in CATALOG.scheme(name).manifest.implementations.values()
        if "host" in one.targets and not one.adapter
    }
    assert with_code <= {CATALOG.resolve(spec).scheme.name for spec in SCHEMES}


@pytest.mark.parametrize("spec", WORKERS)
def test_a_worker_survives_any_commands(spec, record_property):
    inputs = list(worker_inputs(spec, scaled(200)))
    assert_harmless(Target("worker", spec).build(), inputs, record_property)


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("loose length", "a batch with a changed member was accepted"),
        ("loose end", "a changed aggregate was accepted"),
    ],
)
def test_a_planted_fault_of_a_group_is_found(tmp_path, monkeypatch, fault, report):
    target = Target("scheme", "toy-sums")
    program = target.build()
    seeds = target.seeds(program, tmp_path)
    inputs = [seeds["signature"] + b"!", seeds["aggregate"][:-1] + b"!"]
    assert not replay(program, inputs)
    monkeypatch.setenv("PLANTED", fault)
    assert report in replay(program, inputs)


def test_no_content_of_the_eeprom_repeats_an_index(record_property):
    chooser = random.Random(1)
    seeds = counter_seeds().values()
    inputs = [mutated(chooser, seed) for seed in seeds for _ in range(scaled(300))]
    assert_harmless(Target("counter").build(), inputs, record_property)


@pytest.mark.parametrize(
    ("planted", "report"),
    [
        (
            "if (signature_bytes == 7 && ((const uint8_t *)signature)[7] == 1) return -6;",
            "heap-buffer-overflow",
        ),
        ("if (signature_bytes == 9) return SB_OK;", "a changed signature or message was accepted"),
    ],
)
def test_a_planted_fault_is_found(tmp_path, planted, report):
    spec = "semecs:K=4"
    folder = shutil.copytree(DATA / "schemes/semecs", tmp_path / "schemes/semecs")
    before, name, after = (folder / "verify.c").read_text().partition("int sb_verify_flash(")
    (folder / "verify.c").write_text(before + name + after.replace("{", "{" + planted, 1))
    target = Target("scheme", spec)
    program = target.build(variant=Catalog(Workspace(tmp_path)).resolve(spec))
    (tmp_path / "seeds").mkdir()
    inputs = list(scheme_inputs(spec, target.seeds(program, tmp_path / "seeds")))
    assert report in replay(program, inputs)
