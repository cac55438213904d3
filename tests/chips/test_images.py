"""Key generation and verification on a chip, each from its own image."""

import shlex
import uuid

import pytest

from sigbench.measure.records import UPDATED_APART
from tests.support.workspaces import only

LARGE = 128 * 1024


@pytest.fixture
def rows(user):
    user.add_scheme("toy-chip")

    def bench(spec, *operations, target="avr-sim", **settings):
        return user.bench(spec, targets=[target], operations=operations, **settings).rows

    return bench


def figure(rows, operation, metric):
    return only(rows, operation=operation, metric=metric).max


def test_each_image_has_its_own_cycles_and_memory(rows):
    found = rows("toy-chip")
    assert {row.status for row in found} == {"ok"}
    assert {row.operation for row in found} == {"keygen", "sign", "load-verifier", "verify"}
    for metric in ("cycles", "stack", "ram", "flash"):
        assert len({figure(found, name, metric) for name in ("keygen", "sign", "verify")}) == 3
    # The cache, and the copies of the key and the signature.
    assert figure(found, "verify", "ram") == 8 + 8 + 16 + figure(found, "verify", "stack")
    assert figure(found, "keygen", "ram") >= 8 + 8 + figure(found, "keygen", "stack")
    assert figure(found, "verify", "signature") == 16


@pytest.mark.parametrize("target", ["avr-sim", "cortex-m4"])
def test_a_keys_update_has_a_row_of_its_own(user, rows, target):
    user.add_scheme("toy-many")
    found = rows("toy-many", "sign", target=target)
    signing = only(found, operation="sign", metric="cycles")
    update = only(found, operation="update-key", metric="cycles")
    assert (UPDATED_APART in signing.note, UPDATED_APART in update.note) == (True, False)
    assert signing.n == update.n == 3
    assert 0 < update.max != signing.max


def test_a_board_counts_a_keys_update_as_the_simulator_does(user, rows):
    user.add_scheme("toy-many")
    simulated, board = (rows("toy-many", "sign", target=one) for one in ("avr-sim", "virtual-mega"))
    for name in ("sign", "update-key"):
        assert figure(board, name, "cycles") == figure(simulated, name, "cycles")


@pytest.mark.parametrize(
    ("fault", "operation", "reason"),
    [
        ("accept-all", "verify", "on the chip, it accepts a changed signature"),
        ("ignore-tail", "verify", "on the chip, it accepts a changed signature"),
        ("ignore-message", "verify", "on the chip, it accepts a shortened message"),
        ("reject-all", "verify", "the chip rejects the host's signature"),
        ("overrun", "verify", "past the end"),
        ("other-key", "keygen", "the chip's public key differs from the host's"),
    ],
)
def test_a_fault_on_the_chip_alone_leaves_no_figure(rows, fault, operation, reason):
    [row] = rows(f"toy-chip:fault={fault}", operation)
    assert (row.status, row.median) == ("failed", None)
    assert reason in row.reason


def test_a_verifier_that_hangs_or_is_too_deep_costs_its_own_row(rows):
    [hung] = rows("toy-chip:fault=hang", "verify", time_limit=0.05)
    assert hung.status == "timed-out"
    [deep] = rows("toy-chip:fault=deep", "verify")
    assert (deep.status, deep.failed) == ("does-not-fit", False)
    assert 9000 < deep.needs_bytes < 9600


def test_code_for_hosts_alone_costs_only_the_rows_that_need_it(rows):
    found = rows("toy-chip:fault=host-code")
    assert figure(found, "sign", "cycles") > 0
    for operation in ("keygen", "verify"):
        row = only(found, operation=operation)
        assert (row.status, row.failed) == ("unavailable", False)
        assert "sys/mman.h" in row.reason


@pytest.mark.parametrize("accident", ["kill -9 $$", "echo No space left on device >&2; exit 1"])
def test_a_build_that_the_machine_stopped_is_tried_again(rows, user, monkeypatch, accident):
    trouble = user.write("trouble", "")
    script = f"""#!/bin/sh
case "$*" in *" -c "*scheme.c) if [ -e '{trouble}' ]; then {accident}; fi ;; esac
exec avr-gcc "$@"
"""
    compiler = user.write("avr-cc", script)
    compiler.chmod(0o755)
    monkeypatch.setenv("AVR_CC", shlex.quote(str(compiler)))
    with (user.root / "schemes/toy-chip/scheme.c").open("a") as source:
        source.write(f"/* {uuid.uuid4()}, so that no cache has it */\n")
    assert only(rows("toy-chip", "verify")).status == "failed"
    trouble.unlink()
    assert figure(rows("toy-chip", "verify"), "verify", "cycles") > 0


def test_work_left_to_the_first_verification_counts_as_loading(rows):
    plain, lazy = (rows(f"toy-chip:fault={one}", "verify") for one in ("none", "first-call"))
    assert figure(lazy, "verify", "cycles") < figure(plain, "verify", "cycles") + 100
    assert figure(lazy, "load-verifier", "cycles") > 10_000


def test_an_image_and_a_key_beyond_the_ram_stay_in_flash(rows):
    found = rows("toy-chip:pad=40000@flash", "keygen", "verify", message_bytes=LARGE)
    assert figure(found, "verify", "cycles") > 10 * LARGE
    assert max(figure(found, name, "ram") for name in ("keygen", "verify")) < 512
    assert figure(found, "verify", "flash") > 40_000
    [copied] = rows("toy-chip", "verify", message_bytes=LARGE)
    assert (copied.status, copied.needs_bytes > LARGE) == ("does-not-fit", True)


def test_a_verifier_may_refuse_a_message_for_its_length(rows):
    found = rows("toy-chip:fault=one-length", "verify")
    assert {row.reason for row in found} == {""}
    assert figure(found, "verify", "cycles") > 0


def test_a_key_of_megabytes_says_so(rows):
    for row in rows("toy-chip:pad=3000000@flash", "keygen", "verify"):
        assert row.status == "does-not-fit"
        assert "key of 3,000,008" in row.reason


def test_rows_say_why_a_chip_cannot_do_something(rows, user):
    found = rows("toy-chip@verifier")
    assert only(found, operation="sign").reason == "it only verifies"
    assert figure(found, "verify", "cycles") > 0
    [served] = rows("esem", "verify")
    assert (served.status, "asks a server" in served.reason) == ("unavailable", True)


def test_slices_extra_operations_and_a_verifiers_state_reach_the_chip(user):
    for name in ("toy-chain", "toy-offline", "toy-stream"):
        user.add_scheme(name)
    run = user.bench("toy-chain", "toy-offline", "toy-stream", targets=["avr-sim"], samples=2)
    assert {row.reason for row in run.rows if row.failed} == set()
    verified = {row.scheme for row in run.rows if row.operation == "verify" and row.median}
    assert {"toy-chain", "toy-offline"} <= verified


def test_the_virtual_board_agrees_with_the_simulator(rows):
    def cycles(target):
        found = rows("toy-chip:pad=300@flash", "keygen", "verify", target=target, samples=1)
        return {row.operation: row.max for row in found if row.metric == "cycles"}

    assert cycles("virtual-mega") == cycles("avr-sim") != {}


@pytest.mark.parametrize(
    ("spec", "status", "message"),
    [
        ("toy-chip@verifier", 0, "agrees with the host"),
        ("toy-chip:fault=any-length", 1, "the chip accepts what the host rejects"),
        ("toy-chip:fault=other-key", 1, "public key differs"),
    ],
)
def test_check_holds_the_chip_to_the_host(user, spec, status, message):
    user.add_scheme("toy-chip")
    checks = ["--only", "chip-keygen", "--only", "chip-verifier"]
    assert message in user.run("check", spec, "--target", "avr-sim", *checks, status=status).stdout
