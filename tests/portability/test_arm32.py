"""32-bit ARM under qemu-user. test_compilers.py holds every scheme's bytes to the host's."""

import itertools
import random
from dataclasses import replace

import pytest

from sigbench.conformance.suite import Options, check_scheme
from sigbench.plugins.manifest import Implementation
from tests.support.compilers import host_with, signing
from tests.support.libraries import liboqs
from tests.support.plugins import CATALOG, open_plugin

ARM = "armhf-qemu"
LIMBS = (0, 1, 2**32 - 1, 2**32, 2**63 - 1, 2**63, 2**64 - 2**32, 2**64 - 1)


def signed(value, bits):
    return value - (value >> bits - 1 << bits)


@pytest.mark.parametrize("compiler", ["cc", ARM])
def test_wide_integers_at_every_carry(compiler):
    source = random.Random(1)
    edges = [high << 64 | low for high in LIMBS for low in LIMBS]
    pairs = [*itertools.product(edges, edges)]
    pairs += [(source.getrandbits(128), source.getrandbits(128)) for _ in range(500)]
    with signing(host_with(compiler), CATALOG.resolve("probe-wide")) as probe:
        probe.keygen()
        for a, b in pairs:
            count, x, y = source.randrange(128), a % 2**64, b % 2**64
            expected = [a + b, a - b, a * b, a >> count, signed(a, 128) >> count]
            expected += [x * y, signed(x, 64) * signed(y, 64), x < y]
            answer = probe.sign(bytes([count]) + (b << 128 | a).to_bytes(32, "little"))
            assert answer == b"".join((one % 2**128).to_bytes(16, "little") for one in expected)


def signer_alone(spec):
    """BPV-ECDSA has only its keys and its verifier from OpenSSL, which the cross compiler lacks."""
    variant = CATALOG.resolve(spec)
    if not variant.implementation.libraries:
        return variant
    flags = ("-Wl,--defsym=sb_keygen=abort", "-Wl,--defsym=sb_verify=abort")
    own = {variant.implementation_name: Implementation(sources=("sign.c",))}
    manifest = variant.manifest.model_copy(update={"implementations": own})
    return replace(variant, scheme=replace(variant.scheme, manifest=manifest), flags=flags)


def path_of_signing(log):
    """The address and the function of each block of code that ran, from qemu's log."""
    blocks = [(line.split("/")[1], line.split()[-1]) for line in log.read_text().splitlines()]
    inside = [at for at, (_, function) in enumerate(blocks) if function == "sb_sign"]
    return blocks[inside[0] : inside[-1] + 1]


@pytest.mark.parametrize(
    "spec", ["semecs:K=4", "eta:K=6", "esem", "schnorrq@own", "kummer", "bpv-ecdsa@own"]
)
def test_signing_on_a_curve_takes_one_path_whatever_the_key(spec, tmp_path):
    """A compiler may turn a carry between 64-bit limbs into a branch, where registers have 32."""
    log = tmp_path / "log"
    target = host_with(ARM)
    traced = replace(target, launcher=(*target.launcher, "-d", "exec,nochain", "-D", str(log)))
    paths = []
    for seed in (b"one", b"two", b"six"):
        with open_plugin(spec) as host, signing(traced, signer_alone(spec)) as arm:
            arm.use(replace(host.keygen(seed=seed), public_key=b""))
            assert arm.sign(seed * 11, seed=seed) == host.sign(seed * 11, seed=seed)
        paths.append(path_of_signing(log))
    assert len(paths[0]) > 20
    assert [one for one, *others in zip(*paths, strict=False) if {*others} != {one}][:1] == []


def test_check_catches_code_that_takes_long_for_64_bits(user):
    source = next(user.add_scheme("toy").glob("*.c"))
    source.write_text(
        source.read_text().replace("sum ^ message[i]", "sum ^ (message[i] + sizeof(long))")
    )
    found = check_scheme(user.workspace, "toy", ARM, Options(only=("round-trip", "targets")))
    assert [one.status for one in found] == ["passed", "passed", "failed"]


@pytest.mark.parametrize(
    ("triple", "processors"),
    [
        ("arm-linux-gnueabihf\n", ["armhf"]),
        ("armv7hl-redhat-linux-gnueabi", ["armhf"]),
        ("aarch64-linux-gnu", []),
        ("x86_64-linux-gnu", []),
    ],
)
def test_libraries_are_built_for_the_compiler_and_not_for_the_kernel(triple, processors):
    assert [option.partition("=")[2] for option in liboqs.cmake_system(triple)[1:]] == processors
