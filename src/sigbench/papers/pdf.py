"""Runs pdfLaTeX."""

import re
import shutil
import subprocess
from pathlib import Path

from sigbench.errors import Failure
from sigbench.files import require_room
from sigbench.progress import say
from sigbench.setup.debian import remedy

TIME_LIMIT = 300
MISSING_FILE = re.compile(r"! LaTeX Error: File `([\w.-]+\.(?:sty|cls))' not found")


def compile_pdf(source: Path) -> Path | None:
    """The PDF beside the source, or None if TeX or one of its packages is missing."""
    if shutil.which("pdflatex") is None:
        return _do_without(source, "pdflatex")
    # One pass is enough: nothing refers ahead, and the tables that run over pages have set widths.
    succeeded, log = _run(source)
    if missing := MISSING_FILE.search(log):
        return _do_without(source, missing[1])
    if not succeeded:
        require_room(source.parent)
        error = log[max(log.find("\n!"), 0) :].strip().splitlines()[:6]
        raise Failure("\n".join([f"pdflatex failed on {source.name}:", *error]))
    _tidy(source)
    return source.with_suffix(".pdf")


def _run(source: Path) -> tuple[bool, str]:
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    try:
        result = subprocess.run(
            [*command, f"./{source.name}"],
            cwd=source.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=TIME_LIMIT,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise Failure(f"pdflatex ran for over {TIME_LIMIT} s on {source.name}") from error
    return result.returncode == 0, result.stdout.decode(errors="replace")


def _tidy(source: Path) -> None:
    for suffix in (".aux", ".log"):
        source.with_suffix(suffix).unlink(missing_ok=True)


def _do_without(source: Path, needed: str) -> Path | None:
    _tidy(source)
    say(f"{needed} is missing, so {source.name} is written but not typeset; {remedy('tex')}.")
    return None
