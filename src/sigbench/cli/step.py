"""`sigbench step`: what the workflow's rules call. It is not for users, and may change."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer


def step(
    planned: Path,
    action: str,
    subject: Annotated[str, typer.Argument()] = "",
    entry: int = 0,
) -> None:
    from sigbench.pipeline.steps import planned_part

    if action == "prepare":
        planned_part(planned, subject).prepare(entry)
    elif action == "measure":
        planned_part(planned, subject).measure()
    else:
        _on_the_whole(planned, action, subject)


def _on_the_whole(planned: Path, action: str, paper: str) -> None:
    from sigbench.cli.ending import report_reproduction
    from sigbench.pipeline.handover import take_over

    reproduction = take_over(planned)
    actions: dict[str, Callable[[], object]] = {
        "gather": reproduction.gather,
        "typeset": lambda: reproduction.typeset(paper),
        "report": lambda: report_reproduction(reproduction),
    }
    actions[action]()
