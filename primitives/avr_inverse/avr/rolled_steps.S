/* The division steps of generate_steps.py as a loop, for a small build. */
#include "primitives/avr_assembly/function.inc"

#ifdef SB_SMALL

STEPS = 30

/* The first of four registers. The matrix has the rows (U, V) and (Q, R). */
F = 2
G = 6
U = 10
V = 14
Q = 18
R = 22
#define zeta r28
#define odd r26
#define swapping r27
#define remaining r30

/* (f, g) becomes (g, g - f) on a swap, else (f, g + f) if g is odd, and else stays. */
.macro eliminate f, g
    cp r1, swapping
    .irp i, 0, 1, 2, 3
        mov r0, \f + \i
        and r0, odd
        eor r0, swapping
        adc \g + \i, r0
    .endr
    clc
    .irp i, 0, 1, 2, 3
        mov r0, \g + \i
        and r0, swapping
        adc \f + \i, r0
    .endr
.endm

.macro double word
    lsl \word
    .irp i, 1, 2, 3
        rol \word + \i
    .endr
.endm

.macro load word, address
    movw r30, \address
    .irp i, 0, 1, 2, 3
        ld \word + \i, Z+
    .endr
.endm

/* r24: out, r22: zeta, r20: f, r18: g */
function sb_inverse_steps
    save_registers
    push_each 24, 25
    load F, r20
    load G, r18
    movw r30, r22
    ld zeta, Z+
    ld r29, Z
    clr r0
    .irp pair, U, U+2, V, V+2, Q, Q+2, R, R+2
        movw \pair, r0
    .endr
    inc U
    inc R
    ldi remaining, STEPS
1:  mov odd, G
    lsr odd
    sbc odd, odd
    mov swapping, r29
    lsl swapping
    sbc swapping, swapping
    and swapping, odd
    eor zeta, swapping
    eor r29, swapping
    sbiw zeta, 1
    eliminate F, G
    lsr G + 3
    .irp i, 2, 1, 0
        ror G + \i
    .endr
    eliminate U, Q
    double U
    eliminate V, R
    double V
    count_down remaining, 1b
    pop r31
    pop r30
    st Z+, zeta
    st Z+, r29
    .irp word, U, V, Q, R
        .irp i, 0, 1, 2, 3
            st Z+, \word + \i
        .endr
    .endr
    restore_registers
    ret
end_function sb_inverse_steps

#endif
