/* What the blocks of one packed pass hold, and what they must decrypt to. */
#ifndef SB_HELIB_WORKLOAD_H
#define SB_HELIB_WORKLOAD_H

/* HElib comes first: the scheme's short macros would clash with its names. */
#include "ring.h"

#include "../inf_hors.h"

namespace sb {

/* Each member has an entry for every block. A block's key is in one of the first two. */
struct Workload {
    Blocks master_key;
    Blocks other_keys;
    Blocks inputs;
    Blocks feed_forward; /* added to the cipher's output: IV for Davies-Meyer, else zero */
    Blocks last_round_keys;
    Blocks outputs;
};

/* The blocks are, as far as they reach: f of the k secrets that a signature should reveal, the
 * example of FIPS 197, the seed, the one-time key, the k secrets, and random ones. Of the
 * signature, only its origin is read. */
Workload make_workload(sb_random *random, size_t blocks, const uint8_t master_key[BLOCK_BYTES],
                       const uint8_t *signature, const uint32_t indices[REVEALED]);

} // namespace sb

#endif
