"""BLAKE, the ChaCha12 hashes and the tree builder, against their models."""

import random

import pytest

from tests.models import sphincs256 as model
from tests.models.blake import blake256, blake512
from tests.support.code_paths import MAIN_PATHS, open_path

BLAKE256, BLAKE512, CHAINS, SPANS, PAIRS, TREE, LEAF = range(7)
DATA = random.Random(1).randbytes(1600)
MASKS, NODES = model.nodes(DATA)[:15], model.nodes(DATA)[15:]
COUNTS = (1, 2, 7, 8, 9, 17)


@pytest.fixture(scope="module", params=[*MAIN_PATHS, "avr"])
def probe(request):
    with open_path("probe-sphincs-256", request.param) as plugin:
        plugin.keygen()
        yield plugin


def call(probe, operation, data, first=0, second=0):
    return probe.sign(bytes([operation, first, second]) + data)


@pytest.mark.parametrize(
    ("operation", "zeros", "start"),
    [
        (BLAKE256, 1, "0ce8d4ef4dd7cd8d62dfded9d4edb0a7"),
        (BLAKE256, 72, "d419bad32d504fb7d44d460c42c5593f"),
        (BLAKE512, 1, "97961587f6d970faba6d2478045de6d1"),
        (BLAKE512, 144, "313717d608e9cf758dcb1eb0f0c3cf9f"),
    ],
)
def test_the_examples_of_the_blake_specification(probe, operation, zeros, start):
    assert call(probe, operation, bytes(zeros)).hex().startswith(start)


@pytest.mark.parametrize(("operation", "blake"), [(BLAKE256, blake256), (BLAKE512, blake512)])
def test_blake_at_every_edge_of_its_padding(probe, operation, blake):
    for length in (0, 1, 54, 55, 56, 63, 64, 65, 110, 111, 112, 119, 120, 127, 128, 129, 239, 256):
        for head in {0, length // 3, min(length, 128)}:
            assert call(probe, operation, DATA[:length], head) == blake(DATA[:length])


def test_chains(probe):
    for count, steps in zip(COUNTS, (15, 0, 1, 2, 15, 3), strict=True):
        expected = model.chains(NODES[:count], MASKS, 0, steps)
        assert call(probe, CHAINS, DATA, count, steps) == expected.tobytes()


@pytest.mark.parametrize("byte", [0x00, 0xFF])
def test_repeated_bytes(probe, byte):
    data = bytes(15 * 32) + bytes([byte]) * 128
    x = model.nodes(data)[15:17]
    assert call(probe, CHAINS, data, 2, 1) == model.f(x).tobytes()
    assert call(probe, PAIRS, data, 2, 2) == model.h(x, x).tobytes()


def test_spans(probe):
    chooser = random.Random(2)
    spans = [(0, 15), (0, 0), (15, 15), *(sorted(chooser.choices(range(16), k=2)) for _ in NODES)]
    for count in COUNTS:
        starts, ends = zip(*spans[:count], strict=True)
        data = DATA[: 32 * (15 + count)] + b"".join(map(bytes, spans[:count]))
        expected = model.chains(NODES[:count], MASKS, starts, ends)
        assert call(probe, SPANS, data, count) == expected.tobytes()


def test_pairs(probe):
    for count, stride in (*((count, 2) for count in COUNTS), (9, 3)):
        left, right = (NODES[side::stride][:count] ^ MASKS[side] for side in range(2))
        assert call(probe, PAIRS, DATA, count, stride) == model.h(left, right).tobytes()


@pytest.mark.parametrize("chunk_height", range(5))
def test_a_tree_in_chunks(probe, chunk_height):
    levels = [NODES[:32]]
    for level in range(3):
        levels.append(model.parents(levels[-1], MASKS, level))
    for leaf in (0, 5, 15, 26):
        expected = model.path(levels[:3], leaf) + levels[3][leaf // 8].tobytes()
        assert call(probe, TREE, DATA, leaf, chunk_height) == expected


def test_a_whole_leaf_of_the_hypertree(probe):
    index = 2**60 - 3
    expected = model.Key(DATA[:1088]).leaves(11, [index]).tobytes()
    assert call(probe, LEAF, DATA[:1088] + index.to_bytes(8, "little"), 0, 11) == expected


def test_an_avr_leaf_is_fast_and_takes_constant_time():
    with open_path("probe-sphincs-256", "avr") as avr:
        avr.keygen()
        cycles = set()
        for key in (bytes(1088), b"\xff" * 1088, DATA[:1088]):
            call(avr, LEAF, key + bytes(8))
            cycles.add(avr.cycles)
    assert len(cycles) == 1
    assert cycles.pop() <= 6_250_000
