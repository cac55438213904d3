"""Commitments and batched decoding against the model."""

import functools
import random

import pytest

from tests.models import fourq
from tests.models import zaverucha_stinson as model
from tests.support.code_paths import MAIN_PATHS, open_path

affine = model.Key(b"", affine=True).encode
commit = functools.cache(model.commit)


@pytest.fixture(scope="module", params=MAIN_PATHS)
def probe(request):
    with open_path("probe-pedersen", request.param) as plugin:
        yield plugin


def decode(probe, encodings):
    return probe.sign(b"\0" + b"".join(encodings))


def test_the_second_generator_has_prime_order():
    generator = model.second_generator()
    assert generator != fourq.IDENTITY
    assert fourq.multiply(fourq.Q, generator) == fourq.IDENTITY


@pytest.mark.parametrize("bits", [1, 10, 18, 120, 128])
@pytest.mark.parametrize("count", [11, 13, 256])
def test_commitments(probe, bits, count):
    source = random.Random(bits)
    openings = [(s, r) for s in (0, 1, fourq.Q - 1, 2**256 - 1) for r in (0, 2**bits - 1)]
    openings += [(source.getrandbits(256), source.getrandbits(bits)) for _ in range(3)]
    openings = (openings * count)[:count]
    s, r = zip(*openings, strict=True)
    found = probe.sign(bytes([bits]) + b"".join(map(fourq.to_bytes, s + r)))
    assert found == b"".join(affine(commit(*opening)) for opening in openings)


def test_batched_decoding_equals_the_model(probe):
    source = random.Random(1)
    strings = [fourq.to_bytes(source.getrandbits(256) & ~(1 << 127)) for _ in range(60)]
    strings += [fourq.to_bytes(y) for y in (0, 1, 1 | 1 << 255, fourq.P - 1, fourq.P, 1 << 127)]
    points = {string: point for string in strings if (point := fourq.decode(string))}
    assert len(points) > 24
    assert decode(probe, points) == b"".join(map(affine, points.values()))
    for place, string in enumerate(string for string in strings if string not in points):
        assert decode(probe, [*list(points)[:place], string, *list(points)[place:]]) == b""
