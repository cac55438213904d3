"""The choice of kernels, on which every test of a code path relies."""

from pathlib import Path

import pytest

from tests.support.code_paths import open_path
from tests.support.plugins import open_plugin

# What each bit of cpu.h needs, in Linux's names.
NEEDS = (
    {"avx2"},
    {"adx", "bmi2"},
    {"aes", "sse4_1"},
    {"vaes", "aes", "avx2"},
    {"sha_ni", "sse4_1"},
    {"avx512f", "avx512vl", "avx512bw"},
    {"avx512f", "avx512vl", "avx512bw", "avx512ifma"},
)
FLAGS = set(Path("/proc/cpuinfo").read_text().split())
PRESENT = sum(1 << bit for bit, needs in enumerate(NEEDS) if needs <= FLAGS)


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("host", PRESENT),
        ("portable", 0),
        ("baseline-cpu", 0),
        ("baseline-cpu@host", 0),
        ("avx2-only", 1),
        ("adx-only", 2),
        ("aes-ni-only", 4),
    ],
)
def test_a_path_has_the_features_of_its_name(path, kept):
    with open_path("probe-cpu", path) as probe:
        assert probe.sign(b"\0")[0] == PRESENT & kept


@pytest.mark.parametrize(("mask", "kept"), [("", PRESENT), ("0x11", 17), ("255", PRESENT)])
def test_a_mask_keeps_only_features_that_are_present(mask, kept):
    """A run records an empty mask as none, so that one must turn nothing off."""
    with open_plugin("probe-cpu", "host", {"SIGBENCH_CPU_MASK": mask}) as probe:
        assert probe.sign(b"\0")[0] == PRESENT & kept
