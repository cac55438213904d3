"""`check` on aarch64 under qemu-user, and the refusal of its timings."""

import platform

import pytest

from sigbench.conformance.suite import Options, check_scheme
from sigbench.errors import InputError
from sigbench.pipeline.lookup import find_paper
from sigbench.targets import readable_targets

TARGET = "aarch64-qemu"
QUICK = Options(only=("round-trip", "targets"))


def statuses(user, spec):
    return {one.check: one.status for one in check_scheme(user.workspace, spec, TARGET, QUICK)}


@pytest.mark.parametrize("spec", ["semecs:K=16", "inf-hors", "ml-dsa-44"])
def test_portable_code_signs_on_aarch64_as_it_does_here(user, spec):
    assert statuses(user, spec) == dict.fromkeys(("build", *QUICK.only), "passed")


@pytest.mark.skipif(platform.machine() != "x86_64", reason="char must be signed here")
def test_code_that_takes_char_for_signed_is_caught(user):
    source = next(user.add_scheme("toy").glob("*.c"))
    source.write_text(source.read_text().replace("sum ^ message[i]", "sum ^ (char)message[i]"))
    assert statuses(user, "toy") == {"build": "passed", "round-trip": "passed", "targets": "failed"}


def test_its_timings_are_refused_everywhere(user):
    with pytest.raises(InputError, match="only for `sigbench check`"):
        user.bench("semecs", targets=[TARGET])
    table = 'name = "t"\ncaption = "T"\nrows = ["semecs"]\ncolumns = ["sign_time"]\n'
    paper = f'format = 1\n[[tables]]\n{table}targets = ["{TARGET}"]\n'
    user.write("paper-tables/mine/paper.toml", paper)
    with pytest.raises(InputError, match="only for `sigbench check`"):
        find_paper(user.workspace, "mine")
    assert TARGET not in [target.name for target in readable_targets(user.workspace)[0]]
