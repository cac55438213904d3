"""How a check ends, and what `check` reports of it."""

from dataclasses import dataclass
from typing import Literal

from sigbench.measure.records import Record

Status = Literal["passed", "noted", "skipped", "failed"]


class Fault(Exception):
    """The plugin failed a check. If the check named `owner` fails too, it alone reports this."""

    def __init__(self, cause: str, fix: str, owner: str = "", detail: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.fix = fix
        self.owner = owner
        self.detail = detail


class Skipped(Exception):
    """The check could not run, for this reason."""


@dataclass(frozen=True)
class Noted:
    """Neither a pass nor a failure: something that a reader of the figures should know."""

    message: str
    detail: str = ""


class Result(Record):
    format: Literal[1] = 1
    scheme: str
    parameters: str
    implementation: str
    target: str
    seed: str
    check: str
    status: Status
    message: str
    omitted: tuple[str, ...] = ()  # what the check left out, and why
    detail: str = ""  # a tool's own words, or the places of leaks
    fix: str = ""
    repeat: str = ""  # a shell command
