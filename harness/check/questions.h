/* Frames by which a checking build asks sigbench for bytes in the middle of a plugin's call.
 * sigbench/conformance/questions.py is the twin of this file. */
#ifndef SB_QUESTIONS_H
#define SB_QUESTIONS_H

#include <stdlib.h>

#include "frame.h"

enum {
    SB_COMMAND_BYTES = 0x60, /* what a question asked for; it has no DONE of its own */
};

enum {
    SB_REPLY_DRAW = 0xE0,  /* u32: that many random bytes are wanted */
    SB_REPLY_DECLASSIFIED, /* a value that was declared public; as many bytes take its place */
    SB_REPLY_KERNELS,      /* u32 SB_CPU_* bits in use; it takes no answer */
    SB_REPLY_UNDEFINED,    /* in three frames, with no answer: a fault, its file, its u16 line */
};

static inline void sb_await_bytes(void *out, size_t bytes) {
    if (sb_frame_open() != SB_COMMAND_BYTES || !sb_frame_finish(out, bytes)) {
        abort();
    }
}

#endif
