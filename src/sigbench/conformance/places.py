"""Places in source code, and where two runs of a firmware part."""

import os
import struct
from dataclasses import dataclass
from pathlib import Path

from elftools.dwarf.lineprogram import LineProgram, LineState
from elftools.elf.elffile import ELFFile

from sigbench.chip.image import describe_address

CHUNK_BYTES = 1 << 20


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
    """The address of the branch, from two records of a simulator's -j, which may be gigabytes."""
    with one.open("rb") as first, other.open("rb") as second:
        while all(chunks := (first.read(CHUNK_BYTES), second.read(CHUNK_BYTES))):
            if chunks[0] == chunks[1]:
                continue
            for pair in zip(*(struct.iter_unpack("<I", chunk) for chunk in chunks), strict=False):
                # Both runs went straight on from one target, so the lower address is the branch.
                if pair[0] != pair[1]:
                    return int(min(pair)[0])
    return None


def place_of(firmware: Path, address: int) -> Place:
    described = describe_address(firmware, address)
    with firmware.open("rb") as file:
        dwarf = ELFFile(file).get_dwarf_info()
        for unit in dwarf.iter_CUs():
            program = dwarf.line_program_for_CU(unit)
            if program and (row := _row_at(program, address)):
                source = program["file_entry"][row.file - 1]
                folders = [b"", *program["include_directory"]]
                path = Path(os.fsdecode(folders[source.dir_index]), os.fsdecode(source.name))
                return Place(described.partition(" in ")[2] or described, path, row.line)
    return Place(described)


def _row_at(program: LineProgram, address: int) -> LineState | None:
    """The linker moves dropped functions to address 0, where addr2line takes them for real."""
    rows: list[LineState] = []
    for row in (entry.state for entry in program.get_entries() if entry.state):
        if rows and rows[0].address and rows[-1].address <= address < row.address:
            return rows[-1]
        rows = [] if row.end_sequence else [*rows[:1], row]
    return None
