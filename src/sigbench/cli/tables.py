"""`sigbench tables`."""

from typing import Annotated

import typer

Paper = Annotated[str, typer.Argument(metavar="PAPER")]
RunName = Annotated[
    str | None, typer.Option("--run", metavar="RUN", help="By default the paper's latest run.")
]


def tables(context: typer.Context, paper: Paper, run: RunName = None) -> None:
    """Typeset a paper's tables from stored results. Measures nothing."""
    from sigbench.cli.ending import print_output
    from sigbench.pipeline.lookup import choose_run, find_paper
    from sigbench.pipeline.typeset import typeset

    workspace = context.obj
    found = find_paper(workspace, paper)
    typeset(workspace, found, choose_run(workspace, paper, run))
    print_output(workspace, found)
