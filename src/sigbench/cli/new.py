"""`sigbench new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from sigbench.paths import DATA
from sigbench.workspace import Workspace

Name = Annotated[str, typer.Argument(metavar="NAME", help="Lower-case letters, digits and '-'.")]
Stateful = Annotated[
    bool, typer.Option("--stateful", help="Start from a scheme whose signer keeps an index.")
]
ForwardSecure = Annotated[
    bool,
    typer.Option(
        "--forward-secure", help="Start from one that also updates its key, and aggregates."
    ),
]


def new(
    context: typer.Context,
    name: Name,
    stateful: Stateful = False,
    forward_secure: ForwardSecure = False,
) -> None:
    """Write a small, working scheme to schemes/NAME, to be changed into your own."""
    from sigbench.scaffold.write import write_scheme
    from sigbench.targets import usual_chip

    for path in write_scheme(context.obj, name, stateful, forward_secure):
        typer.echo(path)
    targets = f" --target host --target {usual_chip().name}"
    print_next_steps(context.obj, "Next, and after each edit:", name, targets)


def print_next_steps(workspace: Workspace, heading: str, name: str, options: str = "") -> None:
    if name in Workspace(DATA).scheme_folders() and workspace.root.resolve() != DATA:
        typer.echo(f"\nIn this workspace, '{name}' now means your scheme, not the built-in one.")
    root = workspace.root
    start = "sigbench" if root == Path() else shlex.join(["sigbench", "-C", str(root)])
    typer.echo(f"\n{heading}")
    for command in ("check", "bench"):
        typer.echo(f"    {start} {command} {name}{options}")
