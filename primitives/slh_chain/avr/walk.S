/* void sb_slh_walk(const uint32_t seeded[8], sb_slh_link *link, uint8_t steps, uint8_t node_words)
 *
 * The link stays in the schedule from the first step to the last, and each digest is added up
 * straight into it. Its first five words never change, so only the first step runs rounds 0 to 4:
 * it has the T flag set, and keeps the variables that they leave.
 *
 * The frame holds the kept variables, the schedule, the variables and the arguments.
 */
#include "primitives/sha256/avr/rounds.inc"

FRAME_BYTES = VARIABLES_BYTES + SCHEDULE_BYTES + VARIABLES_BYTES
FIXED_WORDS = 5
STEP_BYTE = 2       /* of the first word that changes, whose low half starts the node */

/* The arguments, from the variables. */
SEEDED = 32
LINK = 34
STEPS = 36
NODE_WORDS = 37
ARGUMENT_BYTES = 6

.macro load_pointer low, offset
    ldd \low, Y + \offset
    ldd \low + 1, Y + \offset + 1
.endm

.macro point_x_to_kept
    movw r26, r28
    subi r26, lo8(SCHEDULE_BYTES + VARIABLES_BYTES)
    sbci r27, hi8(SCHEDULE_BYTES + VARIABLES_BYTES)
.endm

    .section .text.sb_slh_walk, "ax", @progbits
    .global sb_slh_walk
    .type sb_slh_walk, @function
sb_slh_walk:
    .irp register, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
        push \register
    .endr
    .irp register, 18, 20, 23, 22, 25, 24
        push \register
    .endr
    movw r26, r24
    in r28, SPL
    in r29, SPH
    move_y -FRAME_BYTES
    set_stack_to_y
    adiw r28, 1 + VARIABLES_BYTES
    movw r30, r22
    read_block
    move_y -64
    set

    /* Y points to W[0], and X to the variables from which this step starts. */
.Lstep:
    expand_schedule
    read_variables
    brts .Lfirst_step
    prepare_round FIXED_WORDS
    rjmp .Lchanging_rounds
.Lfirst_step:
    prepare_round 0
.Leight_rounds:
    rounds 0, 1, 2, 3, 4
    brtc .Lchanging_rounds
    rcall .Lkeep_variables
.Lchanging_rounds:
    rounds 5, 6, 7
    unless_last_round .Leight_rounds

    /* X points to the variables. A word of the digest straddles two words of the schedule. */
    ldd r19, Y + STEPS
    dec r19
    std Y + STEPS, r19
    ldd r18, Y + NODE_WORDS
    load_pointer 30, SEEDED
    movw A, r28
    move_y (4 * FIXED_WORDS - SCHEDULE_BYTES)
    ldd BYTE, Y + STEP_BYTE
    inc BYTE
    std Y + STEP_BYTE, BYTE
1:  .irp i, 0, 1, 2, 3
        ld WORK + \i, Z+
    .endr
    sum_next WORK, ld, X
    st Y+, WORK + 2
    st Y+, WORK + 3
    std Y + 4, WORK
    std Y + 5, WORK + 1
    adiw r28, 2
    dec r18
    brne 1b
    movw r28, A
    tst r19
    breq .Lwrite_link
    point_x_to_kept
    move_y -SCHEDULE_BYTES
    rjmp .Lstep

.Lwrite_link:
    load_pointer 26, LINK
    adiw r26, 4 * FIXED_WORDS
    ldd r18, Y + NODE_WORDS
    move_y (4 * FIXED_WORDS - SCHEDULE_BYTES)
1:  .irp i, 3, 2, 1, 0
        ldd BYTE, Y + \i
        st X+, BYTE
    .endr
    adiw r28, 4
    dec r18
    brpl 1b

    movw r28, A
    adiw r28, VARIABLES_BYTES + ARGUMENT_BYTES - 1
    set_stack_to_y
    .irp register, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop \register
    .endr
    ret

/* Between two rounds. A walk of one step, as in FORS, has no use for them. */
.Lkeep_variables:
    clt
    ldd SIGMA, Y + STEPS
    cpi SIGMA, 1
    brne 1f
    ret
1:  movw WORK, r26
    point_x_to_kept
    .rept VARIABLES_BYTES
        ld BYTE, Y+
        st X+, BYTE
    .endr
    sbiw r28, VARIABLES_BYTES
    movw r26, WORK
    ret
    .size sb_slh_walk, . - sb_slh_walk
