"""The parameters and the implementation in a scheme's name, as a page prints them."""

import re

from sigbench.plugins.parameters import split_spec
from sigbench.setup.library_description import built_in_libraries

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
IMPLEMENTATIONS = {name: one.title or name for name, one in built_in_libraries().items()}
IMPLEMENTATIONS |= {"tfhe": "TFHE", "own": "own code", "default": ""}


def raised(text: str) -> str:
    """2^17 becomes 2¹⁷."""
    return re.sub(r"(?:\^|\*\*)([0-9]+)", lambda power: power[1].translate(SUPERSCRIPTS), text)


def spec_words(spec: str) -> str:
    """`a:K=2^17,aes@small` gives "K = 2¹⁷, aes, small"."""
    parts = split_spec(spec)
    words = [" = ".join(map(str.strip, item.split("="))) for item in parts.parameters.split(",")]
    implementation = parts.implementation or ""
    words.append(IMPLEMENTATIONS.get(implementation, implementation))
    return raised(", ".join(filter(None, words))).replace("_", " ")
