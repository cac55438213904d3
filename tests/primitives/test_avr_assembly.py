"""The assembly generator, apart from any curve."""

import itertools
import re

import pytest

from primitives.avr_assembly import listing
from primitives.avr_assembly.integers import add
from primitives.avr_assembly.kernel import function
from primitives.avr_assembly.products import multiply_compact
from primitives.avr_comb.comb import write_comb
from primitives.tables.comb import Comb
from tests.support.operands import cases, check
from tests.support.plugins import open_plugin


def test_kernels_of_other_lengths():
    models = (lambda a, b: a * b, lambda a, b: a * a, min)
    kernels = itertools.product((2, 3, 7, 10, 20, 24), models)
    with open_plugin("probe-avr-assembly", "avr") as probe:
        for number, (size, model) in enumerate(kernels):
            all_cases = cases(256**size, 256**size, 2, count=40)
            check(probe, number, all_cases, lambda out, a, b, model=model: out == model(a, b))


def test_scratch_is_reserved_once_and_covers_every_address():
    kernels = [function(f"f{size}", multiply_compact, size, size) for size in (4, 8, 32, 16)]
    text = listing.functions(kernels)
    reserved = re.findall(r"\.comm (\w+), (\d+)", text)
    used = re.findall(r"(sb_avr_scratch_\w+)\+(\d+)", text)
    assert sorted(symbol for symbol, _ in reserved) == sorted({symbol for symbol, _ in used})
    assert all(int(offset) < int(dict(reserved)[symbol]) for symbol, offset in used)


def test_an_input_beyond_the_reach_of_ldd_is_refused():
    with pytest.raises(ValueError, match="out of LDD's reach"):
        function("f", add, 65, 65)


def test_a_plain_copy_is_refused_because_an_aliased_output_could_overwrite_it():
    with pytest.raises(ValueError, match="cannot be output"):
        function("f", lambda kernel, a: a[::-1], 4)


@pytest.mark.parametrize(("teeth", "spacing"), [((8, 8, 8, 8, 2), 8), ((4, 4), 8)])
def test_a_comb_must_fit_the_budget_and_cover_the_order(teeth, spacing, tmp_path):
    with pytest.raises(ValueError, match="over budget, or too short"):
        write_comb(tmp_path / "t", Comb(teeth, spacing, 2**255 - 19), 1, lambda point: bytes(64))
