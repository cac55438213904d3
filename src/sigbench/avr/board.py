"""A plugin's signer on an Arduino Mega 2560, physical or virtual."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from sigbench.avr.chip import Chip, cycle_limit
from sigbench.avr.flash import flash
from sigbench.avr.image import flash_content, footprint, with_secret_table
from sigbench.avr.laps import LONGEST_LAP_CYCLES
from sigbench.avr.ports import held
from sigbench.avr.runner import VIRTUAL_MEGA, build_runner, runner_identity
from sigbench.avr.wire import Wire
from sigbench.errors import Failure
from sigbench.files import digest, file_digest
from sigbench.plugins.variant import Variant
from sigbench.setup.tools import TOOLS
from sigbench.targets import Board, Target

# How long a board may be silent outside a timed call. The bootloader alone takes a second.
PATIENCE_SECONDS = 5
# A busy host can slow the virtual board to a fraction of a real one's speed.
VIRTUAL_SLOWNESS = 10


def board_needs(board: Board | None) -> set[str]:
    if board is None:
        return set()
    return {"avrdude", "bootloader"} if board.virtual else {"avrdude"}


def board_identity(board: Board) -> str:
    """Tells boards apart, whatever their current. Raises Unavailable if a tool is missing."""
    TOOLS["avrdude"]()
    if board.virtual:
        return digest(runner_identity(VIRTUAL_MEGA), file_digest(Path(TOOLS["bootloader"]())))
    return digest(board.port)


@contextmanager
def virtual_port() -> Iterator[str]:
    """The port of a new virtual board with an empty flash, which lives as long as the block."""
    command = [str(build_runner(VIRTUAL_MEGA)), TOOLS["bootloader"]()]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        assert process.stdout and process.stderr
        try:
            path = process.stdout.readline().strip()
            if not path:
                raise Failure(f"the virtual board does not start: {process.stderr.read().strip()}")
            yield path
        except Failure as error:
            if process.poll() is not None and (said := process.stderr.read().splitlines()):
                raise Failure(f"the virtual board stopped: {said[-1]}") from error
            raise
        finally:
            process.kill()


@contextmanager
def flashed_board(
    firmware: Path,
    variant: Variant,
    target: Target,
    secret_table: bytes,
    time_limit: float | None = None,
) -> Iterator[Chip]:
    """As `power_on` is for the simulator. No other job has the board until the block ends."""
    board = target.board
    assert board
    image = flash_content(with_secret_table(firmware, secret_table))
    slowness = VIRTUAL_SLOWNESS if board.virtual else 1
    # Half of the timers' range, so that no call can outlast it unnoticed.
    cycles = min(cycle_limit(variant, time_limit), LONGEST_LAP_CYCLES // 2)
    call_seconds = cycles / target.clock_hertz * slowness
    patience = PATIENCE_SECONDS * slowness
    with virtual_port() if board.virtual else nullcontext(board.port) as path, held(path) as port:
        flash(port, image, patience)
        wire = Wire(port, footprint(firmware).static_ram, call_seconds, patience)
        with Chip(wire, variant, "measured" if port.physical else "simulated") as chip:
            yield chip
