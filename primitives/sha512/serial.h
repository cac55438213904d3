/* sb_sha512_many, one compression at a time. */
#ifndef SB_SHA512_SERIAL_H
#define SB_SHA512_SERIAL_H

#include "primitives/bytes/bytes.h"
#include "primitives/sha512/many.h"

static inline void sha512_one_of_many(uint8_t *digests, const uint64_t start[8],
                                      const uint8_t *inputs, size_t blocks, size_t input) {
    uint64_t state[8];
    memcpy(state, start, sizeof state);
    for (size_t block = 0; block < blocks; block++) {
        sb_sha512_compress(state, inputs + (input * blocks + block) * SB_SHA512_BLOCK_BYTES);
    }
    for (size_t i = 0; i < 8; i++) {
        sb_store_be64(digests + input * SB_SHA512_BYTES + 8 * i, state[i]);
    }
}

#endif
