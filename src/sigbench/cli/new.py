"""`sigbench new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

Name = Annotated[str, typer.Argument(metavar="NAME", help="Lower-case letters, digits and '-'.")]
Stateful = Annotated[
    bool, typer.Option("--stateful", help="Start from a scheme whose signer keeps an index.")
]


def new(context: typer.Context, name: Name, stateful: Stateful = False) -> None:
    """Write a small, working scheme to schemes/NAME, to be changed into your own."""
    from sigbench.scaffold.write import write_scheme

    for path in write_scheme(context.obj, name, stateful):
        typer.echo(path)
    root = context.obj.root
    start = "sigbench" if root == Path() else shlex.join(["sigbench", "-C", str(root)])
    typer.echo("\nNext, and after each edit:")
    for command in ("check", "bench"):
        typer.echo(f"    {start} {command} {name} --target host --target avr-sim")
