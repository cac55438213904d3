/* void sb_sha256_compress(uint32_t state[8], const uint8_t block[64]) */
#include "rounds.inc"

FRAME_BYTES = SCHEDULE_BYTES + VARIABLES_BYTES

    .section .text.sb_sha256_compress, "ax", @progbits
    .global sb_sha256_compress
    .type sb_sha256_compress, @function
sb_sha256_compress:
    .irp register, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 24, 25
        push \register
    .endr
    movw r26, r24
    in r28, SPL
    in r29, SPH
    move_y -FRAME_BYTES
    set_stack_to_y
    adiw r28, 1

    movw r30, r22
    read_block
    move_y -64
    expand_schedule
    read_variables
    prepare_round 0
.Leight_rounds:
    rounds 0, 1, 2, 3, 4, 5, 6, 7
    unless_last_round .Leight_rounds

    /* The state's address was pushed last, just above the variables, to which X now points. */
    ldd r30, Y + 33
    ldd r29, Y + 32
    mov r28, r30
    .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
        load WORK, \offset
        sum_next WORK, ld, X
        store \offset, WORK
    .endr
    movw r28, r26
    adiw r28, 1
    set_stack_to_y
    .irp register, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop \register
    .endr
    ret
    .size sb_sha256_compress, . - sb_sha256_compress
