"""A firmware's ELF file: its size, its functions and its secret table."""

import io
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol, SymbolTableSection

from sigbench.errors import Failure

# The AVR linker's address spaces: flash from 0, then RAM, then EEPROM and fuses.
DATA_SPACE = 0x800000
EEPROM_SPACE = 0x810000


@dataclass(frozen=True)
class Footprint:
    flash: int  # code, tables and the first values of .data
    static_ram: int  # .data, .bss and .noinit


def footprint(firmware: Path) -> Footprint:
    with firmware.open("rb") as file:
        elf = ELFFile(file)
        flash = sum(
            segment["p_filesz"]
            for segment in elf.iter_segments("PT_LOAD")
            if segment["p_paddr"] < DATA_SPACE
        )
        static_ram = sum(
            section["sh_size"]
            for section in elf.iter_sections()
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC
            and DATA_SPACE <= section["sh_addr"] < EEPROM_SPACE
        )
    return Footprint(flash, static_ram)


def flash_content(elf: bytes) -> bytes:
    """What the ELF file puts in flash, from address 0 on and without gaps."""
    content = bytearray()
    segments = ELFFile(io.BytesIO(elf)).iter_segments("PT_LOAD")
    for segment in sorted(segments, key=lambda segment: segment["p_paddr"]):
        if segment["p_filesz"] and segment["p_paddr"] < DATA_SPACE:
            content = content.ljust(segment["p_paddr"], b"\xff") + segment.data()
    return bytes(content)


def uses_heap(firmware: Path) -> bool:
    """Whether avr-libc's allocator is linked. It alone defines this variable."""
    return any(symbol.name == "__brkval" for symbol in symbols(firmware))


def describe_address(firmware: Path, address: int) -> str:
    """A flash address, with the function that holds it if the symbols tell."""
    for symbol in symbols(firmware):
        if 0 <= address - symbol["st_value"] < symbol["st_size"]:
            return f"{address:#x} in {symbol.name}"
    return f"{address:#x}"


def symbols(firmware: Path) -> list[Symbol]:
    with firmware.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        return list(table.iter_symbols()) if isinstance(table, SymbolTableSection) else []


def with_secret_table(firmware: Path, table: bytes) -> bytes:
    """The ELF file with a key's table in the room that harness/avr/memory.S has left for it."""
    image = bytearray(firmware.read_bytes())
    with firmware.open("rb") as file:
        section = ELFFile(file).get_section_by_name(".secret_table")
    room, offset = (section["sh_size"], section["sh_offset"]) if section else (0, 0)
    if len(table) != room:
        raise Failure(f"the secret table has {len(table):,} bytes, and the firmware takes {room:,}")
    image[offset : offset + room] = table
    return bytes(image)
