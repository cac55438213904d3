"""Runs a program for its answer."""

import os
import subprocess
from pathlib import Path


def ask(*command: str | Path) -> subprocess.CompletedProcess[str]:
    """The answer is in English, whatever the user's locale. The caller judges the exit status."""
    return subprocess.run(
        command,
        env=os.environ | {"LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        check=False,
    )
