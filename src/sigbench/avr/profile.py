"""Where a timed call spent its cycles, by function."""

import bisect
import functools
import mmap
from collections import Counter
from pathlib import Path

from elftools.elf.sections import Symbol

from sigbench.avr.image import DATA_SPACE, symbols

HARNESS_LINE = "(calls in and out of the plugin)"
# Of harness/avr/timed.S and laps.S: all that runs of the harness's own while the clock does.
TRAMPOLINES = ("sb_time_nothing", "sb_sink_write", "sb_clock_pause")
TRAMPOLINE_SUFFIX = "_timed"


class Profiler:
    """Reads the file that simulators/atmega2560/profile.h describes."""

    def __init__(self, firmware: Path, counts: Path) -> None:
        self._counts = counts
        code = [symbol for symbol in symbols(firmware) if _names_code(symbol)]
        self._symbols = sorted(code, key=lambda symbol: (symbol["st_value"], symbol["st_size"]))
        self._sized = [symbol for symbol in self._symbols if symbol["st_size"]]
        self._line_at = functools.cache(self._find_line)

    def take(self, overhead: int) -> dict[str, int]:
        """The cycles since the last time, less those of the marks."""
        # Imported here because planning, which has to be quick, needs no arrays.
        import numpy as np

        lines = Counter({HARNESS_LINE: -overhead})
        with self._counts.open("r+b") as file:
            counts = np.frombuffer(mmap.mmap(file.fileno(), 0), np.uint64)
        words = np.flatnonzero(counts)
        for word, cycles in zip(words.tolist(), counts[words].tolist(), strict=True):
            lines[self._line_at(2 * word)] += cycles
        counts[words] = 0
        return dict(lines)

    def _find_line(self, address: int) -> str:
        """The function that holds the address. Assembly may give no size, and then a label does."""
        symbol = _last_up_to(self._sized, address)
        if symbol is None or address >= symbol["st_value"] + symbol["st_size"]:
            symbol = _last_up_to(self._symbols, address)
        name = str(symbol.name) if symbol else f"{address:#x}"
        return HARNESS_LINE if name in TRAMPOLINES or name.endswith(TRAMPOLINE_SUFFIX) else name


def _names_code(symbol: Symbol) -> bool:
    in_flash = isinstance(symbol["st_shndx"], int) and symbol["st_value"] < DATA_SPACE
    return bool(in_flash and symbol.name and not symbol.name.startswith(".L"))


def _last_up_to(ordered: list[Symbol], address: int) -> Symbol | None:
    count = bisect.bisect_right(ordered, address, key=lambda symbol: symbol["st_value"])
    return ordered[count - 1] if count else None
