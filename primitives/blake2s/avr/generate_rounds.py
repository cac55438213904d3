"""Write the ten rounds of BLAKE2s for compress.S: unrolled, or for a small build as a loop.

Rotations by whole bytes only rename registers. Loads and stores of the work vector v are the
largest cost that a schedule can lower, so five of its words stay in registers, and the one that is
needed last makes room (Belady's rule). The Gs run in the order of their word b, which is therefore
never worth keeping and has registers of its own.

On entry Z points to the block, `sixteen` and `zero` hold their names, and the T flag says that the
block's words from SHORT_WORDS on are zero.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from primitives.avr_assembly.small import SMALL

SIGMA = (
    "0123456789abcdef",
    "ea489fd61c02b753",
    "b8c052fdae367194",
    "7931dcbe265a40f8",
    "905724afe1bc683d",
    "2c6a0b834d75fe19",
    "c51fed4a0763928b",
    "db7ec13950f4862a",
    "6fe9b308c2d714a5",
    "a2847615fb9e3cd0",
)
SHORT_WORDS = 9

Word = tuple[int, ...]  # registers, from the least significant byte
SLOTS = [tuple(range(first, first + 4)) for first in range(8, 28, 4)]
B_LOADED = (2, 4, 3, 5)  # even bytes share a pair, which rotate_12 can then overwrite


@dataclass(frozen=True)
class Mix:
    """One G: four positions in v and two in the block."""

    a: int
    b: int
    c: int
    d: int
    x: int
    y: int


def schedule() -> list[Mix]:
    mixes = []
    for sigma in SIGMA:
        for diagonal in (0, 1):
            for column in range(4):
                first = (column - diagonal) % 4
                a, b, c, d = (4 * row + (first + diagonal * row) % 4 for row in range(4))
                step = 4 * diagonal + first
                mixes.append(Mix(a, b, c, d, *(int(sigma[2 * step + i], 16) for i in (0, 1))))
    return mixes


def rotate_bytes(word: Word, count: int) -> Word:
    return word[count:] + word[:count]


class Rounds:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.resident: dict[int, Word] = {}
        self.free = list(SLOTS)

    def load(self, word: Word, position: int) -> None:
        self.lines += [f"lds r{r}, work + {4 * position + i}" for i, r in enumerate(word)]

    def store(self, word: Word, position: int) -> None:
        self.lines += [f"sts work + {4 * position + i}, r{r}" for i, r in enumerate(word)]

    def evict(self, position: int) -> None:
        word = self.resident.pop(position)
        self.store(word, position)
        self.free.append(word)

    def fetch(self, position: int, upcoming: list[Mix]) -> Word:
        def next_use(candidate: int) -> int:
            uses = (i for i, mix in enumerate(upcoming) if candidate in (mix.a, mix.c, mix.d))
            return next(uses, len(upcoming))

        if position not in self.resident:
            if not self.free:
                self.evict(max(self.resident, key=next_use))
            self.resident[position] = self.free.pop()
            self.load(self.resident[position], position)
        return self.resident[position]

    def add(self, target: Word, source: Word) -> None:
        for i in range(4):
            self.lines.append(f"{'adc' if i else 'add'} r{target[i]}, r{source[i]}")

    def xor(self, target: Word, source: Word) -> None:
        self.lines += [f"eor r{target[i]}, r{source[i]}" for i in range(4)]

    def add_message(self, target: Word, position: int) -> None:
        if position >= SHORT_WORDS:
            self.lines.append("brts 1f")
        for i in range(4):
            self.lines.append(f"ldd r0, Z + {4 * position + i}")
            self.lines.append(f"{'adc' if i else 'add'} r{target[i]}, r0")
        self.lines.append("1:")

    def rotate_12(self) -> Word:
        """Turn B_LOADED left by 4 bits, by multiplying each byte by 16, then by two bytes."""
        self.lines += ["mul r2, sixteen", "movw r6, r0"]
        self.lines += ["mul r3, sixteen", "movw r2, r0"]
        self.lines += ["mul r4, sixteen", "or r7, r0", "or r2, r1"]
        self.lines += ["mul r5, sixteen", "or r3, r0", "or r6, r1"]
        return rotate_bytes((6, 7, 2, 3), 2)

    def rotate_7(self, word: Word) -> Word:
        self.add(word, word)
        self.lines.append(f"adc r{word[0]}, zero")
        return rotate_bytes(word, 1)

    def half_mix(self, a: Word, b: Word, c: Word, d: Word, turn: int) -> Word:
        """Half of G, without the message word and the rotation of b. Returns d, renamed."""
        self.add(a, b)
        self.xor(d, a)
        d = rotate_bytes(d, turn)
        self.add(c, d)
        self.xor(b, c)
        return d

    def mix(self, upcoming: list[Mix]) -> None:
        mix = upcoming[0]
        a, c, d = (self.fetch(position, upcoming) for position in (mix.a, mix.c, mix.d))
        self.load(B_LOADED, mix.b)
        self.add_message(a, mix.x)
        d = self.half_mix(a, B_LOADED, c, d, 2)
        b = self.rotate_12()
        self.add_message(a, mix.y)
        self.resident[mix.d] = self.half_mix(a, b, c, d, 1)
        self.store(self.rotate_7(b), mix.b)


class RolledRounds(Rounds):
    """One G as a subroutine. Y points to v, r24 to the block and Z to the block's offsets."""

    A, C, D = SLOTS[:3]

    def load(self, word: Word, position: int) -> None:
        self.lines += [f"ldd r{r}, Y + {4 * position + i}" for i, r in enumerate(word)]

    def store(self, word: Word, position: int) -> None:
        self.lines += [f"std Y + {4 * position + i}, r{r}" for i, r in enumerate(word)]

    def add_next_message(self) -> None:
        self.lines += ["elpm r0, Z+", "movw r26, r24", "add r26, r0", "adc r27, zero"]
        for i, register in enumerate(self.A):
            self.lines += ["ld r0, X+", f"{'adc' if i else 'add'} r{register}, r0"]

    def subroutine(self) -> tuple[Word, Word]:
        """Returns the registers in which it leaves b and d."""
        self.lines.append(".Lmix:")
        self.add_next_message()
        d = self.half_mix(self.A, B_LOADED, self.C, self.D, 2)
        b = self.rotate_12()
        self.add_next_message()
        d = self.half_mix(self.A, b, self.C, d, 1)
        b = self.rotate_7(b)
        self.lines.append("ret")
        return b, d

    def loop(self, mixes: list[Mix], b: Word, d: Word) -> None:
        self.lines += [".Lstart:", "movw r24, r30", "ldi r28, lo8(work)", "ldi r29, hi8(work)"]
        self.lines += ["ldi r30, hh8(offsets)", "out RAMPZ, r30"]
        self.lines += ["ldi r30, lo8(offsets)", "ldi r31, hi8(offsets)"]
        self.lines += [f"ldi r20, {len(SIGMA)}", ".Lround:"]
        for mix in mixes:
            positions = (mix.a, mix.b, mix.c, mix.d)
            for word, position in zip((self.A, B_LOADED, self.C, self.D), positions, strict=True):
                self.load(word, position)
            self.lines.append("rcall .Lmix")
            for word, position in zip((self.A, b, self.C, d), positions, strict=True):
                self.store(word, position)
        self.lines += ["dec r20", "breq 1f", "rjmp .Lround", "1:"]


def unrolled(mixes: list[Mix]) -> list[str]:
    rounds = Rounds()
    for i in range(len(mixes)):
        rounds.mix(mixes[i:])
    for position in list(rounds.resident):
        rounds.evict(position)
    return rounds.lines


def rolled(mixes: list[Mix]) -> list[str]:
    rounds = RolledRounds()
    rounds.loop(mixes[:8], *rounds.subroutine())
    offsets = [f".byte {4 * mix.x}, {4 * mix.y}" for mix in mixes]
    section = '.pushsection .progmem.data.sb_blake2s_offsets, "a", @progbits'
    return [section, "offsets:", *offsets, ".popsection", "rjmp .Lstart", *rounds.lines]


def main() -> None:
    body = (rolled if SMALL else unrolled)(schedule())
    lines = [f"#define SHORT_BYTES {4 * SHORT_WORDS}", ".macro rounds", *body, ".endm", ""]
    Path(sys.argv[1], "blake2s_rounds.h").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
