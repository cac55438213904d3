"""GF(2^127 - 1) against Python's integers."""

import itertools
import random

import pytest

from tests.support.code_paths import MAIN_PATHS, open_path

P = 2**127 - 1
EDGES = [0, 1, 2**63, 2**64 - 1, 2**64, 2**126, 2**127 - 2**64, P - 1, P]

# In the order of the probe's operations.
OPERATIONS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "square": lambda a: a * a,
    "mul_sum": lambda a, b, c: (a + b) * c,
    "dot": lambda a, b, c, d: a * b + c * d,
    "negate": lambda a: -a,
    "invert": lambda a: pow(a, -1, P) if a % P else 0,
    "root": lambda a: pow(a, (P + 1) // 4, P),
    "inverse_root": lambda a: pow(a, (P - 3) // 4, P),
    "is_zero": lambda a: a % P == 0,
}
PATHS = [*MAIN_PATHS, "portable-sanitized"]


@pytest.fixture(scope="module", params=PATHS)
def probe(request):
    with open_path("probe-fp127", request.param) as plugin:
        plugin.keygen()
        yield plugin


@pytest.mark.parametrize("name", OPERATIONS)
def test_operation(probe, name):
    expected = OPERATIONS[name]
    arity = expected.__code__.co_argcount
    source = random.Random(name)
    edges = EDGES if arity < 4 else [0, 2**64 - 1, 2**127 - 2**64, P - 1, P]
    randoms = [[source.getrandbits(127) for _ in range(arity)] for _ in range(100)]
    for inputs in [*itertools.product(edges, repeat=arity), *randoms]:
        packed = b"".join(value.to_bytes(16, "little") for value in inputs).ljust(64, b"\0")
        output = probe.sign(bytes([list(OPERATIONS).index(name)]) + packed)
        limbs, stored = (int.from_bytes(half, "little") for half in (output[:16], output[16:]))
        assert limbs <= P
        assert limbs % P == stored == expected(*inputs) % P, inputs
