/* Times batches of calls, and keeps the samples until the command has succeeded. */
#ifndef SB_STOPWATCH_H
#define SB_STOPWATCH_H

#include <stddef.h>

#include "clock.h"
#include "frame.h"

enum {
    SB_TIMED_KEYGEN,
    SB_TIMED_LOAD_SIGNER,
    SB_TIMED_SIGN,
    SB_TIMED_LOAD_VERIFIER,
    SB_TIMED_VERIFY,
    SB_TIMED_RECOVER,
    SB_TIMED_UPDATE_KEY,
    SB_TIMED_AGGREGATE,
    SB_TIMED_VERIFY_AGGREGATE,
    SB_TIMED_VERIFY_BATCH,
    SB_TIMED_VERIFY_EACH,
    SB_TIMED_EXTRA, /* the manifest's extra operations, and after them its roles */
    SB_TIMED_EMPTY = 0xFFFF,
};

typedef struct {
    uint32_t operation;
    uint32_t calls;
    uint64_t index;           /* the signer's, at the first call */
    uint64_t signature_bytes; /* of the first call */
    sb_reading reading;       /* of all the calls together */
    uint32_t probe;           /* the larger of sb_probe before and after this operation's samples */
    uint32_t waited;          /* 1 if the plugin slept or waited for a tenth as long as it ran */
} sb_sample;

/* One call of an operation, with all that it reads and writes. */
typedef struct {
    void *subject; /* what the step works on */
    uint64_t index;
    size_t signature_bytes;
    int status;
} sb_call;

typedef void sb_step(sb_call *call);

/* Makes `count` calls, with one sample for every `batch` of them, and some samples of an empty
 * step at the same batch size. If a call returned an error, sends WHERE and returns it. */
sb_result sb_stopwatch_run(uint32_t operation, sb_step *step, sb_call *calls, size_t count,
                           size_t batch);

typedef struct {
    uint32_t operation;
    sb_step *step;
} sb_stage;

/* The same for several operations, which each batch goes through before the next one starts. */
sb_result sb_stopwatch_stages(const sb_stage *stages, size_t stage_count, sb_call *calls,
                              size_t count, size_t batch);

/* Sends WHERE for a fault that was found in one of the calls afterwards. */
sb_result sb_stopwatch_fault(uint32_t operation, const sb_call *calls, size_t count, size_t which,
                             sb_result result);

/* Sends the samples if `result` is a success, and forgets them either way. */
sb_result sb_stopwatch_finish(sb_result result);

#endif
