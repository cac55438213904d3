"""The examples on a page of the manual."""

import re
from dataclasses import dataclass

from sigbench.paths import DATA

FENCED = re.compile(r"(.*?)^```(\w*)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Example:
    language: str
    text: str
    file: str | None  # if the prose before it says "Save this as `FILE`"


def examples(page):
    found = []
    for prose, language, text in FENCED.findall((DATA / "docs" / page).read_text()):
        named = re.search(r"Save this as `(.+?)`", prose)
        found.append(Example(language, text, named and named[1]))
    return found


def example(page, language):
    [text] = [one.text for one in examples(page) if one.language == language]
    return text
