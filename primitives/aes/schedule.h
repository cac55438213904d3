/* The key expansion (FIPS 197, section 5.2), for kernels to compile with their own SubWord. */
#ifndef SB_AES_SCHEDULE_H
#define SB_AES_SCHEDULE_H

#include "aes.h"
#include "primitives/bytes/bytes.h"

static inline __attribute__((always_inline)) void
aes_expand(sb_aes *cipher, const uint8_t *key, size_t key_bytes, uint32_t (*sub_word)(uint32_t)) {
    uint8_t *schedule = (uint8_t *)cipher->round_keys;
    cipher->rounds = (uint8_t)(key_bytes / 4 + 6);
    memcpy(schedule, key, key_bytes);
    uint32_t word = sb_load_le32(key + key_bytes - 4);
    uint8_t constant = 1;
    size_t within_key = 0;
    for (size_t at = key_bytes; at < SB_AES_BLOCK_BYTES * (cipher->rounds + 1u); at += 4) {
        if (within_key == 0) {
            word = sub_word(word >> 8 | word << 24) ^ constant;
            constant = (uint8_t)(constant << 1 ^ (constant >> 7) * 0x1b);
        } else if (key_bytes == 32 && within_key == 16) {
            word = sub_word(word);
        }
        word ^= sb_load_le32(schedule + at - key_bytes);
        sb_store_le32(schedule + at, word);
        within_key = within_key + 4 == key_bytes ? 0 : within_key + 4;
    }
}

#endif
