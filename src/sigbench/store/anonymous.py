"""Takes the names of users, hosts and folders out of a run's free text."""

import getpass
import gzip
import json
import platform
import re
from pathlib import Path

from sigbench.paths import DATA, cache_folder
from sigbench.workspace import Workspace

# The keys whose text comes from a compiler, a connection or the user. No other holds a name.
FREE_TEXT = ("reason", "note", "missing", "flags", "asked_flags", "compiler")
HOME_FOLDER = re.compile(r"/(?:home|Users)/[^/\s]+")
LOGIN = re.compile(r"\b[\w.-]+@[\w-]+(?:\.[\w-]+)+")


def user_name() -> str:
    """Empty for a user who has only a number, as in a container."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return ""


def anonymous(workspace: Workspace, name: str, content: bytes) -> bytes:
    """Of one of a run's files. One without any name keeps its bytes."""
    zipped = name.endswith(".gz")
    data = json.loads(gzip.decompress(content) if zipped else content)
    cleaned = _cleaned(data, _replacements(workspace), free=False)
    if cleaned == data:
        return content
    text = json.dumps(cleaned, indent=None if zipped else 1).encode()
    return gzip.compress(text, mtime=0) if zipped else text


def _replacements(workspace: Workspace) -> list[tuple[re.Pattern[str], str]]:
    folders = {
        workspace.root.resolve(): "WORKSPACE",
        DATA: "SIGBENCH",
        cache_folder(): "CACHE",
        Path.home(): "HOME",
    }
    longest_first = sorted(folders, key=lambda folder: -len(folder.parts))
    words = {platform.node(): "HOST", user_name(): "USER"}
    return [
        *(
            (_whole(str(folder), before=""), folders[folder])
            for folder in longest_first
            if folder.name
        ),
        (HOME_FOLDER, "HOME"),
        (LOGIN, "USER@HOST"),
        *((_whole(word, before=r"(?<![\w-])"), words[word]) for word in words if word),
    ]


def _whole(text: str, before: str) -> re.Pattern[str]:
    return re.compile(rf"{before}{re.escape(text)}(?![\w-])")


def _cleaned(value: object, replacements: list[tuple[re.Pattern[str], str]], free: bool) -> object:
    if isinstance(value, dict):
        return {key: _cleaned(one, replacements, key in FREE_TEXT) for key, one in value.items()}
    if isinstance(value, list) and value and not isinstance(value[0], int | float):
        return [_cleaned(one, replacements, free) for one in value]
    if isinstance(value, str) and free:
        for pattern, replacement in replacements:
            value = pattern.sub(replacement, value)
    return value
