#include "clock.h"

#include <linux/perf_event.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "protocol.h"
#include "system.h"

static int cycle_counter = -1;

/* The fences keep the timed instructions from crossing the read. */
static inline uint64_t read_ticks(void) {
#if defined(__x86_64__)
    uint32_t low;
    uint32_t high;
    __asm__ volatile("lfence; rdtsc; lfence" : "=a"(low), "=d"(high) : : "memory");
    return (uint64_t)high << 32 | low;
#elif defined(__aarch64__)
    uint64_t ticks;
    __asm__ volatile("isb; mrs %0, cntvct_el0; isb" : "=r"(ticks) : : "memory");
    return ticks;
#else
    return 0;
#endif
}

static inline uint64_t read_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t read_cycles(void) {
    uint64_t cycles = 0;
    if (cycle_counter >= 0 && read(cycle_counter, &cycles, sizeof cycles) != sizeof cycles) {
        sb_system_fail("the cycle counter was taken away");
    }
    return cycles;
}

/* A pinned counter is never shared in time with others, so that its count is no estimate. Some
 * hypervisors offer a counter that does not count. An ARM chip with two kinds of core has a
 * counting unit for each, and naming our CPU picks the right one. */
static void open_cycle_counter(void) {
    struct perf_event_attr event = {
        .type = PERF_TYPE_HARDWARE,
        .size = sizeof event,
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .pinned = 1,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    const int counter = (int)syscall(SYS_perf_event_open, &event, 0, sched_getcpu(), -1, 0);
    uint64_t counts[2];
    if (counter < 0) {
        return;
    }
    if (read(counter, &counts[0], 8) == 8 && read(counter, &counts[1], 8) == 8 &&
        counts[1] > counts[0]) {
        cycle_counter = counter;
    } else {
        close(counter);
    }
}

uint8_t sb_clock_open(void) {
    open_cycle_counter();
    return (cycle_counter >= 0 ? SB_HAS_CYCLE_COUNTER : 0) |
           (read_ticks() ? SB_HAS_TICK_COUNTER : 0);
}

sb_reading sb_clock_start(void) {
    sb_reading now;
    now.cycles = read_cycles();
    now.nanoseconds = read_nanoseconds();
    now.ticks = read_ticks();
    return now;
}

sb_reading sb_clock_since(sb_reading start) {
    sb_reading now;
    now.ticks = read_ticks();
    now.nanoseconds = read_nanoseconds();
    now.cycles = read_cycles();
    return sb_reading_minus(now, start);
}
