/* The pieces of SHA-256's compression function.
 *
 * Y points to the working variables, which change names each round and never move. A word is four
 * registers, least significant first. Rotating by whole bytes is free: the reader starts at another
 * register.
 */
#include "primitives/avr_assembly/function.inc"

SCHEDULE_BYTES = 256
VARIABLES_BYTES = 32

BYTE = 0    /* one byte on its way */
ZERO = 1
EVEN = 2    /* a in even rounds, and b ^ c in odd ones */
E = 6       /* the working variable e */
ODD = 10    /* a in odd rounds, and b ^ c in even ones */
SIGMA = 14
TOTAL = 18  /* it takes immediates */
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

.macro load to, offset, pointer=Y
    .irp i, 0, 1, 2, 3
        ldd \to + \i, \pointer + \offset + \i
    .endr
.endm

.macro store offset, from, pointer=Y
    .irp i, 0, 1, 2, 3
        std \pointer + \offset + \i, \from + \i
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
.macro add_small_sigma_1 spare
    rotate_right WORK, 1
    copy SIGMA, WORK
    rotate_further WORK, 1
    eor SIGMA + 2, WORK + 1
    eor SIGMA + 3, WORK + 2
    mov \spare, WORK + 3
    andi \spare, 0x3f
    eor SIGMA, \spare
    rotate_further WORK, 1
    xor SIGMA, WORK
    sum TOTAL, SIGMA, 2
.endm

/* TOTAL += ROTR2(a) ^ ROTR16(ROTL2(ROTL1(a) ^ ROTR8(a))), that is by 2, 13 and 22. */
.macro add_big_sigma_0 a
    copy SIGMA, \a
    rotate_left SIGMA, 1
    xor SIGMA, \a, 1
    rotate_left SIGMA, 2
    copy WORK, \a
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

/* TOTAL = W[t], from the pointer to W[t - 16], which moves on by a word. */
.macro next_word pointer, spare
    .irp i, 0, 1, 2, 3
        ld TOTAL + \i, \pointer+
    .endr
    load WORK, 0, \pointer
    add_small_sigma_0
    load WORK, 32, \pointer
    sum TOTAL, WORK
    load WORK, 52, \pointer
    add_small_sigma_1 \spare
.endm

/* Sets AT_A to AT_H to the variables' offsets from Y in round t. */
.macro name_variables t
    place = -(\t)
    .irp name, A, B, C, D, E, F, G, H
        AT_\name = 4 * place & 31
        place = place + 1
    .endr
.endm

/* Loads what a round expects in registers. */
.macro load_variables a, b_xor_c
    load \a, AT_A
    load \b_xor_c, AT_B
    load WORK, AT_C
    xor \b_xor_c, WORK
    load E, AT_E
.endm

/* to = Ch(e, f, g) */
.macro choose to
    load \to, AT_F
    load WORK, AT_G
    xor \to, WORK
    combine and, and, \to, E
    xor \to, WORK
.endm

/* The rest of a round, from TOTAL = Ch + W + K. It stores the new a and e, and leaves the new a in
 * the registers of b ^ c, and a ^ b, which is the next b ^ c, in those of a. */
.macro finish_round a, b_xor_c, new_a, new_e
    load WORK, AT_H
    sum TOTAL, WORK
    add_big_sigma_1                 /* T1 */
    load E, AT_D
    sum E, TOTAL
    store \new_e, E

    add_big_sigma_0 \a
    load WORK, AT_B
    xor \a, WORK
    combine and, and, \b_xor_c, \a
    xor \b_xor_c, WORK              /* Maj(a, b, c) */
    sum \b_xor_c, TOTAL
    store \new_a, \b_xor_c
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

/* Copies the variables from X. */
.macro read_variables
    .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
        .irp i, 0, 1, 2, 3
            ld WORK + \i, X+
        .endr
        store \offset, WORK
    .endr
.endm
