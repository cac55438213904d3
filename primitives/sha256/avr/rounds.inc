/* The pieces of SHA-256's compression function.
 *
 * A kernel's stack frame holds the 64 words of the schedule and then the eight working variables.
 * Eight rounds are unrolled, so that the variables change names and never move. A word is four
 * registers, least significant first. Rotating by whole bytes is free: the reader starts at another
 * register.
 */
#define __SFR_OFFSET 0
#include <avr/io.h>

SCHEDULE_BYTES = 256
VARIABLES_BYTES = 32

BYTE = 0    /* one byte on its way */
ZERO = 1
A = 2       /* the working variable a */
E = 6       /* the working variable e */
B_XOR_C = 10
TOTAL = 14
SIGMA = 18
WORK = 22   /* its top byte takes immediates */

.macro copy to, from
    movw \to, \from
    movw \to + 2, \from + 2
.endm

/* to = to OP (from rotated right by some bytes), where `rest` continues what `first` began. */
.macro combine first, rest, to, from, bytes=0
    \first \to, \from + (\bytes & 3)
    .irp i, 1, 2, 3
        \rest \to + \i, \from + ((\i + \bytes) & 3)
    .endr
.endm

.macro xor to, from, bytes=0
    combine eor, eor, \to, \from, \bytes
.endm

.macro sum to, from, bytes=0
    combine add, adc, \to, \from, \bytes
.endm

.macro load to, offset
    .irp i, 0, 1, 2, 3
        ldd \to + \i, Y + \offset + \i
    .endr
.endm

.macro store offset, from
    .irp i, 0, 1, 2, 3
        std Y + \offset + \i, \from + \i
    .endr
.endm

/* Adds the next word that `fetch` reads through a pointer. */
.macro sum_next to, fetch, pointer
    \fetch BYTE, \pointer+
    add \to, BYTE
    .irp i, 1, 2, 3
        \fetch BYTE, \pointer+
        adc \to + \i, BYTE
    .endr
.endm

.macro rotate_left word, bits
    .rept \bits
        sum \word, \word
        adc \word, ZERO
    .endr
.endm

.macro carry_in_from_left word
    .irp i, 3, 2, 1, 0
        ror \word + \i
    .endr
.endm

/* Continues the last rotate_right, whose copy of the low byte still supplies the top bits. */
.macro rotate_further word, bits
    .rept \bits
        lsr BYTE
        carry_in_from_left \word
    .endr
.endm

.macro rotate_right word, bits
    mov BYTE, \word
    rotate_further \word, \bits
.endm

/* TOTAL += ROTR7 ^ ROTR18 ^ SHR3 of WORK. SIGMA is built one byte short of its rotation. */
.macro add_small_sigma_0
    copy SIGMA, WORK
    rotate_left SIGMA, 1
    rotate_right WORK, 2
    xor SIGMA, WORK, 1
    carry_in_from_left WORK
    andi WORK + 3, 0x1f
    xor SIGMA, WORK, 3
    sum TOTAL, SIGMA, 1
.endm

/* TOTAL += ROTR17 ^ ROTR19 ^ SHR10 of WORK. SIGMA is built two bytes short of its rotation. */
.macro add_small_sigma_1
    rotate_right WORK, 1
    copy SIGMA, WORK
    rotate_further WORK, 1
    eor SIGMA + 2, WORK + 1
    eor SIGMA + 3, WORK + 2
    mov r30, WORK + 3
    andi r30, 0x3f
    eor SIGMA, r30
    rotate_further WORK, 1
    xor SIGMA, WORK
    sum TOTAL, SIGMA, 2
.endm

/* TOTAL += ROTR2(a) ^ ROTR16(ROTL2(ROTL1(a) ^ ROTR8(a))), that is by 2, 13 and 22. */
.macro add_big_sigma_0
    copy SIGMA, A
    rotate_left SIGMA, 1
    xor SIGMA, A, 1
    rotate_left SIGMA, 2
    copy WORK, A
    rotate_right WORK, 2
    xor WORK, SIGMA, 2
    sum TOTAL, WORK
.endm

/* TOTAL += ROTR8(ROTL2(e) ^ ROTR1(ROTR2(e) ^ ROTR16(e))), that is by 6, 11 and 25. Destroys E. */
.macro add_big_sigma_1
    copy SIGMA, E
    rotate_right SIGMA, 2
    xor SIGMA, E, 2
    rotate_right SIGMA, 1
    rotate_left E, 2
    xor SIGMA, E
    sum TOTAL, SIGMA, 1
.endm

/* One round, given where the variables lie. X walks the schedule and Z the constants. */
.macro round b, d, f, g, h
    load TOTAL, \f
    load WORK, \g
    xor TOTAL, WORK
    combine and, and, TOTAL, E
    xor TOTAL, WORK                 /* Ch(e, f, g) */
    load WORK, \h
    sum TOTAL, WORK
    sum_next TOTAL, elpm, Z
    sum_next TOTAL, ld, X
    add_big_sigma_1                 /* T1 */
    load E, \d
    sum E, TOTAL
    store \d, E

    add_big_sigma_0
    load WORK, \b
    xor A, WORK
    combine and, and, B_XOR_C, A
    xor WORK, B_XOR_C               /* Maj(a, b, c) */
    copy B_XOR_C, A                 /* this round's a ^ b is the next one's b ^ c */
    sum TOTAL, WORK
    copy A, TOTAL
    store \h, A
.endm

.macro move_y bytes
    subi r28, lo8(-(\bytes))
    sbci r29, hi8(-(\bytes))
.endm

.macro set_stack_to_y
    in BYTE, SREG
    cli
    out SPH, r29
    out SREG, BYTE
    out SPL, r28
.endm

/* Reads the block at Z into W[0] to W[15], and moves Y from the first of them past the last. */
.macro read_block
    ldi r18, 16
1:  .irp i, 3, 2, 1, 0
        ld BYTE, Z+
        std Y + \i, BYTE
    .endr
    adiw r28, 4
    dec r18
    brne 1b
.endm

/* Computes W[16] to W[63], and moves Y from W[0] to the variables. Y starts each turn at
 * W[t - 16], and is at W[t - 15] once that is read. */
.macro expand_schedule
    ldi r31, 48
1:  .irp i, 0, 1, 2, 3
        ld TOTAL + \i, Y+
    .endr
    load WORK, 0
    add_small_sigma_0
    load WORK, 32
    sum TOTAL, WORK
    load WORK, 52
    add_small_sigma_1
    store 60, TOTAL
    dec r31
    breq 2f
    rjmp 1b
2:  move_y 64
.endm

/* Copies the variables from X. */
.macro read_variables
    .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
        .irp i, 0, 1, 2, 3
            ld WORK + \i, X+
        .endr
        store \offset, WORK
    .endr
.endm

/* Sets the registers and pointers that round t expects. */
.macro prepare_round t
    load A, (4 * (8 - \t) & 31)
    load B_XOR_C, (4 * (9 - \t) & 31)
    load WORK, (4 * (10 - \t) & 31)
    xor B_XOR_C, WORK
    load E, (4 * (12 - \t) & 31)
    movw r26, r28
    subi r27, hi8(SCHEDULE_BYTES)
    .if \t
        adiw r26, 4 * \t
    .endif
    ldi r30, hh8(sb_sha256_round_constants + 4 * \t)
    out RAMPZ, r30
    ldi r30, lo8(sb_sha256_round_constants + 4 * \t)
    ldi r31, hi8(sb_sha256_round_constants + 4 * \t)
.endm

/* The rounds with these numbers modulo 8. */
.macro rounds numbers:vararg
    .irp t, \numbers
        round (4 * (9 - \t) & 31), (4 * (11 - \t) & 31), (4 * (13 - \t) & 31), \
              (4 * (14 - \t) & 31), (4 * (15 - \t) & 31)
    .endr
.endm

/* The schedule ends where the variables begin, 256 bytes on, so the low bytes tell. */
.macro unless_last_round label
    cpse r26, r28
    rjmp \label
.endm
