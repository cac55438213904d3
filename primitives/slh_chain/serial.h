/* sb_slh_chains, one compression at a time. */
#ifndef SB_SLH_CHAIN_SERIAL_H
#define SB_SLH_CHAIN_SERIAL_H

#include "primitives/slh_chain/slh_chain.h"

static inline void slh_step(const uint32_t seeded[8], sb_slh_link *link, size_t n) {
    uint32_t state[8];
    memcpy(state, seeded, sizeof state);
    sb_sha256_compress(state, (const uint8_t *)link);
    for (size_t i = 0; i < n / 4; i++) {
        sb_store_be32(link->node + 4 * i, state[i]);
    }
    link->address.minor[3]++;
}

static inline void slh_chains_serial(const uint32_t seeded[8], sb_slh_link *links,
                                     const uint8_t *steps, size_t count, size_t n) {
    for (size_t i = 0; i < count; i++) {
        for (unsigned step = 0; step < steps[i]; step++) {
            slh_step(seeded, &links[i], n);
        }
    }
}

#endif
