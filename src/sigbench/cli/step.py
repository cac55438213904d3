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
    from sigbench.cli.ending import report_reproduction
    from sigbench.pipeline.handover import take_over

    reproduction = take_over(planned)
    actions: dict[str, Callable[[], object]] = {
        "prepare": lambda: reproduction.prepare(subject, entry),
        "measure": lambda: reproduction.measure(subject),
        "gather": reproduction.gather,
        "typeset": lambda: reproduction.typeset(subject),
        "report": lambda: report_reproduction(reproduction),
    }
    actions[action]()
