/* What chacha_sum.c does before and after ChaCha's rounds. */
#include "primitives/avr_assembly/function.inc"
#include "primitives/avr_assembly/repeat.inc"

.macro copy_word
    .rept 4
        ld r0, X+
        st Z+, r0
    .endr
.endm

.macro add_word
    .irp byte, 18, 19, 20, 21
        ld \byte, Z+
        ld r0, X+
        .if \byte == 18
            add \byte, r0
        .else
            adc \byte, r0
        .endif
    .endr
    lsr r24
    .irp byte, 18, 19, 20, 21
        ld r0, Y
        adc r0, \byte
        st Y+, r0
    .endr
    rol r24
.endm

/* state = the permutation of input. r24: state, r22: rounds, r20: input */
function sb_snod_permute_copy
    movw r30, r24
    movw r26, r20
    repeat 16, r18, copy_word
    jmp sb_chacha_permute
end_function sb_snod_permute_copy

/* sum += the eight words of state + input. r24: sum, r22: state, r20: input
 *
 * The two additions have a carry chain each, so the sum's carry waits in r24 between words. */
function sb_snod_add_slice
    movw r30, r22
    movw r26, r20
    movw r22, r28
    movw r28, r24
    clr r24
    repeat 8, r25, add_word
    lsr r24
    .rept 2
        ld r0, Y
        adc r0, r1
        st Y+, r0
    .endr
    movw r28, r22
    ret
end_function sb_snod_add_slice
