#include "spans.h"

#include <stdio.h>
#include <time.h>

#include "input.h"

#define NANOSECONDS 1000000000u
#define KIBIBYTE 1024u

static bool timing_commands;
static sb_span command;
static sb_span open_part;
static uint64_t paused_at;
static uint64_t paused_for;

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

/* getrusage would count the memory of the process that this one was forked from. */
static uint64_t peak_ram(void) {
    unsigned long long kibibytes = 0;
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) {
        sb_system_fail("/proc/self/status");
    }
    while (fgets(line, sizeof line, status) && sscanf(line, "VmHWM: %llu", &kibibytes) != 1) {
    }
    fclose(status);
    return kibibytes * KIBIBYTE;
}

static sb_span begin(uint64_t part) {
    const uint64_t cpu_nanoseconds = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    return (sb_span){part, read_clock(CLOCK_MONOTONIC) - paused_for, cpu_nanoseconds, 0, 0};
}

static void end(sb_span span, uint64_t bytes) {
    span.nanoseconds = read_clock(CLOCK_MONOTONIC) - paused_for - span.nanoseconds;
    span.cpu_nanoseconds = read_clock(CLOCK_PROCESS_CPUTIME_ID) - span.cpu_nanoseconds;
    span.peak_ram = peak_ram();
    span.bytes = bytes;
    sb_frame_send(SB_REPLY_SPAN, &span, sizeof span);
}

sb_result sb_command_time_commands(void) {
    timing_commands = true;
    sb_command_begins();
    return sb_frame_receive(NULL, 0);
}

void sb_command_begins(void) {
    if (timing_commands) {
        command = begin(SB_SPAN_COMMAND);
    }
}

void sb_command_ends(void) {
    if (timing_commands) {
        end(command, 0);
    }
}

void sb_spans_pause(void) {
    paused_at = read_clock(CLOCK_MONOTONIC);
}

void sb_spans_resume(void) {
    paused_for += read_clock(CLOCK_MONOTONIC) - paused_at;
}

void sb_part_begin(unsigned part) {
    open_part = begin(part);
}

void sb_part_end(unsigned part, uint64_t bytes) {
    if (open_part.part == part && open_part.nanoseconds) {
        end(open_part, bytes);
    }
    open_part = (sb_span){0};
}

sb_result sb_command_run_parts(const sb_keyring *ring) {
    sb_signed_input input;
    sb_result result = sb_faulted(SB_FAULT_FRAME);
    if (sb_read_signed_input(&input) && SB_PARTS && ring->keys.public_key) {
        result =
            sb_returned(sb_run_parts(&ring->keys, ring->signer.random, input.signature,
                                     input.signature_bytes, input.message, input.message_bytes));
    }
    sb_free_signed_input(&input);
    return result;
}
