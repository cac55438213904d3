"""Places in source code, and where two runs of a firmware part."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sigbench.avr.image import describe_address


@dataclass(frozen=True)
class Place:
    function: str
    file: Path | None = None
    line: int = 0

    def __str__(self) -> str:
        return self._text(str(self.file))

    @property
    def portable(self) -> str:
        """For stored results, which hold no path of this machine."""
        return self._text(self.file.name if self.file else "")

    def _text(self, file: str) -> str:
        return f"{file}:{self.line} in {self.function}" if self.file else self.function


def first_difference(one: Path, other: Path) -> int | None:
    """The address of the branch, from two records of simulators/atmega2560/jumps.h."""
    first, second = (np.fromfile(path, "<u4") for path in (one, other))
    shared = min(len(first), len(second))
    differs = first[:shared] != second[:shared]
    if not differs.any():
        return None
    # Both runs went straight on from one target, so the lower address is the branch.
    at = differs.argmax()
    return int(min(first[at], second[at]))


def places_of(firmware: Path, address: int) -> list[Place]:
    """The line of a flash address, then those that it was inlined into."""
    places = []
    if tool := shutil.which("avr-addr2line"):
        command = [tool, "--functions", "--inlines", "-e", str(firmware), hex(address)]
        lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        answers = lines.splitlines()
        for function, source in zip(answers[::2], answers[1::2], strict=False):
            file, _, line = source.partition(" (discriminator")[0].rpartition(":")
            if line.isdigit() and int(line):
                places.append(Place(function, Path(file), int(line)))
    return places or [Place(describe_address(firmware, address))]
