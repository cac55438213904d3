/* The products with a challenge, and their sums. */
#include "primitives/avr_assembly/function.inc"
#include "primitives/bliss/parameters.h"

/* ---- sb_bliss_sparse_product_vartime(r24: v, r22: s, r20: c) ----
 *
 * Sixteen coefficients of v at a time stay in r2 to r17 while the rotations are added up. */

#define RUN SB_BLISS_WRAPPED
#define remaining r18
#define runs r19
#define CHALLENGE 20
#define START 22 /* the address of the coefficient of s that has the run's first index */
#define WRAPPED 24

.macro each_sum operation
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
        \operation r\n
    .endr
.endm

.macro add_next sum
    ld r0, Z+
    add \sum, r0
.endm

.macro subtract_next sum
    ld r0, Z+
    sub \sum, r0
.endm

.macro store_next sum
    st Y+, \sum
.endm

function sb_bliss_sparse_product_vartime
    save_registers
    movw r28, r24
    movw WRAPPED, START
    subi START, lo8(-RUN)
    sbci START + 1, hi8(-RUN)
    ldi runs, SB_BLISS_N / RUN
next_run:
    each_sum clr
    movw r26, CHALLENGE
    ldi remaining, SB_BLISS_KAPPA
next_rotation:
    /* RAM starts at address 512, so this does not pass 0. */
    movw r30, START
    ld r0, X+
    sub r30, r0
    ld r0, X+
    sbc r31, r0
    cp r30, WRAPPED
    cpc r31, WRAPPED + 1
    brlo negated
    each_sum add_next
    dec remaining
    brne next_rotation
    rjmp run_done
negated:
    subi r31, hi8(-SB_BLISS_N)
    each_sum subtract_next
    dec remaining
    breq run_done
    rjmp next_rotation
run_done:
    each_sum store_next
    subi START, lo8(-RUN)
    sbci START + 1, hi8(-RUN)
    count_down runs, next_run
    restore_registers
    clr r1
    ret
end_function sb_bliss_sparse_product_vartime

/* ---- sb_bliss_shift(r24: z, r22: sums, r20: v, r18: negate) ---- */

#define NORM 2
#define INNER 6
#define zero r10
#define step r16
#define sign r17
#define negate r18
#define low r20
#define high r21

.macro each_byte_of_sums operation
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9
        \operation \n
    .endr
.endm

.macro load_sum n
    ldd \n, Z + \n - NORM
.endm

.macro store_sum n
    std Z + \n - NORM, \n
.endm

function sb_bliss_shift
    save_registers
    movw r28, r24
    movw r30, r22
    movw r26, r20
    each_byte_of_sums load_sum
    clr zero
    ldi r24, lo8(SB_BLISS_N)
    ldi r25, hi8(SB_BLISS_N)
1:  ld step, X+
    sbrc negate, 0
    neg step
    mov sign, step
    lsl sign
    sbc sign, sign
    ld low, Y
    ldd high, Y + 1
    add low, step
    adc high, sign
    st Y+, low
    st Y+, high

    muls step, step
    add NORM, r0
    adc NORM + 1, r1
    adc NORM + 2, zero
    adc NORM + 3, zero

    /* A signed product leaves its sign in the carry. */
    mulsu step, low
    sbc sign, sign
    add INNER, r0
    adc INNER + 1, r1
    adc INNER + 2, sign
    adc INNER + 3, sign
    muls step, high
    sbc sign, sign
    add INNER + 1, r0
    adc INNER + 2, r1
    adc INNER + 3, sign

    sbiw r24, 1
    brne 1b
    each_byte_of_sums store_sum
    restore_registers
    clr r1
    ret
end_function sb_bliss_shift
