"""Copies a template into a workspace."""

import re
import shutil
from pathlib import Path

from sigbench.errors import InputError
from sigbench.files import read_text, temporary_name
from sigbench.plugins.manifest import NAME_PATTERN
from sigbench.plugins.security import MANIFEST_LINES
from sigbench.workspace import Workspace

TEMPLATES = Path(__file__).parent
# Built-in schemes that the first three papers rest on, and that none may hide by accident. The list
# never grows: a name that was once free stays free, whatever a later release builds in.
RESERVED_NAMES = frozenset({
    "bliss-i", "bpv-ecdsa", "dilithium2", "ecdsa-p256", "ed25519", "esem", "esem-aes", "esem2",
    "eta", "falcon-512", "hors", "horse", "inf-hors", "kummer", "ml-dsa-44", "schnorrq", "semecs",
    "slh-dsa", "sphincs-256", "sphincs-plus", "xmss", "xmss-mt", "zaverucha-stinson",
})  # fmt: skip


def free_folder(workspace: Workspace, name: str) -> Path:
    """Where a scheme of this name would go. Refuses a name that is bad or taken."""
    if not re.fullmatch(NAME_PATTERN, name):
        raise InputError(
            f"{name!r} cannot name a scheme: use up to 64 lower-case letters, digits and '-', "
            "and start with a letter or a digit"
        )
    folder = workspace.root / "schemes" / name
    if folder.exists() or folder.is_symlink():
        raise InputError(f"{folder}: it exists already, and is left as it is; choose another name")
    if name in RESERVED_NAMES:
        raise InputError(
            f"'{name}' is a built-in scheme, which yours would hide; choose another name"
        )
    return folder


def write_scheme(
    workspace: Workspace, name: str, stateful: bool, forward_secure: bool = False
) -> list[Path]:
    """Returns the new files. The folder appears whole or not at all."""
    folder = free_folder(workspace, name)
    template, claims = TEMPLATES / ("stateful" if stateful else "stateless"), MANIFEST_LINES
    if forward_secure:
        template = TEMPLATES / "forward-secure"
        claims = claims.replace("# forward_secure = false", "forward_secure = true")
    partial = temporary_name(folder)
    partial.mkdir(parents=True)
    try:
        for path in template.iterdir():
            text = read_text(path).replace("# my-security\n", claims)
            text = text.replace("my-scheme", name)
            (partial / path.name).write_text(text, encoding="utf-8")
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return sorted(folder.iterdir())
