/* What a fuzz entry gives to libFuzzer, or to replay.c in its place. */
#ifndef SB_FUZZ_ENTRY_H
#define SB_FUZZ_ENTRY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t bytes);

static inline void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "FINDING: %s\n", otherwise);
        abort();
    }
}

/* A copy, or zeros for NULL. It has exactly its length, so that ASan sees any access past it. */
static inline uint8_t *exact(const void *content, size_t bytes) {
    uint8_t *copy = calloc(bytes, 1);
    require(copy, "out of memory");
    return content ? memcpy(copy, content, bytes) : copy;
}

/* Writes a valid input, a first byte and a rest, to the folder SB_FUZZ_SEEDS if that is set. */
static inline void write_seed(const char *name, uint8_t first, const void *rest, size_t bytes) {
    const char *folder = getenv("SB_FUZZ_SEEDS");
    if (folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", folder, name);
        FILE *file = fopen(path, "wb");
        require(file && fputc(first, file) == first && fwrite(rest, 1, bytes, file) == bytes &&
                    fclose(file) == 0,
                "cannot write a seed");
    }
}

#endif
