"""Runs as `generator_guard.py SCRIPT FOLDER TRACKED...`, in place of `SCRIPT FOLDER`.

It stops a generator that reads one of its own files that the build does not track, since an edit
of that file would leave a stale result.
"""

import os
import runpy
import sys
from pathlib import Path


def main(script: str, folder: str, *tracked: str) -> None:
    home = Path(script).resolve().parent
    allowed = [Path(name).resolve() for name in (*tracked, folder, sys.prefix)]

    def guard(event: str, arguments: tuple[object, ...]) -> None:
        if event != "open" or not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        path = Path(os.fsdecode(arguments[0])).resolve()
        if home in path.parents and path.is_file() and not any(map(path.is_relative_to, allowed)):
            name = path.relative_to(home)
            sys.exit(f"it reads {name} in a way that cannot be tracked; name it in a string")

    sys.addaudithook(guard)
    sys.argv = [script, folder]
    sys.path.insert(0, str(home))
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
