/* AES-128 with its state in registers. The S-box and doubling are tables in flash, whose reads
 * take the same time at every address. */

#include "aes128_avr_tables.h"
#include "primitives/avr_assembly/function.inc"

/* Aligned so that a byte is the low part of its address, and both tables share RAMPZ. */
    .section .progmem.data.sb_aes128_tables, "a", @progbits
    .balign 512
s_box:
    .byte S_BOX
doubles:
    .byte DOUBLES

.macro select_s_box
    ldi ZH, hh8(s_box)
    out RAMPZ, ZH
    ldi ZH, hi8(s_box)
.endm

/* ---- The key schedule: r24: cipher, r22: key ---- */

#define WORD 18 /* to r21: the last word of the schedule */
#define CONSTANT 22
#define SPARE 23

function sb_aes128_init
    push r28
    push r29
    movw r26, r24
    movw r28, r24
    movw r30, r22
    .rept 4
        .irp i, 0, 1, 2, 3
            ld WORD + \i, Z+
            st X+, WORD + \i
        .endr
    .endr
    select_s_box
    ldi CONSTANT, 1
next_key:
    mov SPARE, WORD
    .irp i, 0, 1, 2
        mov ZL, WORD + \i + 1
        elpm WORD + \i, Z
    .endr
    mov ZL, SPARE
    elpm WORD + 3, Z
    eor WORD, CONSTANT
    .rept 4
        .irp i, 0, 1, 2, 3
            ld r0, Y+
            eor WORD + \i, r0
            st X+, WORD + \i
        .endr
    .endr
    cpi CONSTANT, 0x36
    breq 2f
    lsl CONSTANT
    brcc 1f
    ldi CONSTANT, 0x1b
1:  rjmp next_key
2:  pop r29
    pop r28
    ret
end_function sb_aes128_init

/* ---- Encryption: r24: cipher, r22: out, r20: in, r18: count ---- */

#define STATE 2 /* to r17 */
#define COUNT 18
#define IN 20
#define OUT 22
#define ROUND 24
#define SUM 25
#define SAVED 25
#define D01 0
#define D23 1
#define D12 26

/* target = S[state[source] ^ key[source]], with the round key at Y. */
.macro substitute target, source
    ldd ZL, Y + \source
    eor ZL, STATE + \source
    elpm \target, Z
.endm

/* AddRoundKey and SubBytes along one cycle of ShiftRows: each byte comes from the next. */
.macro substitute_cycle first, second, third, fourth
    substitute SAVED, \first
    substitute STATE + \first, \second
    .ifb \third
        mov STATE + \second, SAVED
    .else
        substitute STATE + \second, \third
        substitute STATE + \third, \fourth
        mov STATE + \fourth, SAVED
    .endif
.endm

/* a[i] ^= sum ^ 2 (a[i] ^ a[i + 1]). The four changes cancel, which gives the last for free. */
.macro mix_column a
    mov ZL, \a
    eor ZL, \a + 1
    mov SUM, ZL
    elpm D01, Z
    mov ZL, \a + 2
    eor ZL, \a + 3
    eor SUM, ZL
    elpm D23, Z
    mov ZL, \a + 1
    eor ZL, \a + 2
    elpm D12, Z
    eor D01, SUM
    eor D12, SUM
    eor D23, SUM
    eor \a, D01
    eor \a + 1, D12
    eor \a + 2, D23
    eor \a + 3, D01
    eor \a + 3, D12
    eor \a + 3, D23
.endm

function sb_aes128_encrypt_blocks
    save_registers
    movw r28, r24
    select_s_box
    rjmp count_block

next_block:
    movw r26, IN
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ld STATE + \i, X+
    .endr
    movw IN, r26
    ldi ROUND, 10
next_round:
    .irp i, 0, 4, 8, 12
        substitute STATE + \i, \i
    .endr
    substitute_cycle 1, 5, 9, 13
    substitute_cycle 2, 10
    substitute_cycle 6, 14
    substitute_cycle 3, 15, 11, 7
    adiw r28, 16
    dec ROUND
    brne 1f
    rjmp last_key
1:  ldi ZH, hi8(doubles)
    .irp i, 0, 4, 8, 12
        mix_column STATE + \i
    .endr
    ldi ZH, hi8(s_box)
    rjmp next_round

last_key:
    movw r26, OUT
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ldd r0, Y + \i
        eor r0, STATE + \i
        st X+, r0
    .endr
    movw OUT, r26
    subi r28, 160
    sbci r29, 0
count_block:
    subi COUNT, 1
    sbci COUNT + 1, 0
    brcs 1f
    rjmp next_block
1:  restore_registers
    clr r1
    ret
end_function sb_aes128_encrypt_blocks
