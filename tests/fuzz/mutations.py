"""Seeded mutations of bytes and of JSON, and how many of them a test tries."""

import copy
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

SCALE = float(os.environ.get("SIGBENCH_FUZZ_SCALE", "1"))
EDGE_WORDS = (0, 1, 2, 3, 4, 5, 127, 128, 255, 256, 1023, 1024, 2**31 - 1, 2**31, 2**32 - 1)
ODD_NUMBERS = (0, -1, 1, 2, 0.5, 1e-320, 1e308, 2**63, 10**400, float("nan"), float("inf"))
ODD_TEXTS = ("", "unknown", "é\n", "\0", "\ud800", "../up", "[/b]$\\frac{", "9" * 5000)
REMOVED = object()


def scaled(count):
    return max(1, round(count * SCALE))


def examples(count):
    return settings(max_examples=scaled(count), suppress_health_check=list(HealthCheck))


def mutated(chooser, data):
    """Of the same length. Fields are often aligned, and lie at the start or at the end."""
    changed = bytearray(data)
    for _ in range(chooser.choice((1, 1, 1, 2, 8))):
        width = min(chooser.choice((1, 2, 4, 16, 32, 64, len(data))), len(data))
        room = len(data) - width
        anywhere = chooser.randint(0, room)
        start = chooser.choice((0, room, anywhere, anywhere, anywhere - anywhere % width))
        source = chooser.randint(0, room // width) * width
        order = chooser.choice(("little", "big"))
        old = int.from_bytes(changed[start : start + width], order)
        new = chooser.choice(
            (
                old ^ 1 << chooser.randrange(8 * width),
                old ^ 1 << 8 * width - 1,
                old + chooser.choice((1, -1)),
                chooser.choice((-1, *EDGE_WORDS)),
                chooser.getrandbits(8 * width),
                int.from_bytes(data[source : source + width], order),
            )
        )
        changed[start : start + width] = (new % 256**width).to_bytes(width, order)
    return bytes(changed)


def resized(chooser, data, longest_junk=4096):
    """The data cut or padded, and junk: of every length, but sparsely within a long one."""
    padded = data + bytes(40)
    for length in range(len(padded) + 1):
        if length <= longest_junk or abs(length - len(data)) <= 40 or length % 499 == 0:
            yield padded[:length]
            yield chooser.randbytes(length)


def places(value, path=()):
    """The path of every value in a JSON document, but only of the first numbers of a list."""
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from places(inner, (*path, key))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            if index == 0 or isinstance(inner, dict | list):
                yield from places(inner, (*path, index))


def at(document, path):
    for step in path:
        document = document[step]
    return document


def replacements(value, others=()):
    """Mostly of the value's own type, which gets past the first check."""
    if isinstance(value, bool):
        own = [not value]
    elif isinstance(value, int | float) or value is None:
        own = list(ODD_NUMBERS)
    elif isinstance(value, str):
        own = [*ODD_TEXTS, value[:-1], value[1:], f"x{value}", *others]
    elif isinstance(value, list):
        own = [[], value[:1], value[1:], value[::-1], value + value, [0] * len(value)]
    else:
        own = [{}, dict(list(value.items())[1:]), value | {"unknown": 1}]
    return [*own, None, REMOVED]


def replaced(document, path, value):
    document = copy.deepcopy(document)
    if value is REMOVED:
        del at(document, path[:-1])[path[-1]]
    else:
        at(document, path[:-1])[path[-1]] = value
    return document


@st.composite
def json_mutations(draw, document, texts=()):
    """A path and its new value. A text may become any that the same key has elsewhere."""
    paths = list(places(document))[1:]
    path = draw(st.sampled_from(paths))
    alike = [at(document, other) for other in paths if other[-1] == path[-1]]
    others = sorted({one for one in alike if isinstance(one, str)})
    return path, draw(st.sampled_from(replacements(at(document, path), [*others, *texts])))
