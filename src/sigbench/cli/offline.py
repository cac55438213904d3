"""`sigbench offline`: a verifier's work ahead of a signature."""

from pathlib import Path
from typing import Annotated

import typer

from sigbench.cli.reproduce import Cluster

Scheme = Annotated[str, typer.Argument(help="The key's scheme.")]
Key = Annotated[Path, typer.Option(metavar="FILE", help="The public key.")]
Folder = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where elements are stored.")]
Index = Annotated[int, typer.Option(metavar="J", help="The index of the signature to come.")]
Signer = Annotated[int, typer.Option(metavar="N", help="Whose signature it will be.")]
Numbers = Annotated[
    str | None, typer.Option(metavar="LIST", help="Only these elements, as in 0-63,100.")
]
Portion = Annotated[int, typer.Option(metavar="N", min=1, help="Elements a job, with --profile.")]


def offline(
    context: typer.Context,
    scheme: Scheme,
    key: Key,
    folder: Folder,
    index: Index,
    signer: Signer = 0,
    numbers: Numbers = None,
    profile: Cluster = None,
    portion: Portion = 32,
) -> None:
    """Build the elements of a one-time public key, for verify --elements. It resumes."""
    from sigbench.keys.offline import build_offline

    if profile is None:
        stock = build_offline(context.obj, scheme, key, folder, (signer, index), numbers)
    else:
        from sigbench.pipeline.launch import build_elements
        from sigbench.pipeline.portions import ElementOrder
        from sigbench.pipeline.profiles import find_profile

        order = ElementOrder(
            scheme=scheme,
            key=key,
            out=folder,
            index=index,
            signer=signer,
            numbers=numbers,
            portion=portion,
        )
        stock = build_elements(context.obj, order, find_profile(context.obj, profile))
    typer.echo(f"{stock.folder}: {stock.built:,} elements built, {stock.found:,} already there")
