"""`sigbench load`."""

from pathlib import Path
from typing import Annotated

import typer

Bundle = Annotated[Path, typer.Argument(metavar="BUNDLE", help="From export --format bundle.")]


def load(context: typer.Context, bundle: Bundle) -> None:
    """Add a run from a bundle to the workspace's results, and print its name."""
    from sigbench.store.bundle import load as load_bundle

    typer.echo(load_bundle(context.obj, bundle).folder.name)
