/* The chip with its instruments, and the loop that runs it. */
#ifndef SB_MACHINE_H
#define SB_MACHINE_H

#include <stdbool.h>

#include "serial.h"
#include "stopwatch.h"
#include "survey.h"

typedef struct {
    avr_t *avr;
    uint32_t flash_end;
    bool notes_jumps;  /* see jumps.h */
    uint64_t *profile; /* see profile.h; or NULL */
    sb_stack stack;
    sb_stopwatch stopwatch;
    sb_serial serial;
    sb_word words[SB_FLASH_BYTES / 2];
} sb_machine;

void sb_machine_start(sb_machine *machine, const sb_image *image, uint32_t ram_bytes);

/* Runs until a fault or the end of input. The firmware hangs if it takes no byte of input for
 * more than cycle_limit cycles. */
_Noreturn void sb_machine_run(sb_machine *machine, uint64_t cycle_limit);

#endif
