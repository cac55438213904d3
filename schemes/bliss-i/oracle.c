#include "bliss_i.h"

/* The last third of w travels in the spare bits of the rest. */
#define THIRD ((N + 2) / 3)

void bliss_absorb(sb_blake2s *absorbed, const uint8_t *message, size_t message_bytes) {
    static const sb_blake2s_domain domain = {"bliss-i", DIGEST_BYTES};
    sb_blake2s_init(absorbed, &domain);
    sb_blake2s_update(absorbed, message, message_bytes);
}

void bliss_digest(uint8_t digest[DIGEST_BYTES], uint8_t w[N], const sb_blake2s *absorbed) {
    for (size_t i = 0; i < N - 2 * THIRD; i++) {
        const uint8_t carried = w[2 * THIRD + i];
        w[i] |= (uint8_t)(carried << 5);
        w[THIRD + i] |= (uint8_t)(carried << 2) & 0xe0;
    }
    sb_blake2s hash = *absorbed;
    sb_blake2s_update(&hash, w, 2 * THIRD);
    sb_blake2s_final(&hash, digest);
}

void bliss_challenge(sb_bliss_challenge *c, const uint8_t digest[DIGEST_BYTES]) {
    uint8_t seed[SB_BLISS_SEED_BYTES] = {0};
    memcpy(seed, digest, DIGEST_BYTES);
    sb_bliss_coins coins;
    sb_bliss_coins_init(&coins, seed, STREAM_CHALLENGE);
    uint8_t taken[N / 8] = {0};
    for (uint8_t count = 0; count < SB_BLISS_KAPPA;) {
        const uint16_t index = sb_bliss_coins_le16(&coins) % N;
        const uint8_t bit = (uint8_t)(1 << index % 8);
        if (!(taken[index / 8] & bit)) {
            taken[index / 8] |= bit;
            c->ones[count++] = index;
        }
    }
}
