/* A record of the path through timed code, by which two runs show where they first part. */
#ifndef SB_JUMPS_H
#define SB_JUMPS_H

#include <stdbool.h>
#include <stdint.h>

/* The file gets, as a u32, the address of each instruction that jumps, up to a limit. A hop over
 * one word is left out, since code uses it to choose in constant time. The file is complete
 * whenever the firmware is outside timed code. */
void sb_jumps_open(const char *path);

/* To be called after each instruction. */
void sb_jumps_note(uint32_t from, uint32_t to, bool is_timed);

#endif
