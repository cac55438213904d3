#ifndef SCHNORRQ_CHALLENGE_H
#define SCHNORRQ_CHALLENGE_H

#include "sigbench.h"

#include "primitives/fourq/fourq.h"
#include "primitives/sha512/sha512.h"

static inline __attribute__((always_inline)) void
begin_challenge(sb_sha512 *hash, const uint8_t commitment[32], const uint8_t public_key[32]) {
    sb_sha512_init(hash);
    sb_sha512_update(hash, commitment, SB_FOURQ_POINT_BYTES);
    sb_sha512_update(hash, public_key, SB_PUBLIC_KEY_BYTES);
}

/* h = H(R || A || M) */
static void hash_challenge(uint8_t h[64], const uint8_t commitment[32],
                           const uint8_t public_key[32], const uint8_t *message,
                           size_t message_bytes) {
    sb_sha512 hash;
    begin_challenge(&hash, commitment, public_key);
    sb_sha512_update(&hash, message, message_bytes);
    sb_sha512_final(&hash, h);
}

#endif
