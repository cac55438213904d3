/* The steps of sponge.h, unrolled. Both take r24: state, r22: node, r20: mask. */

#include "primitives/avr_assembly/function.inc"

/* Leaves r0 = the next byte of the node, XOR that of the mask. */
.macro masked_byte
    ld r0, X+
    ld r18, Y+
    eor r0, r18
.endm

/* Y belongs to the caller, so it waits in r22. */
.macro set_pointers
    movw r30, r24
    movw r26, r22
    movw r22, r28
    movw r28, r20
.endm

function sb_chacha_hash_start
    set_pointers
    .rept 32
        masked_byte
        st Z+, r0
    .endr
    /* "expand 32-byte to 64-byte state!" */
    .irp word, 0x61707865, 0x3320646e, 0x79622d32, 0x74206574, \
               0x3436206f, 0x7479622d, 0x74732065, 0x21657461
        .irp i, 0, 1, 2, 3
            ldi r18, (\word >> (8 * \i)) & 0xff
            st Z+, r18
        .endr
    .endr
    movw r28, r22
    ret
end_function sb_chacha_hash_start

function sb_chacha_hash_absorb
    set_pointers
    .rept 32
        masked_byte
        ld r18, Z
        eor r0, r18
        st Z+, r0
    .endr
    movw r28, r22
    ret
end_function sb_chacha_hash_absorb
