"""Write Keccak-f[1600] for the AVR: one unrolled round, called 24 times.

A round makes two passes. The first takes the state a column at a time through theta, rho and pi,
into a static buffer. The second takes that buffer a byte of each lane at a time through chi and
iota, back into the state, and leaves the parities of the columns for the next round. Six lanes are
held complemented between rounds, which spares chi most of its NOTs.

Y points to the state throughout, and Z moves over the part that Y cannot reach.
"""

import itertools
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from primitives.keccak import constants

COMPLEMENTED = (1, 2, 8, 12, 17, 20)
REACH = 64  # of LDD and STD
BANKS = tuple(tuple(range(first, first + 8)) for first in (2, 10, 18))
LOW_ROW, HIGH_ROW = 2, 16  # eight registers each; iota needs the high ones
SPARE, IOTA, SIXTEEN = 24, 26, 27
# A round constant has seven bits that can be set. The four of its first byte keep their places in
# IOTA, and the top bits of three other bytes take these:
IOTA_FIRST_BYTE = 0x8B
IOTA_TOP_BITS = {1: 2, 3: 4, 7: 5}

Lane = tuple[int, ...]  # registers, from the least significant byte


@dataclass(frozen=True)
class Access:
    """An instruction with a gap for the address of a byte of the state."""

    template: str
    offset: int


Code = list[str | Access]


def load(register: int, lane: int, byte: int) -> Access:
    return Access(f"ldd r{register}, {{}}", 8 * lane + byte)


def store(register: int, lane: int, byte: int) -> Access:
    return Access(f"std {{}}, r{register}", 8 * lane + byte)


def moved(lane: int, byte: int) -> str:
    return f"buffer + {8 * lane + byte}"


def parity(x: int, byte: int) -> str:
    return f"parities + {5 * byte + x % 5}"


def addressed(code: Code) -> list[str]:
    """Fills in the addresses. Z starts and ends equal to Y, and moves as seldom as it can."""
    far = [step.offset for step in code if isinstance(step, Access) and step.offset >= REACH]
    lines = []
    base = 0
    for step in code:
        if isinstance(step, str):
            lines.append(step)
        elif step.offset < REACH:
            lines.append(step.template.format(f"Y + {step.offset}"))
        else:
            if not base <= step.offset < base + REACH:
                distance = _longest_window(far) - base
                lines += [f"subi r30, lo8({-distance})", f"sbci r31, hi8({-distance})"]
                base += distance
            lines.append(step.template.format(f"Z + {far.pop(0) - base}"))
    return [*lines, "movw r30, r28"]


def _longest_window(offsets: Sequence[int]) -> int:
    low = high = offsets[0]
    for offset in offsets:
        if max(high, offset) - min(low, offset) >= REACH:
            break
        low, high = min(low, offset), max(high, offset)
    return low


def shift_left(lane: Lane) -> Code:
    return [f"lsl r{lane[0]}", *(f"rol r{one}" for one in lane[1:]), f"adc r{lane[0]}, r1"]


def rotated_lane(source: int, theta: Lane, lane: Lane, bits: int) -> Code:
    """Loads a lane, adds theta, and turns it left by -3 to 4 bits."""
    code: Code = []
    if bits == 4:
        for byte in (0, 2, 4, 6, 1, 3, 5, 7):
            code += [load(0, source, byte), f"eor r0, r{theta[byte]}", f"mul r0, r{SIXTEEN}"]
            if byte % 2 == 0:
                code += [f"movw r{lane[byte]}, r0"]
            else:
                code += [f"or r{lane[byte]}, r0", f"or r{lane[(byte + 1) % 8]}, r1"]
        return [*code, "clr r1"]
    for byte in range(8):
        code += [load(lane[byte], source, byte), f"eor r{lane[byte]}, r{theta[byte]}"]
    if bits >= 0:
        return code + shift_left(lane) * bits
    shift_right: Code = ["lsr r0", *(f"ror r{one}" for one in reversed(lane))]
    return [*code, f"mov r0, r{lane[0]}", *shift_right * -bits]


def theta_rho_pi() -> Code:
    """Columns go in steps of two, so that each parity is loaded once for its two uses."""
    destination = {constants.source_of(x, y): x + 5 * y for x in range(5) for y in range(5)}
    theta, following, lane = BANKS
    code: Code = [f"lds r{theta[byte]}, {parity(-1, byte)}" for byte in range(8)]
    for turn, x in enumerate((0, 2, 4, 1, 3)):
        code += [f"lds r{following[byte]}, {parity(x + 1, byte)}" for byte in range(8)]
        code += [f"movw r{lane[byte]}, r{following[byte]}" for byte in range(0, 8, 2)]
        code += shift_left(lane)
        code += [f"eor r{theta[byte]}, r{lane[byte]}" for byte in range(8)]
        for source in there_and_back(range(x, 25, 5), turn):
            whole_bytes, bits = divmod(constants.rotations()[source] + 3, 8)
            code += rotated_lane(source, theta, lane, bits - 3)
            for byte in range(8):
                place = moved(destination[source], (byte + whole_bytes) % 8)
                code += [f"sts {place}, r{lane[byte]}"]
        theta, following = following, theta
    return code


def there_and_back(items: Sequence[int], turn: int) -> Sequence[int]:
    """Every other sweep runs backwards, and so starts where Z already is."""
    return items[::-1] if turn % 2 else items


def complemented_after_theta(lane: int) -> bool:
    neighbours = sum((other - lane) % 5 in (1, 4) for other in COMPLEMENTED)
    return (neighbours + (lane in COMPLEMENTED)) % 2 == 1


@dataclass(frozen=True)
class Row:
    """Chi on one byte of five lanes: the registers of its inputs and outputs, by x."""

    inputs: dict[int, int]
    code: list[str]
    outputs: dict[int, int]


def chi_candidate(y: int, first: int, start: int, choices: Sequence[int]) -> Row:
    """Output x is a ^ (~b & c) for the inputs from x on. If just one of b and c is complemented,
    that takes one AND or OR; where it is not so, `choices` says which of them to complement."""
    inputs = {(start + i) % 5: first + place for i, place in enumerate((3, 0, 1, 2, 4))}
    a0, a1, a2, a3, a4 = inputs.values()
    flipped = {inputs[x]: complemented_after_theta(constants.source_of(x, y)) for x in inputs}
    copy1, copy2, copy3 = first + 6, first + 7, first + 5
    flipped |= {copy1: flipped[a1], copy2: flipped[a2], copy3: flipped[a3]}
    code = [f"movw r{copy1}, r{a1}", f"mov r{copy3}, r{a3}"]
    steps = (  # the output's distance from start; a, b and c; which of b and c it overwrites
        (0, a0, copy1, a2, copy1),
        (1, a1, copy2, a3, copy2),
        (2, a2, copy3, a4, copy3),
        (4, a4, a0, a1, a1),
        (3, a3, a4, a0, a0),
    )
    outputs = {}
    for (distance, a, b, c, result), choice in zip(steps, choices, strict=True):
        x = (start + distance) % 5
        if flipped[b] == flipped[c]:
            chosen = (b, c)[choice]
            code.append(f"com r{chosen}")
            flipped[chosen] = not flipped[chosen]
        other = c if result == b else b
        code += [f"{'and' if flipped[b] else 'or'} r{result}, r{other}", f"eor r{result}, r{a}"]
        if (flipped[c] != flipped[a]) != (x + 5 * y in COMPLEMENTED):
            code.append(f"com r{result}")
        outputs[x] = result
    return Row(inputs, code, outputs)


def chi_row(y: int, first: int) -> Row:
    candidates = (
        chi_candidate(y, first, start, choices)
        for start in range(5)
        for choices in itertools.product((0, 1), repeat=5)
    )
    return min(candidates, key=lambda row: len(row.code))


def iota(register: int, byte: int) -> Code:
    if byte == 0:
        masked = [f"mov r{SPARE}, r{IOTA}", f"andi r{SPARE}, {IOTA_FIRST_BYTE}"]
        return [*masked, f"eor r{register}, r{SPARE}"]
    if byte in IOTA_TOP_BITS:
        return [f"sbrc r{IOTA}, {IOTA_TOP_BITS[byte]}", f"subi r{register}, 0x80"]
    return []


def packed_for_iota(constant: int) -> int:
    top_bits = ((constant >> (8 * byte + 7) & 1) << bit for byte, bit in IOTA_TOP_BITS.items())
    return constant & IOTA_FIRST_BYTE | sum(top_bits)


def chi_iota() -> Code:
    """The outputs of a sweep's first row stay in their registers, and gather the parities."""
    code: Code = []
    for byte in range(8):
        banks = there_and_back((HIGH_ROW, LOW_ROW), byte + 1)
        order = there_and_back(range(5), byte + 1)
        rows = [chi_row(y, banks[y != order[0]]) for y in order]
        sums = rows[0].outputs
        for y, row in zip(order, rows, strict=True):
            code += [f"lds r{row.inputs[x]}, {moved(x + 5 * y, byte)}" for x in range(5)]
            code += row.code
            code += iota(row.outputs[0], byte) if y == 0 else []
            for x in there_and_back(range(5), byte + 1):
                code += [store(row.outputs[x], x + 5 * y, byte)]
                code += [f"eor r{sums[x]}, r{row.outputs[x]}"] if y != order[0] else []
        code += [f"sts {parity(x, byte)}, r{sums[x]}" for x in range(5)]
    return code


def for_each_byte(body: Code) -> list[str]:
    """Runs code for byte 0 of the lanes on all eight."""
    following = ["adiw r28, 1", "adiw r30, 1", f"count_down r{SPARE}, 1b"]
    return [f"ldi r{SPARE}, 8", "1:", *addressed(body), *following, "sbiw r28, 8", "movw r30, r28"]


def complement(register: int, lane: int) -> Code:
    return [load(register, lane, 0), f"com r{register}", store(register, lane, 0)]


def complement_and_sum() -> Code:
    code: Code = []
    for lane in range(25):
        total = LOW_ROW + lane % 5
        register = total if lane < 5 else 0
        code += complement(register, lane) if lane in COMPLEMENTED else [load(register, lane, 0)]
        code += [f"eor r{total}, r0"] if lane >= 5 else []
    return [*code, *(f"st X+, r{LOW_ROW + x}" for x in range(5))]


def permutation() -> Iterator[str]:
    yield '#include "primitives/avr_assembly/function.inc"'
    yield from (".lcomm buffer, 200", ".lcomm parities, 40")
    yield from ("function sb_keccak_permute", "save_registers")
    yield from ("movw r28, r24", "movw r30, r24")
    yield from ("ldi r26, lo8(parities)", "ldi r27, hi8(parities)")
    yield from for_each_byte(complement_and_sum())
    yield f"ldi r{SIXTEEN}, 16"
    for constant in constants.round_constants():
        yield from (f"ldi r{IOTA}, {packed_for_iota(constant)}", "rcall round")
    yield from for_each_byte([step for lane in COMPLEMENTED for step in complement(0, lane)])
    yield from ("restore_registers", "ret")
    yield from ("round:", *addressed(theta_rho_pi() + chi_iota()), "ret")
    yield "end_function sb_keccak_permute"


if __name__ == "__main__":
    (Path(sys.argv[1]) / "permute.S").write_text("".join(f"{line}\n" for line in permutation()))
