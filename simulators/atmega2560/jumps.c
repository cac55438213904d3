#include "jumps.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_JUMPS (UINT32_C(1) << 25)

static FILE *file;
static uint32_t written;
static uint32_t flushed;

void sb_jumps_open(const char *path) {
    file = fopen(path, "wb");
    if (file == NULL) {
        err(EXIT_FAILURE, "%s", path);
    }
}

void sb_jumps_note(uint32_t from, uint32_t to, bool is_timed) {
    if (is_timed && to != from + 2 && to != from + 4 && written < MOST_JUMPS) {
        fwrite(&from, sizeof from, 1, file);
        written++;
    } else if (!is_timed && flushed != written) {
        fflush(file);
        flushed = written;
    }
}
