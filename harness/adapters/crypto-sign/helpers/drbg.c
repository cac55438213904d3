#include "drbg.h"

#include <string.h>

#include "primitives/aes/aes.h"

#define KEY_BYTES 32

static sb_aes cipher;
static uint8_t counter[SB_AES_BLOCK_BYTES];

static void next_blocks(uint8_t *out, size_t blocks) {
    for (size_t block = 0; block < blocks; block++) {
        unsigned carry = 1;
        for (size_t i = sizeof counter; i-- > 0;) {
            carry += counter[i];
            counter[i] = (uint8_t)carry;
            carry >>= 8;
        }
        memcpy(out + sizeof counter * block, counter, sizeof counter);
    }
    sb_aes_encrypt_blocks(&cipher, out, out, blocks);
}

static void add(uint8_t state[SB_DRBG_SEED_BYTES], const uint8_t *provided) {
    for (size_t i = 0; provided != NULL && i < SB_DRBG_SEED_BYTES; i++) {
        state[i] ^= provided[i];
    }
}

static void update(const uint8_t *entropy, const uint8_t *personalization) {
    uint8_t state[SB_DRBG_SEED_BYTES];
    next_blocks(state, sizeof state / SB_AES_BLOCK_BYTES);
    add(state, entropy);
    add(state, personalization);
    sb_aes_init(&cipher, state, KEY_BYTES);
    memcpy(counter, state + KEY_BYTES, sizeof counter);
}

void sb_drbg_seed(const uint8_t entropy[SB_DRBG_SEED_BYTES], const uint8_t *personalization) {
    const uint8_t zeros[KEY_BYTES] = {0};
    sb_aes_init(&cipher, zeros, KEY_BYTES);
    memset(counter, 0, sizeof counter);
    update(entropy, personalization);
}

void sb_drbg_draw(uint8_t *out, size_t bytes) {
    const size_t rest = bytes % SB_AES_BLOCK_BYTES;
    next_blocks(out, bytes / SB_AES_BLOCK_BYTES);
    if (rest > 0) {
        uint8_t last[SB_AES_BLOCK_BYTES];
        next_blocks(last, 1);
        memcpy(out + bytes - rest, last, rest);
    }
    update(NULL, NULL);
}
