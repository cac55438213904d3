/* void sb_sha256_compress(uint32_t state[8], const uint8_t block[64])
 *
 * The stack frame holds the 64 words of the schedule and then the eight working variables. Eight
 * rounds are unrolled.
 */
#include "rounds.inc"

FRAME_BYTES = SCHEDULE_BYTES + VARIABLES_BYTES

/* X walks the schedule and Z the constants. */
.macro round t, a, b_xor_c
    name_variables \t
    choose TOTAL
    sum_next TOTAL, elpm, Z
    sum_next TOTAL, ld, X
    finish_round \a, \b_xor_c, AT_H, AT_D
.endm

function sb_sha256_compress
    save_registers
    push_each 24, 25
    movw r26, r24
    in r28, SPL
    in r29, SPH
    move_y -FRAME_BYTES
    set_stack_to_y
    adiw r28, 1

    movw r30, r22
    read_block
    move_y -64
    ldi r31, 48
.Lexpand:
    next_word Y, r30
    store 60, TOTAL
    count_down r31, .Lexpand

    move_y 64
    read_variables
    name_variables 0
    load_variables EVEN, ODD
    movw r26, r28
    subi r27, hi8(SCHEDULE_BYTES)
    ldi r30, hh8(sb_sha256_round_constants)
    out RAMPZ, r30
    ldi r30, lo8(sb_sha256_round_constants)
    ldi r31, hi8(sb_sha256_round_constants)
.Leight_rounds:
    .irp t, 0, 2, 4, 6
        round \t, EVEN, ODD
        round (\t + 1), ODD, EVEN
    .endr
    /* The schedule ends where the variables begin, 256 bytes on, so the low bytes tell. */
    cpse r26, r28
    rjmp .Leight_rounds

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
    restore_registers
    ret
end_function sb_sha256_compress
