/* The loops of residue.c. Their cycles depend on lengths alone. */

#include "primitives/avr_assembly/function.inc"

#define column r14
#define remaining r12
#define a_bytes r20
#define b_bytes r16
#define low r2
#define middle r3
#define high r4
#define zero r5
#define count r21

.macro multiply_add
    ld r24, X+
    ld r25, -Z
    mul r24, r25
    add low, r0
    adc middle, r1
    adc high, zero
.endm

/* r24: out, r22: a, r20: a_bytes, r18: b, r16: b_bytes, r14: first column, r12: columns */
function sb_residue_columns
    push_each 2, 3, 4, 5, 12, 14, 28, 29
    movw r28, r24
    clr low
    clr middle
    movw high, low
    /* X climbs a from byte r24, the first with a partner, and Z descends b from byte r25 - 1. */
1:  inc column
    mov r24, column
    sub r24, b_bytes
    brcc 2f
    clr r24
2:  mov r25, column
    sub r25, r24
    movw r26, r22
    add r26, r24
    adc r27, zero
    movw r30, r18
    add r30, r25
    adc r31, zero
    mov count, a_bytes
    sub count, r24
    cp count, r25
    brlo 3f
    mov count, r25
3:  lsr count
    brcc 5f
    multiply_add
    rjmp 5f
4:  multiply_add
    multiply_add
5:  subi count, 1
    brcc 4b
    st Y+, low
    mov low, middle
    mov middle, high
    clr high
    dec remaining
    brne 1b
    pop_each 29, 28, 14, 12, 5, 4, 3, 2
    clr r1
    ret
end_function sb_residue_columns

/* r24: a, r22: b, r20: bytes, r18: mask */
function sb_residue_add_masked
    movw r30, r24
    movw r26, r22
    clc
1:  ld r0, X+
    and r0, r18
    ld r24, Z
    adc r24, r0
    st Z+, r24
    dec r20
    brne 1b
    clr r24
    rol r24
    ret
end_function sb_residue_add_masked

/* r24: a, r22: b, r20: bytes */
function sb_residue_subtract
    movw r30, r24
    movw r26, r22
    clc
1:  ld r0, X+
    ld r24, Z
    sbc r24, r0
    st Z+, r24
    dec r20
    brne 1b
    sbc r24, r24
    ret
end_function sb_residue_subtract
