#include "primitives/sha512/serial.h"

void sb_sha512_many(uint8_t *digests, const uint64_t start[8], const uint8_t *inputs, size_t blocks,
                    size_t count) {
    for (size_t input = 0; input < count; input++) {
        sha512_one_of_many(digests, start, inputs, blocks, input);
    }
}
