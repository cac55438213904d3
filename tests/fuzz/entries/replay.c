/* Stands in for libFuzzer under any compiler: runs the inputs on standard input, each of which
 * follows its 32-bit length, and prints how many there were. */
#include <unistd.h>

#include "entry.h"

#define HANG_SECONDS 120

int main(int argument_count, char **arguments) {
    LLVMFuzzerInitialize(&argument_count, &arguments);
    unsigned long count = 0;
    uint32_t bytes;
    while (fread(&bytes, sizeof bytes, 1, stdin) == 1) {
        uint8_t *input = exact(NULL, bytes);
        require(fread(input, 1, bytes, stdin) == bytes, "the input is cut short");
        alarm(HANG_SECONDS);
        LLVMFuzzerTestOneInput(input, bytes);
        free(input);
        count++;
    }
    printf("%lu\n", count);
    return 0;
}
