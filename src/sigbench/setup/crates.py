"""Gets a crate's source through cargo, and so through the user's own registry settings."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sigbench.errors import Unavailable
from sigbench.locks import locked, machine_shared
from sigbench.progress import say
from sigbench.setup.asking import ask
from sigbench.setup.debian import remedy
from sigbench.setup.library_description import Crate


def download_needs(crate: Crate) -> set[str]:
    return set() if downloaded(crate) else {"cargo"}


def require_obtainable(crate: Crate) -> None:
    if not (find_cargo() or downloaded(crate)):
        raise Unavailable(f"cargo is needed to download {crate.name}; {remedy('cargo')}")


def find_cargo() -> str | None:
    """rustup's cargo counts even if its folder is not on the PATH."""
    return shutil.which("cargo") or shutil.which("cargo", path=_cargo_home() / "bin")


def downloaded(crate: Crate) -> Path | None:
    """The crate's archive in cargo's cache, if it is there with the right checksum."""
    archives = _archives(crate)
    return next((path for path in archives if _sha256(path) == crate.sha256), None)


def unpack(crate: Crate, work: Path) -> Path:
    """Unpacks the crate under the folder `work`, and returns its top folder."""
    archive = downloaded(crate) or _download(crate, work)
    # tarfile has no extraction filter before Python 3.11.4, and warns without one from 3.12 on.
    result = ask("tar", "-xzf", archive, "--no-same-owner", "-C", work)
    if result.returncode:
        raise Unavailable(f"{archive} could not be unpacked: {result.stderr.strip()[-500:]}")
    return work / crate.stem


@contextmanager
def workshop(family: str, title: str, destination: Path) -> Iterator[Path | None]:
    """An empty folder in which to build `destination`, or None if that exists.

    Of several callers one builds, and the rest wait.
    """
    scratch = destination.parent / f"{family}-scratch"
    with locked(scratch.with_suffix(".lock"), waiting=f"Waiting for another build of {family}."):
        if destination.is_dir():
            yield None
            return
        say(f"Building {title}, once, into {destination}")
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(exist_ok=True)
        # The compilers of a killed build may still be writing, so each attempt has its own folder.
        with tempfile.TemporaryDirectory(dir=scratch) as work, machine_shared():
            yield Path(work)


def _download(crate: Crate, work: Path) -> Path:
    require_obtainable(crate)
    cargo = find_cargo()
    assert cargo
    # Given a library, `cargo install` downloads it and stops with "nothing to install". Unlike
    # `fetch` and `vendor` it reads no dependency, whose manifests an old cargo cannot parse.
    version = crate.version.partition("+")[0]
    result = ask(cargo, "install", crate.name, "--version", f"={version}", "--root", work)
    if archive := downloaded(crate):
        return archive
    if others := _archives(crate):
        raise Unavailable(f"{others[0]} does not have the SHA-256 {crate.sha256}; delete it")
    raise Unavailable(f"cargo could not download {crate.stem}:\n{result.stderr.strip()[-1000:]}")


def _cargo_home() -> Path:
    return Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo").absolute()


def _archives(crate: Crate) -> list[Path]:
    return sorted(_cargo_home().glob(f"registry/cache/*/{crate.stem}.crate"))


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
