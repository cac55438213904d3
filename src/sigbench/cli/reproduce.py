"""`sigbench reproduce`."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

BOARDS = "sigbench.boards"
Papers = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PAPER]...", help="By default all but those with only_when_named."),
]
Full = Annotated[bool, typer.Option("--full", help="More samples, and the slowest cells too.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Measure again what is already stored.")]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Run on a cluster: slurm, or a Snakemake profile's folder."),
]


class WithBoardOptions(TyperCommand):
    """Adds --PLATFORM-target for each of the workspace's platforms."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        self.params += map(_board_option, ctx.obj.platform_folders())
        return super().parse_args(ctx, args)


COMMAND_CLASS = WithBoardOptions


def _board_option(platform: str) -> Any:
    def note(context: typer.Context, board: str | None) -> None:
        if board is not None:
            context.meta.setdefault(BOARDS, {})[platform.replace("-", "_")] = board

    text = f"Take the figures of {platform} from this board."
    option = typer.Option(None, f"--{platform}-target", metavar="BOARD", help=text, callback=note)

    def holder(board: str | None = option) -> None:
        """Typer makes an option only from a function's parameter."""

    app = typer.Typer(add_completion=False)
    app.command()(holder)
    made = typer.main.get_command(app).params[0]
    made.name, made.expose_value = f"{platform}_target", False
    return made


def reproduce(
    context: typer.Context,
    papers: Papers = None,
    full: Full = False,
    fresh: Fresh = False,
    profile: Cluster = None,
) -> None:
    """Measure all that the papers need, and write paper-tables/PAPER/out/PAPER.pdf."""
    from sigbench.cli.ending import report_reproduction
    from sigbench.pipeline import launch
    from sigbench.pipeline.profiles import find_profile
    from sigbench.pipeline.reproduction import Order

    order = Order(
        papers=",".join(sorted(set(papers or ()))),
        full=full,
        fresh=fresh,
        boards=context.meta.get(BOARDS, {}),
    )
    cluster = None if profile is None else find_profile(context.obj, profile)
    report_reproduction(launch.reproduce(context.obj, order, cluster))
