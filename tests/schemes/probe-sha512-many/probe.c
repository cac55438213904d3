/* The operation is a number of blocks, and the input is the padded inputs. */
#include "tests/support/probe.h"
#include "primitives/sha512/many.h"

static size_t probe(uint8_t *out, uint8_t operation, const uint8_t *in, size_t in_bytes) {
    const size_t count = in_bytes / SB_SHA512_BLOCK_BYTES / operation;
    uint64_t start[8];
    sb_sha512_initialise(start);
    sb_sha512_many(out, start, in, operation, count);
    return count * SB_SHA512_BYTES;
}
