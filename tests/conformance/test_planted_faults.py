"""Every check can fail, and names what is wrong."""

import json
import shlex

import pytest

from tests.conformance.support import (
    SIGNED,
    SMALL,
    VERIFIED,
    failure_of,
    line_of,
    plant,
    result_of,
    results_of,
    while_signing,
    while_verifying,
)

LENGTH_TEST = "signature_bytes != sizeof *in ||"
ADVANCE = "sb_store_le32(signer->state, index + 1);"
DIGEST = "hash(digest, &DIGEST, salt, index, message, message_bytes);"
SEED = "sb_random_bytes(random, keys->secret_key, sizeof *key);"
# The host's int holds the shifted byte, and the AVR's does not.
NARROW_SHIFT = ("(uint32_t)chain << 8", "chain << (8 + (index < 99))")

FAULTS = {
    "a long message": (
        "round-trip",
        "rejects the signer's own signature (a message of 1,048,576 bytes",
        while_signing("out->path[0][0] ^= message_bytes > 65535;"),
    ),
    "a long signature": (
        "sizes",
        "longer than the manifest declares",
        (SIGNED, "    *signature_bytes = sizeof *out + 1;\n"),
    ),
    "a signer with a memory": (
        "replay",
        "give another signature",
        while_signing("static uint8_t calls; out->path[0][0] ^= calls++;"),
    ),
    "one key for all": (
        "replay",
        "two seeds give the same public key",
        (SEED, "(void)random;"),
    ),
    "a one-time key used twice": (
        "state",
        "the indices 0 and 1 sign with the same one-time key",
        while_signing("memset(out->chains, 7, sizeof out->chains + sizeof out->path);"),
        (VERIFIED, "    return SB_OK;\n"),
    ),
    "no end": (
        "state",
        "a spent key signs again",
        ("if (index >= SB_CAPACITY) {", "if (index > SB_CAPACITY) {"),
    ),
    "an unhashed tail": (
        "changed-message",
        "accepts a changed message",
        (DIGEST, DIGEST.replace("message_bytes", "message_bytes < 31 ? message_bytes : 31")),
    ),
    "an unread key": ("changed-key", "under another key", (VERIFIED, "    return SB_OK;\n")),
    "a loose length": (
        "truncated",
        "wrong length (a signature followed by 1 more bytes)",
        (LENGTH_TEST, "signature_bytes < sizeof *in ||"),
    ),
    "an overrun": (
        "guards",
        "sb_sign reads or writes past the end of the signature",
        while_signing("signature[SB_SIGNATURE_BYTES] = 1;"),
    ),
    "an under-read": (
        "guards",
        "sb_verify reads or writes before the start of the message",
        while_verifying("(void)((const volatile uint8_t *)message)[-1];"),
    ),
    "an assumed alignment": (
        "unaligned",
        "depends on where its buffers lie",
        while_signing("out->path[0][0] ^= (uintptr_t)message % 4;"),
    ),
    "a changed input": (
        "inputs-unchanged",
        "sb_verify changes the signature",
        while_verifying("((uint8_t *)signature)[9] ^= 1;"),
    ),
    "a state changed by a refusal": (
        "inputs-unchanged",
        "sb_sign changes the state, in a call that must leave it alone (a spent key)",
        ("return SB_ERROR_EXHAUSTED;", "signer->state[3] = 1; return SB_ERROR_EXHAUSTED;"),
    ),
    "an overflow": (
        "sanitizers",
        "UBSan: signed integer overflow",
        while_signing("volatile int most = 0x7fffffff; most += 1;"),
    ),
    "a kernel that differs": (
        "implementations",
        "the portable build differs",
        while_signing("\n#ifdef SB_PORTABLE\nout->path[0][0] ^= 1;\n#endif"),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_by_its_check(user, fault):
    check, words, *changes = FAULTS[fault]
    plant(user, *changes)
    assert words in failure_of(user, check)


def test_every_bit_of_a_signature_must_count(user):
    source = plant(user)
    narrow = source.read_text().replace("sb_load_le32(in->index)", "in->index[0]")
    source.write_text(narrow)
    assert "accepts a changed signature" in failure_of(user, "changed-signature", full=True)


def test_an_int_shift_is_wrong_on_the_avr_alone(user):
    source = plant(user, NARROW_SHIFT)
    assert result_of(user, "round-trip").status == "passed"
    results = results_of(user, "round-trip", "sanitizers", "targets", target="avr-sim")
    assert "the host rejects the chip's signature" in results["round-trip"].message
    assert "16 bits" in results["round-trip"].fix
    assert "differs from the host's" in results["targets"].message
    assert results["sanitizers"].status == "failed"
    assert "a shift that its type cannot hold" in results["sanitizers"].message
    assert results["sanitizers"].message.endswith(line_of(source, "chain << (8"))


def test_a_harmless_shift_into_the_sign_is_only_noted(user):
    plant(
        user, while_signing("volatile uint8_t high = 200; volatile int word = high << 8; word++;")
    )
    assert result_of(user, "sanitizers", target="avr-sim").status == "noted"


@pytest.mark.parametrize("target", ["host", "avr-sim"])
def test_an_index_that_does_not_advance_fails_one_check_and_passes_none_by_default(user, target):
    plant(user, (ADVANCE, ""))
    results = results_of(user, "round-trip", "replay", "state", "guards", target=target)
    assert results["state"].status == "failed"
    assert "index did not advance" in results["state"].message
    for name in ("round-trip", "replay", "guards"):
        assert results[name].status == "skipped"
        assert "until `state` passes" in results[name].message


def test_an_over_read_is_named_with_its_buffer_and_its_line(user):
    source = plant(user, while_signing("(void)((const volatile uint8_t *)message)[message_bytes];"))
    results = results_of(user, "round-trip", "guards", "sanitizers")
    assert results["round-trip"].status == "passed"
    assert "past the end of the message" in results["guards"].message
    assert "ASan: heap-buffer-overflow by a read" in results["sanitizers"].message
    assert f"{line_of(source, 'volatile')} in sb_sign" in results["sanitizers"].message


@pytest.mark.parametrize(
    ("check", "words", "code"),
    [
        ("guards", "past the end of the signature", "signature[SB_SIGNATURE_BYTES + 1] = 1;"),
        ("inputs-unchanged", "changes the secret key", "((uint8_t *)key)[20] ^= 1;"),
        ("fits", "static data takes", "static volatile uint8_t big[7000]; big[index] = 1;"),
    ],
)
def test_a_chips_memory_is_watched(user, check, words, code):
    plant(user, while_signing(code))
    assert words in failure_of(user, check, target="avr-sim")


def test_implementations_must_accept_each_other(user):
    other = '[implementations.one]\n[implementations.two]\nflags = ["-DTWO"]\n[leaks.public]'
    twist = ('{"digest", 32};', '{\n#ifdef TWO\n"other"\n#else\n"digest"\n#endif\n, 32};')
    plant(user, twist, manifest=[("[leaks.public]", other)])
    assert "@two rejects @one's signature" in failure_of(user, "implementations")


def test_recovery_must_give_the_head_back(user):
    folder = user.add_scheme("semecs-copy", copy_of="../../schemes/semecs")
    assert result_of(user, "recovery", spec="semecs-copy:K=2").status == "passed"
    verifier = folder / "verify.c"
    verifier.write_text(verifier.read_text().replace("*head_bytes = ", "*head_bytes = 0 * "))
    assert "does not give back" in failure_of(user, "recovery", spec="semecs-copy:K=2")


def test_a_verifier_must_heed_its_roles(user):
    folder = user.add_scheme("toy-roles")
    assert result_of(user, "roles", spec="toy-roles").status == "passed"
    deaf = "int sb_verify(const sb_verifier *v, const uint8_t *s, size_t n, const uint8_t *m, "
    deaf += "size_t k) { return v && s && m && n + k ? SB_OK : SB_ERROR_INVALID; }\n"
    source = folder / "roles.c"
    source.write_text(source.read_text().replace("int sb_verify(", f"{deaf}int unused_verify("))
    assert "although the role witness has another key" in failure_of(
        user, "roles", spec="toy-roles"
    )


def test_a_signature_must_name_its_signer(user):
    folder = user.add_scheme("inf-copy", copy_of="../../schemes/inf-hors")
    results = results_of(user, "enrolment", spec="inf-copy")
    assert results["enrolment"].status == "passed"
    assert results["enrolment"].implementation == "signer"
    assert "its stand-in is checked" in results["build"].omitted[0]
    source = folder / "enrol.c"
    source.write_text(source.read_text().replace("*signer = ", "*signer = 0 * "))
    assert "sb_signer_of gives 0" in failure_of(user, "enrolment", spec="inf-copy")


def test_a_compile_error_shows_the_compilers_words_and_stops_the_rest(user):
    source = plant(user, while_signing("no_such_name++;"))
    done = user.run("check", SMALL, status=1)
    assert f"{line_of(source, 'no_such_name')}:5: error: 'no_such_name' undeclared" in done.stdout
    assert "passed" not in done.stdout
    assert "fails build on host" in done.stderr


def test_the_printed_command_repeats_a_failure(user):
    plant(user, (LENGTH_TEST, "signature_bytes < sizeof *in ||"))
    first = user.json("check", SMALL, "--only", "truncated", "--seed=-a b", "--json", status=1)[-1]
    program, option, folder, *arguments = shlex.split(first["repeat"])
    assert (program, option, folder) == ("sigbench", "-C", str(user.root))
    again = json.loads(user.run(*arguments, "--json", status=1).stdout)[-1]
    assert (again["seed"], again["message"]) == ("-a b", first["message"])


def test_a_check_that_does_not_apply_or_exist_is_no_pass(user):
    plant(user)
    assert result_of(user, "changed-key", target="avr-sim").status == "skipped"
    assert "did you mean 'guards'" in user.run("check", SMALL, "--only", "guard", status=2).stderr


def test_what_a_slow_scheme_leaves_out_is_said(user):
    plant(user)
    assert "lengths: too slow without --full" in result_of(user, "round-trip").omitted[0]
    assert not result_of(user, "round-trip", full=True).omitted
