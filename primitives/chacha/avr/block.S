/* The permutation and the block function of chacha.h.
 *
 * The state stays where Z points. Six of its words fit in registers, and the order of the quarter
 * rounds keeps five of them there from each round to the next, so a round loads and stores eleven
 * words. Rotations by whole bytes only rename registers.
 *
 * A small build calls one quarter round as a subroutine, and adds the input block in a loop. */

#include "primitives/avr_assembly/function.inc"

/* The first of four registers: two places for words of row a, two for row c and one for row d.
 * Row b passes through r2 to r7. */
#define A_FIRST 8
#define A_SECOND 12
#define C_FIRST 16
#define C_SECOND 20
#define D 24
#define sixteen r28
#define remaining r29

/* Byte i of a word is in register place + (i + turn) mod 4. */
.macro load place, word, turn=0
    .irp i, 0, 1, 2, 3
        ldd \place + ((\i + \turn) & 3), Z + 4 * \word + \i
    .endr
.endm

.macro store place, word, turn=0
    .irp i, 0, 1, 2, 3
        std Z + 4 * \word + \i, \place + ((\i + \turn) & 3)
    .endr
.endm

/* a += b, d ^= a, c += d turned to `after`, b ^= c. */
.macro half a, c, before, after, b0, b1, b2, b3
    add \a, \b0
    adc \a + 1, \b1
    adc \a + 2, \b2
    adc \a + 3, \b3
    .irp i, 0, 1, 2, 3
        eor D + ((\i + \before) & 3), \a + \i
    .endr
    add \c, D + ((\after) & 3)
    .irp i, 1, 2, 3
        adc \c + \i, D + ((\i + \after) & 3)
    .endr
    eor \b0, \c
    eor \b1, \c + 1
    eor \b2, \c + 2
    eor \b3, \c + 3
.endm

.macro load_b b
    ldd r2, Z + 4 * \b
    ldd r4, Z + 4 * \b + 1
    ldd r3, Z + 4 * \b + 2
    ldd r5, Z + 4 * \b + 3
.endm

/* A quarter round between load_b and store_b. It adds 1 to the turn of d. */
.macro mix a, c, turn
    half \a, \c, \turn, (\turn + 2), r2, r4, r3, r5
    /* Left by 12: each byte times 16, then one byte. */
    mul r2, sixteen
    movw r6, r0
    mul r3, sixteen
    movw r2, r0
    mul r4, sixteen
    or r7, r0
    or r2, r1
    mul r5, sixteen
    or r3, r0
    or r6, r1
    half \a, \c, (\turn + 2), (\turn + 1), r3, r6, r7, r2
    /* Left by 7: one byte, then right by one bit. */
    bst r2, 0
    lsr r7
    ror r6
    ror r3
    ror r2
    bld r7, 7
.endm

.macro store_b b
    std Z + 4 * \b, r2
    std Z + 4 * \b + 1, r3
    std Z + 4 * \b + 2, r6
    std Z + 4 * \b + 3, r7
.endm

#ifdef SB_SMALL

.macro quarter a, b, c, d
    load A_FIRST, \a
    load_b \b
    load C_FIRST, \c
    load D, \d
    rcall .Lmix
    store A_FIRST, \a
    store_b \b
    store C_FIRST, \c
    store D, \d, 1
.endm

.macro round a0, b0, c0, d0, others:vararg
    quarter \a0, \b0, \c0, \d0
    .ifnb \others
        round \others
    .endif
.endm

.macro resident_words move
.endm

#else

/* A quarter round on the places a and c and the word b. */
.macro quarter a, b, c, turn
    load_b \b
    mix \a, \c, \turn
    store_b \b
.endm

/* Four quarter rounds, given by their words. It finds a0, c0, d0, c1 and a2 in registers, and
 * leaves a1, c2, a3, c3 and d3 in the same places. */
.macro round a0, b0, c0, d0, a1, b1, c1, d1, a2, b2, c2, d2, a3, b3, c3, d3
    quarter A_FIRST, \b0, C_FIRST, 1
    store A_FIRST, \a0
    store C_FIRST, \c0
    store D, \d0, 2
    load A_FIRST, \a1
    load D, \d1
    quarter A_FIRST, \b1, C_SECOND, 0
    store C_SECOND, \c1
    store D, \d1, 1
    load C_FIRST, \c2
    load D, \d2
    quarter A_SECOND, \b2, C_FIRST, 0
    store A_SECOND, \a2
    store D, \d2, 1
    load A_SECOND, \a3
    load C_SECOND, \c3
    load D, \d3
    quarter A_SECOND, \b3, C_SECOND, 0
.endm

.macro resident_words move
    \move A_FIRST, 1
    \move C_FIRST, 9
    \move D, 13, 1
    \move C_SECOND, 8
    \move A_SECOND, 2
.endm

#endif

/* r24: state, r22: rounds. It returns with Z at the state. */
function sb_chacha_permute
    save_registers
    movw r30, r24
    mov remaining, r22
    ldi sixteen, 16
    resident_words load
1:  round 1, 5, 9, 13,  0, 4, 8, 12,  2, 6, 10, 14,  3, 7, 11, 15
    round 0, 5, 10, 15,  1, 6, 11, 12,  3, 4, 9, 14,  2, 7, 8, 13
    subi remaining, 2
    breq 2f
    rjmp 1b
2:  resident_words store
    restore_registers
    clr r1
    ret
#ifdef SB_SMALL
.Lmix:
    mix A_FIRST, C_FIRST, 0
    ret
#endif
end_function sb_chacha_permute

#ifdef SB_SMALL

/* r24: out, r22: key, r20: position, r18: rounds */
function sb_chacha_block
    movw r30, r24
    ldi r19, 64
1:  st Z+, r1
    dec r19
    brne 1b
    push_each 20, 21, 22, 23, 18
    movw r30, r24
    rcall .Ladd_input
    movw r24, r30
    pop r22
    call sb_chacha_permute
    pop_each 23, 22, 21, 20

/* Adds the input block to the state at Z. */
.Ladd_input:
    .irp word, 0x61707865, 0x3320646e, 0x79622d32, 0x6b206574
        ldi r18, lo8(\word)
        ldi r19, hi8(\word)
        ldi r24, hlo8(\word)
        ldi r25, hhi8(\word)
        rcall .Ladd_word
    .endr
    movw r26, r22
    ldi r22, 12
1:  cpi r22, 4
    brne 2f
    movw r26, r20
2:  .irp byte, 18, 19, 24, 25
        ld \byte, X+
    .endr
    rcall .Ladd_word
    dec r22
    brne 1b
    subi r30, 64
    sbci r31, 0
    ret

.Ladd_word:
    clc
    .irp byte, 18, 19, 24, 25
        ld r0, Z
        adc r0, \byte
        st Z+, r0
    .endr
    ret
end_function sb_chacha_block

#else

/* Calls `use` with each byte of the input block in r19, and its offset in `offset`. The key is at
 * r22 and the position at r20. */
.macro each_input_byte use
    .set offset, 0
    .irp word, 0x61707865, 0x3320646e, 0x79622d32, 0x6b206574
        .rept 4
            ldi r19, (\word >> (8 * (offset & 3))) & 0xff
            \use
            .set offset, offset + 1
        .endr
    .endr
    movw r26, r22
    .rept 48
        .if offset == 48
            movw r26, r20
        .endif
        ld r19, X+
        \use
        .set offset, offset + 1
    .endr
.endm

.macro copy_byte
    std Z + offset, r19
.endm

.macro add_byte
    ldd r0, Z + offset
    .if offset & 3
        adc r0, r19
    .else
        add r0, r19
    .endif
    std Z + offset, r0
.endm

/* r24: out, r22: key, r20: position, r18: rounds */
function sb_chacha_block
    movw r30, r24
    each_input_byte copy_byte
    push_each 20, 21, 22, 23
    mov r22, r18
    call sb_chacha_permute
    pop_each 23, 22, 21, 20
    each_input_byte add_byte
    ret
end_function sb_chacha_block

#endif
