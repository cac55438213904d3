/* uint8_t sb_bliss_look_up_vartime(r24: y, r22: coins, r20: count) */
#include "bliss_constants.h"
#include "primitives/avr_assembly/function.inc"

#define x1 r18
#define x2 r19
#define remaining r20
#define stretch r21
#define middle r22
#define page r23
#define count r24

/* Reads the guide at the 12 bits in Z. */
.macro guide entry
    ldi page, 0
    subi r30, lo8(-(sb_bliss_guide))
    sbci r31, hi8(-(sb_bliss_guide))
    sbci page, hh8(-(sb_bliss_guide))
    out RAMPZ, page
    elpm \entry, Z
.endm

function sb_bliss_look_up_vartime
    push r28
    push r29
    movw r28, r24
    movw r26, r22
    mov count, remaining
    ldi stretch, STRETCH
1:  ld r30, X+
    ld middle, X+
    mov r31, middle
    andi r31, 0x0f
    guide x1
    ld r30, X+
    swap middle
    mov r31, middle
    andi r31, 0x0f
    guide x2
    mul x2, stretch
    /* UNDECIDED is the top bit. Past that test x2 is 0, to carry with. */
    or x2, x1
    andi x2, UNDECIDED
    brne 2f
    movw r30, r0
    add r30, x1
    adc r31, x2
    subi r30, lo8((1 + STRETCH) * GUIDE_BIAS)
    sbci r31, hi8((1 + STRETCH) * GUIDE_BIAS)
    st Y+, r30
    st Y+, r31
    dec remaining
    brne 1b
2:  sub count, remaining
    clr r1
    pop r29
    pop r28
    ret
end_function sb_bliss_look_up_vartime
