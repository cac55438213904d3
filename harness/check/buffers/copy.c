#include "copy.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <unistd.h>

#include "system.h"

/* Untouchable bytes on each side of a copy. Every size of page divides it. */
#define FENCE_BYTES ((size_t)1 << 16)
#define GUARD_BYTES 64

struct sb_copy {
    LIST_ENTRY(sb_copy) link;
    const char *name;
    uint8_t *origin;
    uint8_t *data;
    size_t bytes;
    uint8_t *start; /* of the memory that can be touched */
    uint8_t *end;
    uint8_t salt;
};

static LIST_HEAD(, sb_copy) copies;
static const char *current_function = "the plugin";
static const char *placement;
static bool compares;

static _Noreturn void report(const char *deed, const sb_copy *copy) {
    fprintf(stderr, "\nFINDING: %s %s %s\n", current_function, deed, copy->name);
    _exit(EXIT_FAILURE);
}

#ifdef SB_SANITIZED

/* The sanitizer fences the heap itself, and names the source line. */
static void place(sb_copy *copy, size_t offset) {
    copy->start = sb_allocate(offset + copy->bytes);
    copy->data = copy->start + offset;
    copy->end = copy->data + copy->bytes;
}

static void release(sb_copy *copy) {
    free(copy->start);
}

#else

static void place(sb_copy *copy, size_t offset) {
    const size_t room = ((copy->bytes + 2 * GUARD_BYTES) / FENCE_BYTES + 1) * FENCE_BYTES;
    uint8_t *region =
        mmap(NULL, room + 2 * FENCE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (region == MAP_FAILED || mprotect(region + FENCE_BYTES, room, PROT_READ | PROT_WRITE)) {
        sb_system_fail("out of memory");
    }
    copy->start = region + FENCE_BYTES;
    copy->end = copy->start + room;
    if (strcmp(placement, "end") == 0) {
        copy->data = copy->end - copy->bytes;
    } else {
        copy->data = copy->start + offset;
    }
}

static void release(sb_copy *copy) {
    munmap(copy->start - FENCE_BYTES, (size_t)(copy->end - copy->start) + 2 * FENCE_BYTES);
}

/* A fault outside every fence comes again on return, and then ends the process as usual. */
static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)number;
    (void)context;
    const uint8_t *address = fault->si_addr;
    for (const sb_copy *copy = LIST_FIRST(&copies); copy; copy = LIST_NEXT(copy, link)) {
        if (address >= copy->end && address < copy->end + FENCE_BYTES) {
            report("reads or writes past the end of", copy);
        }
        if (address < copy->start && address >= copy->start - FENCE_BYTES) {
            report("reads or writes before the start of", copy);
        }
    }
}

#endif

__attribute__((constructor)) static void start_copies(void) {
    placement = getenv("SIGBENCH_PLACEMENT");
    placement = placement ? placement : "end";
    compares = getenv("SIGBENCH_COMPARE") != NULL;
#ifndef SB_SANITIZED
    const struct sigaction action = {.sa_sigaction = on_fault,
                                     .sa_flags = SA_SIGINFO | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
#endif
}

static size_t guard_length(ptrdiff_t room) {
    return room < GUARD_BYTES ? (size_t)room : GUARD_BYTES;
}

static bool is_all(const uint8_t *data, uint8_t value, size_t bytes) {
    return bytes == 0 || (data[0] == value && memcmp(data, data + 1, bytes - 1) == 0);
}

void sb_copy_enter(const char *function) {
    current_function = function;
}

static sb_copy *copy_at(size_t offset, const char *name, const void *origin, size_t bytes) {
    static unsigned made;
    sb_copy *copy = sb_allocate(sizeof *copy);
    /* The salt's period is prime, so that no argument gets the same one in every call. */
    *copy = (sb_copy){
        .name = name, .origin = (uint8_t *)origin, .bytes = bytes, .salt = 1 + made++ % 251};
    place(copy, offset);
    const size_t before = guard_length(copy->data - copy->start);
    const size_t after = guard_length(copy->end - copy->data - (ptrdiff_t)bytes);
    memset(copy->data - before, copy->salt, before + bytes + after);
    memcpy(copy->data, origin, bytes);
    LIST_INSERT_HEAD(&copies, copy, link);
    return copy;
}

sb_copy *sb_copy_of(const char *name, const void *origin, size_t bytes) {
    return copy_at(strtoul(placement, NULL, 10), name, origin, bytes);
}

sb_copy *sb_copy_of_array(const char *name, const void *origin, size_t bytes) {
    return copy_at(0, name, origin, bytes);
}

sb_copy *sb_copy_of_junk(const char *name, void *origin, size_t bytes) {
    sb_copy *copy = sb_copy_of(name, origin, bytes);
    memset(copy->data, copy->salt, bytes);
    return copy;
}

void sb_copy_replace(sb_copy **kept, const char *name, const void *origin, size_t bytes) {
    if (*kept) {
        sb_copy_end(*kept);
    }
    *kept = sb_copy_of(name, origin, bytes);
}

uint8_t *sb_copy_data(const sb_copy *copy) {
    return copy->data;
}

void sb_copy_expect_unchanged(const sb_copy *copy) {
    if (compares && memcmp(copy->data, copy->origin, copy->bytes) != 0) {
        report("changes", copy);
    }
}

void sb_copy_write_back(const sb_copy *copy) {
    memcpy(copy->origin, copy->data, copy->bytes);
}

void sb_copy_end(sb_copy *copy) {
    const uint8_t *after = copy->data + copy->bytes;
    const size_t before = guard_length(copy->data - copy->start);
    if (!is_all(copy->data - before, copy->salt, before)) {
        report("writes before the start of", copy);
    }
    if (!is_all(after, copy->salt, guard_length(copy->end - after))) {
        report("writes past the end of", copy);
    }
    LIST_REMOVE(copy, link);
    release(copy);
    free(copy);
}

void sb_copy_end_input(sb_copy *copy) {
    sb_copy_expect_unchanged(copy);
    sb_copy_end(copy);
}

void sb_copy_end_output(sb_copy *copy) {
    sb_copy_write_back(copy);
    sb_copy_end(copy);
}

void sb_copy_end_state(sb_copy *copy, bool may_change) {
    if (!may_change) {
        copy->name = "the state, in a call that must leave it alone";
        sb_copy_expect_unchanged(copy);
    }
    sb_copy_end_output(copy);
}
