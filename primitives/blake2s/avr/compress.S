/* The compression function of compress.h. generate_rounds.py writes its rounds.
 *
 * The work vector has a fixed address, which frees a pointer's registers for one more of its
 * words. An interrupt handler must therefore not hash. */

#ifdef SB_SMALL
#define RAMPZ 0x3b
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

    .section .text.sb_blake2s_compress, "ax", @progbits

/* r24: chain, r22: block, r18: counter */
    .global sb_blake2s_compress
    .type sb_blake2s_compress, @function
sb_blake2s_compress:
    movw r26, r24
    movw r30, r22
    ldi r22, 32
    set_word 14, 0x1f83d9ab
    clt
    rjmp compress
    .size sb_blake2s_compress, . - sb_blake2s_compress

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
    .irp register, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
        push \register
    .endr
    .irp argument, 22, 24, 25, 26, 27
        push \argument
    .endr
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

    .irp argument, 27, 26, 29, 28, 22
        pop \argument
    .endr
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
    .irp register, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop \register
    .endr
    clr r1
    ret
    .size sb_blake2s_finish, . - sb_blake2s_finish
