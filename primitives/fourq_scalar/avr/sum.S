/* The sums of sum.h, which is a 34-byte integer here. */

#include "primitives/avr_assembly/function.inc"

/* Adds the 32 bytes that `fetch` brings to r0, one by one, to the sum at Y. */
.macro add_value fetch:vararg
    .set offset, 0
    .rept 34
        ldd r25, Y + offset
        .if offset < 32
            \fetch
        .endif
        .if offset == 0
            add r25, r0
        .elseif offset < 32
            adc r25, r0
        .else
            adc r25, r1
        .endif
        std Y + offset, r25
        .set offset, offset + 1
    .endr
.endm

/* r24: sum, r22: values, r20: count */
function sb_fourq_sum_add
    movw r18, r28
    movw r28, r24
    movw r26, r22
    rjmp 2f
1:  add_value ld r0, X+
2:  subi r20, 1
    sbci r21, 0
    brcs 3f
    rjmp 1b
3:  movw r28, r18
    ret
end_function sb_fourq_sum_add

/* r24: sum, r20 to r23: table, r18: entries, r16: indices, r14: count */
function sb_fourq_sum_add_chosen
    push r28
    push r29
    movw r28, r24
    movw r26, r16
    mov r24, r14
    ldi r23, 32
    /* The entry's address, table + 32 * index, goes to RAMPZ and Z. */
1:  ld r0, X+
    mul r0, r23
    movw r30, r0
    ld r0, X+
    mul r0, r23
    or r31, r0
    mov r25, r1
    clr r1
    add r30, r20
    adc r31, r21
    adc r25, r22
    out RAMPZ, r25
    add_value elpm r0, Z+
    count_down r24, 1b
    pop r29
    pop r28
    ret
end_function sb_fourq_sum_add_chosen

/* r24: out, r22: sum */
function sb_fourq_sum_store
    ldi r20, 34
    ldi r21, 0
    jmp memcpy
end_function sb_fourq_sum_store
