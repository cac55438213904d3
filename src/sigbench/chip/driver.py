"""What a platform does in Python, where its description cannot say it: its driver.py."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from types import ModuleType
from typing import Protocol

from sigbench.chip.chip import Chip, Flashing, simulated_chip
from sigbench.errors import InputError
from sigbench.files import load_module
from sigbench.platforms import Platform, Tool
from sigbench.plugins.variant import Variant
from sigbench.targets import Target


class BoardDriver(Protocol):
    """A driver's BOARD. Every target that it is given has a board."""

    def needs(self, target: Target) -> set[Tool]: ...

    def identity(self, target: Target) -> str:
        """Tells boards apart, whatever their current. Raises Unavailable if a tool is missing."""

    def clock(self, target: Target) -> str:
        """What counts the cycles."""

    def flash_bytes(self, target: Target) -> int:
        """What an image and its inputs may take."""

    def flashed(
        self, flashing: Flashing, variant: Variant, target: Target, time_limit: float | None
    ) -> AbstractContextManager[Chip]:
        """No other job has the board until the block ends."""


def driver_of(chip: Platform) -> ModuleType | None:
    return load_module(chip.driver) if chip.driver else None


def board_driver(target: Target) -> BoardDriver:
    assert target.chip and target.board
    driver: BoardDriver | None = getattr(driver_of(target.chip), "BOARD", None)
    if driver is None:
        raise InputError(f"{target.chip.driver}: it has no BOARD, which {target.name} needs")
    return driver


def chip_needs(target: Target) -> set[Tool]:
    assert target.chip
    return target.chip.needs | (board_driver(target).needs(target) if target.board else set())


def flash_room(target: Target) -> int:
    return board_driver(target).flash_bytes(target) if target.board else target.flash_bytes


def power_on(
    flashing: Flashing,
    variant: Variant,
    target: Target,
    time_limit: float | None = None,
    options: Sequence[str] = (),
    profile: bool = False,
) -> AbstractContextManager[Chip]:
    """A board, or else a simulator, which alone takes the last two."""
    if target.board:
        return board_driver(target).flashed(flashing, variant, target, time_limit)
    return simulated_chip(flashing, variant, target, time_limit, options, profile)
