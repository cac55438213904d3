"""Says what is wrong with a typed file in the words of its author, not of the validator."""

import re
from collections.abc import Iterator

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sigbench.errors import suggestion

EXPECTED = {
    "tuple": "a list in square brackets",
    "list": "a list in square brackets",
    "dict": "a table of keys",
    "model": "a table of keys",
    "string": "text in quotes",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
}
# What the validator adds to a key: the member of a union that it tried, or that it means the name.
STEPS = ("bool", "int", "float", "str", "[key]")
SHOWN = 80


def causes(error: ValidationError) -> Iterator[str]:
    """One for each wrong key."""
    by_key: dict[str, list[ErrorDetails]] = {}
    for problem in error.errors():
        steps = problem["loc"]
        steps = steps[:-1] if len(steps) > 1 and steps[-1] in STEPS else steps
        by_key.setdefault(".".join(map(str, steps)), []).append(problem)
    for key, problems in by_key.items():
        yield f"{key}: {_cause(key, problems)}" if key else _cause(key, problems)


def _cause(key: str, problems: list[ErrorDetails]) -> str:
    first = problems[0]
    given = repr(first["input"])[:SHOWN]
    kinds = [re.fullmatch(r"([a-z]+)_(?:type|parsing)", problem["type"]) for problem in problems]
    if expected := [EXPECTED[kind[1]] for kind in kinds if kind and kind[1] in EXPECTED]:
        return f"must be {' or '.join(dict.fromkeys(expected))}, not {given}"
    match first["type"]:
        case "literal_error":
            return _not_a_choice(key, first["input"], first["ctx"]["expected"])
        case "string_pattern_mismatch":
            return f"{given} is not allowed here; it must match {first['ctx']['pattern']}"
        case "extra_forbidden":
            return "unknown key"
        case "missing":
            return "missing"
    return first["msg"].removeprefix("Value error, ")


def _not_a_choice(key: str, given: object, expected: str) -> str:
    if key == "format" and isinstance(given, int) and given > 1:
        return f"{given} is newer than this sigbench reads, which is {expected}; upgrade it"
    words = re.findall("'([^']*)'", expected)
    if words and isinstance(given, str):
        return f"unknown value '{given[:SHOWN]}'; {suggestion(given[:SHOWN], words)}"
    return f"must be {expected}, not {repr(given)[:SHOWN]}"


def syntax_cause(message: str, text: str) -> str:
    """Adds the line that a TOML error names, with any character that looks like another."""
    found = re.search(r"at line (\d+),", message)
    line = text.split("\n")[int(found[1]) - 1].strip()[:SHOWN] if found else ""
    return f"{message}: {line!r}" if line else message
