/* The twin of ../ntt.c. A coefficient is three bytes, and q is 0x7fe001. */

#include "primitives/avr_assembly/function.inc"

#define zero r2
#define q1 r3
#define q2 r4
#define b0 r5
#define b1 r6
#define b2 r7
#define a0 r8
#define a1 r9
#define a2 r10
#define count r11
#define length r12
#define blocks r13
#define table r14 /* and r15 */
#define t0 r16
#define t1 r17
#define t2 r18
#define t3 r19
#define t4 r20
#define t5 r21
#define p0 r22
#define p1 r23
#define p2 r24
#define p3 r25

.macro set_constants
    clr zero
    ldi p0, 0xe0
    mov q1, p0
    ldi p0, 0x7f
    mov q2, p0
.endm

.macro load x0, x1, x2, pointer
    ld \x0, \pointer
    ldd \x1, \pointer + 1
    ldd \x2, \pointer + 2
.endm

.macro load_next x0, x1, x2, pointer
    ld \x0, \pointer+
    ld \x1, \pointer+
    ld \x2, \pointer+
.endm

.macro store_next pointer, x0, x1, x2
    st \pointer+, \x0
    st \pointer+, \x1
    st \pointer+, \x2
.endm

/* Adds q if the carry is set. The carry itself is q's lowest byte. */
.macro lift x0, x1, x2
    sbc p0, p0
    mov p1, p0
    andi p0, 0xe0
    andi p1, 0x7f
    adc \x0, zero
    adc \x1, p0
    adc \x2, p1
.endm

.macro subtract_mod_q x0, x1, x2, y0, y1, y2
    sub \x0, \y0
    sbc \x1, \y1
    sbc \x2, \y2
    lift \x0, \x1, \x2
.endm

/* x is in r16 or above. */
.macro add_mod_q x0, x1, x2, y0, y1, y2
    add \x0, \y0
    adc \x1, \y1
    adc \x2, \y2
    subi \x0, 0x01
    sbci \x1, 0xe0
    sbci \x2, 0x7f
    lift \x0, \x1, \x2
.endm

/* t0..t5 = a b. */
.macro product
    mul a0, b0
    movw t0, r0
    mul a2, b0
    movw t2, r0
    mul a2, b2
    movw t4, r0
    mul a1, b0
    add t1, r0
    adc t2, r1
    adc t3, zero

    mul a0, b1
    movw p0, r0
    mul a2, b1
    movw p2, r0
    mul a1, b1
    add p1, r0
    adc p2, r1
    adc p3, zero
    add t1, p0
    adc t2, p1
    adc t3, p2
    adc t4, p3
    adc t5, zero

    mul a0, b2
    movw p0, r0
    mul a1, b2
    add p1, r0
    adc r1, zero
    add t2, p0
    adc t3, p1
    adc t4, r1
    adc t5, zero
.endm

/* t3..t5 = t / 2^24 mod q. As q is 1 mod 256, subtracting q times the lowest byte clears that byte.
 * What is to come off t3..t5, borrows included, gathers in p1..p3. */
.macro reduce
    clr p2
    clr p3
    mul t0, q2
    movw p0, r0
    mul t0, q1
    sub t1, r0
    sbc t2, r1
    adc p1, zero
    sub t2, p0
    adc p1, zero

    mul t1, q1
    sub t2, r0
    adc p1, r1
    adc p2, zero
    mul t1, q2
    add p1, r0
    adc p2, r1

    mul t2, q1
    add p1, r0
    adc p2, r1
    adc p3, zero
    mul t2, q2
    add p2, r0
    adc p3, r1
    subtract_mod_q t3, t4, t5, p1, p2, p3
.endm

.macro open_table name
    ldi p0, hh8(\name)
    out RAMPZ, p0
    ldi p0, lo8(\name)
    ldi p1, hi8(\name)
    movw table, p0
.endm

.macro next_factor
    movw r30, table
    elpm b0, Z+
    elpm b1, Z+
    elpm b2, Z+
    movw table, r30
.endm

.macro forward_butterfly
    load a0, a1, a2, Z
    product
    reduce
    load a0, a1, a2, Y
    movw t0, a0
    mov t2, a2
    add_mod_q t0, t1, t2, t3, t4, t5
    subtract_mod_q a0, a1, a2, t3, t4, t5
    store_next Y, t0, t1, t2
    store_next Z, a0, a1, a2
.endm

.macro inverse_butterfly
    load a0, a1, a2, Y
    load t3, t4, t5, Z
    movw t0, a0
    mov t2, a2
    add_mod_q t0, t1, t2, t3, t4, t5
    subtract_mod_q a0, a1, a2, t3, t4, t5
    store_next Y, t0, t1, t2
    product
    reduce
    store_next Z, t3, t4, t5
.endm

/* One layer of the polynomial at X, in `blocks` blocks of `length` butterflies. */
.macro layer butterfly
    push blocks
    movw r28, r26
1:  next_factor
    ldi p0, 3
    mul length, p0
    movw r30, r28
    add r30, r0
    adc r31, r1
    mov count, length
2:  \butterfly
    count_down count, 2b
    movw r28, r30
    count_down blocks, 1b
    pop blocks
.endm

function sb_mldsa_ntt
    save_registers
    movw r26, r24
    movw r28, r24
    set_constants
    clr count
3:  load a0, a1, a2, Y
    mov p0, a2
    lsl p0
    lift a0, a1, a2
    store_next Y, a0, a1, a2
    dec count
    brne 3b

    open_table sb_mldsa_twiddles
    ldi p0, 128
    ldi p1, 1
    movw length, p0
4:  layer forward_butterfly
    lsl blocks
    lsr length
    breq 5f
    rjmp 4b
5:  restore_registers
    clr r1
    ret
end_function sb_mldsa_ntt

function sb_mldsa_inverse_ntt
    save_registers
    movw r26, r24
    set_constants
    open_table sb_mldsa_inverse_twiddles
    ldi p0, 1
    ldi p1, 128
    movw length, p0
3:  layer inverse_butterfly
    lsr blocks
    breq 4f
    lsl length
    rjmp 3b

4:  next_factor
    movw r28, r26
5:  load a0, a1, a2, Y
    product
    reduce
    store_next Y, t3, t4, t5
    count_down length, 5b
    restore_registers
    clr r1
    ret
end_function sb_mldsa_inverse_ntt

#define kept r14 /* and r15 */

function sb_mldsa_multiply_add
    save_registers
    movw r28, r24
    movw r30, r22
    movw r26, r20
    mov count, r18
    movw kept, r18
    set_constants
1:  load_next a0, a1, a2, X
    and a2, q2
    cp zero, a0 /* a > q - 1? */
    cpc q1, a1
    cpc q2, a2
    brsh 2f
    sec
    sbc r14, zero
    sbc r15, zero
    rjmp 3f
2:  load_next b0, b1, b2, Z
    product
    reduce
    load a0, a1, a2, Y
    add_mod_q t3, t4, t5, a0, a1, a2
    store_next Y, t3, t4, t5
3:  count_down count, 1b
    movw r24, kept
    restore_registers
    clr r1
    ret
end_function sb_mldsa_multiply_add
