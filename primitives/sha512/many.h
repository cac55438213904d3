/* SHA-512 of many inputs of one length, which the caller has padded. */
#ifndef SB_SHA512_MANY_H
#define SB_SHA512_MANY_H

#include "primitives/sha512/constants.h"
#include "primitives/sha512/sha512.h"

static inline void sb_sha512_initialise(uint64_t state[8]) {
    sb_flash_read(state, SB_FLASH_ADDRESS(sb_sha512_initial_state), 8 * sizeof *state);
}

/* For each of `count` inputs, which lie one after another, compresses its `blocks` blocks from the
 * state `start`, and writes the digest. The digests must not overlap the inputs. */
void sb_sha512_many(uint8_t *digests, const uint64_t start[8], const uint8_t *inputs, size_t blocks,
                    size_t count);

#endif
