/* SHA-512's compression function: five passes of sixteen rounds, with the message extended between
 * passes. Rotations by whole bytes are free, so each Sigma turns its word by a few bits only.
 *
 * The stack frame is 128 bytes of slack, the variables a to h, and sixteen words W. Y points to a
 * and moves down a word each round, which renames the variables without copying them. */

#include "primitives/avr_assembly/function.inc"

#define SLACK 128
#define FRAME (SLACK + 64 + 128)
#define CONSTANTS sb_sha512_round_constants

/* Three words in registers. r1 is zero between macros. */
#define SUM 2
#define WORD 10
#define MIXED 18

#define BYTES 0, 1, 2, 3, 4, 5, 6, 7

/* ---- Operations on words ---- */

.macro add_byte i, target, source
    .if \i == 0
        add \target, \source
    .else
        adc \target, \source
    .endif
.endm

/* target += source >>> (8 * turn) */
.macro add_word target, source, turn=0
    .irp i, BYTES
        add_byte \i, \target + \i, \source + (\i + \turn) % 8
    .endr
.endm

/* target ^= source >>> (8 * turn) */
.macro xor_word target, source, turn
    .irp i, BYTES
        eor \target + \i, \source + (\i + \turn) % 8
    .endr
.endm

.macro copy_word target, source
    .irp i, 0, 2, 4, 6
        movw \target + \i, \source + \i
    .endr
.endm

.macro rotate_left word, bits
    .rept \bits
        add_word \word, \word
        adc \word, r1
    .endr
.endm

.macro rotate_right word, bits
    .rept \bits
        bst \word, 0
        .irp i, BYTES
            ror \word + 7 - \i
        .endr
        bld \word + 7, 7
    .endr
.endm

.macro load_variable word, variable
    .irp i, BYTES
        ldd \word + \i, Y + 8 * \variable + \i
    .endr
.endm

/* ---- A round: X points to W[t] and RAMPZ:Z to K[t] ---- */

/* SUM += Sigma1(WORD): rotations by 41 = 40 + 1, 18 = 16 + 2 and 14 = 16 - 2. */
.macro add_big_sigma1
    copy_word MIXED, WORD
    rotate_right MIXED, 1
    xor_word MIXED, WORD, 3
    rotate_right MIXED, 1
    rotate_left WORD, 2
    xor_word MIXED, WORD, 0
    add_word SUM, MIXED, 2
.endm

/* SUM += Sigma0(WORD): rotations by 28 = 24 + 4, 34 = 32 + 2 and 39 = 40 - 1. */
.macro add_big_sigma0
    copy_word MIXED, WORD
    rotate_right MIXED, 2
    xor_word MIXED, WORD, 1
    rotate_right MIXED, 2
    rotate_left WORD, 1
    xor_word MIXED, WORD, 2
    add_word SUM, MIXED, 3
.endm

/* SUM += Ch(e, f, g), with e in WORD. Logic leaves the carry alone. */
.macro add_choice
    .irp i, BYTES
        ldd MIXED, Y + 40 + \i
        ldd r0, Y + 48 + \i
        eor MIXED, r0
        and MIXED, WORD + \i
        eor MIXED, r0
        add_byte \i, SUM + \i, MIXED
    .endr
.endm

/* SUM += Maj(a, b, c) = a ^ ((a ^ b) & (a ^ c)), with a in WORD. */
.macro add_majority
    .irp i, BYTES
        ldd MIXED, Y + 8 + \i
        ldd r0, Y + 16 + \i
        eor MIXED, WORD + \i
        eor r0, WORD + \i
        and MIXED, r0
        eor MIXED, WORD + \i
        add_byte \i, SUM + \i, MIXED
    .endr
.endm

.macro round
    load_variable SUM, 7
    .irp i, BYTES
        elpm r0, Z+
        add_byte \i, SUM + \i, r0
    .endr
    .irp i, BYTES
        ld r0, X+
        add_byte \i, SUM + \i, r0
    .endr
    load_variable WORD, 4
    add_choice
    add_big_sigma1
    .irp i, BYTES
        ldd r0, Y + 24 + \i
        add_byte \i, r0, SUM + \i
        std Y + 24 + \i, r0
    .endr
    load_variable WORD, 0
    add_majority
    add_big_sigma0
    .irp i, BYTES
        st -Y, SUM + 7 - \i
    .endr
.endm

/* ---- Extending the message: Y points to the ring of W, and r30 is 8 t ---- */

.macro point_to_message ahead
    mov r26, r30
    subi r26, -8 * \ahead
    andi r26, 127
    clr r27
    add r26, r28
    adc r27, r29
.endm

.macro load_message word, ahead
    point_to_message \ahead
    .irp i, BYTES
        ld \word + \i, X+
    .endr
.endm

/* SUM += sigma0(WORD): rotations by 1 and 8, and a shift by 7 = 8 - 1. */
.macro add_small_sigma0
    copy_word MIXED, WORD
    rotate_right MIXED, 1
    xor_word MIXED, WORD, 1
    rotate_left WORD, 1
    mov r31, WORD
    andi r31, 0x01
    mov WORD, r31
    xor_word MIXED, WORD, 1
    add_word SUM, MIXED
.endm

/* SUM += sigma1(WORD): rotations by 19 = 16 + 3 and 61 = 64 - 3, and a shift by 6 = 8 - 2. */
.macro add_small_sigma1
    copy_word MIXED, WORD
    rotate_right MIXED, 3
    rotate_left WORD, 2
    xor_word MIXED, WORD, 7
    /* Take back the six bits that a shift, unlike that rotation, would have dropped. */
    mov r31, WORD
    andi r31, 0xfc
    eor MIXED + 1, r31
    rotate_left WORD, 1
    xor_word MIXED, WORD, 6
    add_word SUM, MIXED, 2
.endm

.macro extend_word
    load_message SUM, 9
    load_message WORD, 14
    add_small_sigma1
    load_message WORD, 1
    add_small_sigma0
    point_to_message 0
    .irp i, BYTES
        ld r0, X
        add_byte \i, r0, SUM + \i
        st X+, r0
    .endr
.endm

/* ---- The function: r24: state, r22: block ---- */

.macro add_to_pointer low, amount
    subi \low, lo8(-(\amount))
    sbci \low + 1, hi8(-(\amount))
.endm

.macro set_stack_pointer low
    in r0, SREG
    cli
    out SPH, \low + 1
    out SREG, r0
    out SPL, \low
.endm

/* Copies eight words from the pointer `source` to X. */
.macro copy_variables source
    ldi MIXED, 8
1:  .rept 8
        ld r0, \source+
        st X+, r0
    .endr
    dec MIXED
    brne 1b
.endm

function sb_sha512_compress
    save_registers
    push_each 24, 25
    in r28, SPL
    in r29, SPH
    add_to_pointer 28, -FRAME
    set_stack_pointer 28
    add_to_pointer 28, 1 + SLACK

    movw r26, r28
    movw r30, r24
    copy_variables Z
    movw r30, r22
    ldi MIXED, 16
1:  .irp i, BYTES
        ld WORD + 7 - \i, Z+
    .endr
    .irp i, BYTES
        st X+, WORD + \i
    .endr
    dec MIXED
    brne 1b
    ldi r30, hh8(CONSTANTS)
    out RAMPZ, r30
    ldi r30, lo8(CONSTANTS)
    ldi r31, hi8(CONSTANTS)

next_pass:
    add_to_pointer 26, -128
next_round:
    round
    mov MIXED, r30
    subi MIXED, lo8(CONSTANTS)
    andi MIXED, 127
    breq 1f
    rjmp next_round
1:  cpi r30, lo8(CONSTANTS + 8 * 80)
    ldi MIXED, hi8(CONSTANTS + 8 * 80)
    cpc r31, MIXED
    brne 1f
    rjmp add_to_state

    /* The variables have used up the slack: move them back. */
1:  movw r26, r28
    add_to_pointer 26, SLACK
    copy_variables Y
    movw r28, r26
    push r30
    push r31
    clr r30
next_word:
    extend_word
    subi r30, -8
    brmi 1f
    rjmp next_word
1:  pop r31
    pop r30
    add_to_pointer 28, -64
    rjmp next_pass

/* Y points to the variables, and X just past the frame, where the address of the state lies. */
add_to_state:
    ld r31, X+
    ld r30, X
    ldi MIXED, 8
1:  .irp i, BYTES
        ld r0, Z
        ld SUM, Y+
        add_byte \i, r0, SUM
        st Z+, r0
    .endr
    dec MIXED
    brne 1b
    set_stack_pointer 26
    restore_registers
    ret
end_function sb_sha512_compress
