/* The compression function of compress.h. generate_rounds.py writes its rounds.
 *
 * The work vector has a fixed address, which frees a pointer's registers for one more of its
 * words. An interrupt handler must therefore not hash. */

#include "primitives/avr_assembly/function.inc"

#ifdef SB_SMALL
#define sixteen r22
#define zero r23
#else
#define sixteen r28
#define zero r29
#endif
#include "blake2s_rounds.h"

    .section .bss.sb_blake2s_work, "aw", @nobits
work:
    .space 64

/* v[position] = value, exclusive-ored with the four registers from `mask` on if that is given. */
.macro set_word position, value, mask
    .irp i, 0, 1, 2, 3
        ldi r23, (\value >> (8 * \i)) & 0xff
        .ifnb \mask
            eor r23, \mask + \i
        .endif
        sts work + 4 * \position + \i, r23
    .endr
.endm

/* r24: chain, r22: block, r18: counter */
function sb_blake2s_compress
    movw r26, r24
    movw r30, r22
    ldi r22, 32
    set_word 14, 0x1f83d9ab
    clt
    rjmp compress
end_function sb_blake2s_compress

/* r24: digest, r22: digest_bytes, r20: chain, r18: block, r14: counter */
    .global sb_blake2s_finish
    .type sb_blake2s_finish, @function
sb_blake2s_finish:
    movw r26, r20
    movw r30, r18
    movw r18, r14
    movw r20, r16
    set_word 14, ~0x1f83d9ab
    /* T = the block holds 1 to SHORT_BYTES bytes. */
    mov r23, r18
    dec r23
    andi r23, 63
    subi r23, SHORT_BYTES
    bst r23, 7

/* r24: out, r22: out_bytes, X: chain, Z: block, r18: counter; v[14] and T are set. */
compress:
    save_registers
    push_each 22, 24, 25, 26, 27
#ifdef SB_SMALL
    ldi r28, lo8(work)
    ldi r29, hi8(work)
1:  ld r0, X+
    st Y+, r0
    cpi r28, lo8(work + 32)
    brne 1b
#else
    .set offset, 0
    .rept 32
        ld r0, X+
        sts work + offset, r0
        .set offset, offset + 1
    .endr
#endif
    set_word 8, 0x6a09e667
    set_word 9, 0xbb67ae85
    set_word 10, 0x3c6ef372
    set_word 11, 0xa54ff53a
    set_word 12, 0x510e527f, 18
    set_word 13, 0x9b05688c
    set_word 15, 0x5be0cd19
    ldi sixteen, 16
    clr zero

    rounds

    pop_each 27, 26, 29, 28, 22
    ldi r30, lo8(work)
    ldi r31, hi8(work)
1:  ld r0, Z+
    ldd r1, Z + 31
    eor r0, r1
    ld r1, X+
    eor r0, r1
    st Y+, r0
    dec r22
    brne 1b
    restore_registers
    clr r1
    ret
end_function sb_blake2s_finish
