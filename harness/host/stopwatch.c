#include "stopwatch.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "meter.h"
#include "primitives/bytes/bytes.h"
#include "probe.h"
#include "roles.h"
#include "system.h"

#define EMPTY_SAMPLES 9

static struct {
    sb_sample *items;
    size_t count;
    size_t room;
} samples;

static void record(uint32_t operation, size_t calls, const sb_call *first, sb_reading reading) {
    if (samples.count == samples.room) {
        samples.room = 2 * samples.room + 4096;
        samples.items = realloc(samples.items, samples.room * sizeof *samples.items);
        if (!samples.items) {
            sb_system_fail("out of memory");
        }
    }
    samples.items[samples.count++] = (sb_sample){
        operation, (uint32_t)calls, first->index, first->signature_bytes, reading, 0, 0};
}

/* One copy of this loop times every step, the empty one too. */
__attribute__((noinline)) static sb_reading time_batch(sb_step *volatile chosen, sb_call *calls,
                                                       size_t count) {
    sb_step *step = chosen;
    const sb_instant start = sb_clock_start();
    for (size_t i = 0; i < count; i++) {
        step(&calls[i]);
    }
    return sb_clock_since(start);
}

static void empty_step(sb_call *call) {
    (void)call;
}

/* Whether a thread has given up the CPU by itself since the last time. */
static bool has_blocked(void) {
    static long before;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const bool blocked = usage.ru_nvcsw != before;
    before = usage.ru_nvcsw;
    return blocked;
}

static bool has_a_child(void) {
    siginfo_t child;
    return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void sample(uint32_t operation, sb_step *step, sb_call *calls, size_t count) {
    memset(sb_served_by_role, 0, sizeof sb_served_by_role);
    sb_reading reading = time_batch(step, calls, count);
    const bool waited = sb_clock_left_out() > reading.nanoseconds / 10 && has_blocked();
    SB_EACH_ROLE(role) {
        const sb_served *served = &sb_served_by_role[role];
        if (served->requests > 0) {
            record(SB_TIMED_EXTRA + SB_OPERATIONS + role, served->requests, calls,
                   sb_holders_time(served));
            reading = sb_without_asking(reading, served);
        }
    }
    record(operation, count, calls, reading);
    samples.items[samples.count - 1].waited = waited;
}

sb_result sb_stopwatch_fault(uint32_t operation, const sb_call *calls, size_t count, size_t which,
                             sb_result result) {
    uint8_t where[20];
    sb_store_le32(where, operation);
    sb_store_le64(where + 4, calls[which].index);
    sb_store_le32(where + 12, (uint32_t)which);
    sb_store_le32(where + 16, (uint32_t)count);
    sb_frame_send(SB_REPLY_WHERE, where, sizeof where);
    return result;
}

/* The first of these calls that returned an error, or NULL. */
static const sb_call *first_failed(const sb_call *calls, size_t count) {
    for (const sb_call *call = calls; call < calls + count; call++) {
        if (call->status != SB_OK) {
            return call;
        }
    }
    return NULL;
}

sb_result sb_stopwatch_stages(const sb_stage *stages, size_t stage_count, sb_call *calls,
                              size_t count, size_t batch) {
    if (SB_ROLES) {
        sb_roles_calibrate();
    }
    const size_t first_sample = samples.count;
    has_blocked();
    sb_clock_settle();
    const uint32_t probe_before = sb_probe();
    for (sb_call *first = calls; first + batch <= calls + count; first += batch) {
        for (const sb_stage *stage = stages; stage < stages + stage_count; stage++) {
            sample(stage->operation, sb_metered(stage->operation, stage->step), first, batch);
            const sb_call *failed = first_failed(first, batch);
            if (failed) {
                return sb_stopwatch_fault(stage->operation, calls, count, (size_t)(failed - calls),
                                          sb_returned(failed->status));
            }
        }
    }
    const uint32_t probe_after = sb_probe();
    for (size_t i = first_sample; i < samples.count; i++) {
        samples.items[i].probe = probe_before > probe_after ? probe_before : probe_after;
    }
    for (unsigned i = 0; i < EMPTY_SAMPLES; i++) {
        sample(SB_TIMED_EMPTY, empty_step, calls, batch);
    }
    return sb_returned(SB_OK);
}

sb_result sb_stopwatch_run(uint32_t operation, sb_step *step, sb_call *calls, size_t count,
                           size_t batch) {
    return sb_stopwatch_stages(&(sb_stage){operation, step}, 1, calls, count, batch);
}

sb_result sb_stopwatch_finish(sb_result result) {
    if (sb_succeeded(result) && has_a_child()) {
        result = sb_faulted(SB_FAULT_PROCESS);
    }
    if (sb_succeeded(result)) {
        sb_frame_send(SB_REPLY_SAMPLES, samples.items, samples.count * sizeof *samples.items);
    }
    samples.count = 0;
    return result;
}
