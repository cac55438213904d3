"""A firmware's ELF file: its size, its functions and its secret table."""

import functools
import io
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol, SymbolTableSection
from elftools.elf.segments import Segment

from sigbench.errors import Failure
from sigbench.platforms import MemoryMap, Platform

# Inputs start at a multiple of this, since assembly may read them by the word.
ALIGNMENT = 16


@dataclass(frozen=True)
class Footprint:
    flash: int  # code, tables and the first values of .data
    static_ram: int  # .data, .bss and .noinit
    free_flash: int  # the first address for inputs


def is_in_flash(address: int, memory: MemoryMap) -> bool:
    """Of a linker's address. An image may be larger than the flash."""
    return address >= memory.flash_start and not memory.flash_start < memory.ram_start <= address


def _flash_segments(elf: ELFFile, memory: MemoryMap) -> list[Segment]:
    loaded = (one for one in elf.iter_segments("PT_LOAD") if one["p_filesz"])
    segments = (one for one in loaded if is_in_flash(one["p_paddr"], memory))
    return sorted(segments, key=lambda segment: segment["p_paddr"])


@functools.cache
def footprint(firmware: Path, memory: MemoryMap) -> Footprint:
    """The file's name stands for its content."""
    with firmware.open("rb") as file:
        elf = ELFFile(file)
        segments = _flash_segments(elf, memory)
        static_ram = sum(
            section["sh_size"]
            for section in elf.iter_sections()
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC
            and 0 <= section["sh_addr"] - memory.ram_start < memory.largest_ram_bytes
        )
    end = segments[-1]["p_paddr"] + segments[-1]["p_filesz"]
    return Footprint(sum(one["p_filesz"] for one in segments), static_ram, end + -end % ALIGNMENT)


def flash_content(elf: bytes, memory: MemoryMap, inputs: bytes = b"") -> bytes:
    """What the ELF file puts in flash, from its start and without gaps, and then the inputs."""
    content = bytearray()
    for segment in _flash_segments(ELFFile(io.BytesIO(elf)), memory):
        content = content.ljust(segment["p_paddr"] - memory.flash_start, b"\xff") + segment.data()
    return bytes(content + b"\xff" * (-len(content) % ALIGNMENT if inputs else 0) + inputs)


def uses_heap(firmware: Path, chip: Platform) -> bool:
    names = chip.compiler.heap_symbols
    return bool(names) and any(symbol.name in names for symbol in symbols(firmware))


def start_of(symbol: Symbol) -> int:
    """A function's lowest bit may only say which instructions it has."""
    return int(symbol["st_value"]) & ~int(symbol["st_info"]["type"] == "STT_FUNC")


def function_at(firmware: Path, address: int) -> Symbol | None:
    holders = (one for one in symbols(firmware) if 0 <= address - start_of(one) < one["st_size"])
    return next(holders, None)


def describe_address(firmware: Path, address: int) -> str:
    """A flash address, with the function that holds it if the symbols tell."""
    function = function_at(firmware, address)
    return f"{address:#x} in {function.name}" if function else f"{address:#x}"


def symbols(firmware: Path) -> list[Symbol]:
    with firmware.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        return list(table.iter_symbols()) if isinstance(table, SymbolTableSection) else []


def with_secret_table(firmware: Path, table: bytes) -> bytes:
    """The ELF file with a key's table in the room that the signer's memory.S has left for it."""
    image = bytearray(firmware.read_bytes())
    with firmware.open("rb") as file:
        section = ELFFile(file).get_section_by_name(".secret_table")
    room, offset = (section["sh_size"], section["sh_offset"]) if section else (0, 0)
    if len(table) != room:
        raise Failure(f"the secret table has {len(table):,} bytes, and the firmware takes {room:,}")
    image[offset : offset + room] = table
    return bytes(image)
