#include "profile.h"

#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "image.h"
#include "report.h"

#define FILE_BYTES (SB_FLASH_BYTES / 2 * sizeof(uint64_t))

uint64_t *sb_profile_open(const char *path) {
    int file = open(path, O_RDWR | O_CREAT | O_TRUNC, 0666);
    if (file < 0 || ftruncate(file, FILE_BYTES) != 0) {
        err(SB_BAD_INPUT, "%s", path);
    }
    uint64_t *counts = mmap(NULL, FILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (counts == MAP_FAILED) {
        err(SB_BAD_INPUT, "%s", path);
    }
    close(file);
    return counts;
}
