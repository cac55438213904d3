"""What this machine must have to use an SSH target."""

from collections.abc import Iterable

from sigbench.remote.cross import cross_needs
from sigbench.setup import liboqs
from sigbench.setup.crates import downloaded
from sigbench.targets import Remote


def remote_needs(remote: Remote, libraries: Iterable[str] = ()) -> set[str]:
    """No library among them: the other machine has its own."""
    if remote.cross_compiler:
        return {"ssh", *cross_needs(remote.cross_compiler)}
    download = any(map(liboqs.is_build, libraries)) and not downloaded(liboqs.CRATE)
    return {"ssh", "cargo"} if download else {"ssh"}
