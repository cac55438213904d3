"""`sigbench enrol`: one more signer under an existing public key."""

from pathlib import Path
from typing import Annotated

import typer

Scheme = Annotated[str, typer.Argument(help="The key's scheme.")]
Key = Annotated[Path, typer.Option(metavar="FILE", help="The key of the role that enrols.")]
Signer = Annotated[int, typer.Option(metavar="N", help="The new signer's number, from 1.")]
Folder = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for secret.key.")]


def enrol(context: typer.Context, scheme: Scheme, key: Key, signer: Signer, folder: Folder) -> None:
    """Make another signer's key, where a scheme has many signers under one public key."""
    from sigbench.keys.enrol import enrol_signer

    typer.echo(enrol_signer(context.obj, scheme, key, signer, folder))
