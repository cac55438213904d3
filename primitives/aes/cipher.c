#include "primitives/aes128/portable.h"
#include "schedule.h"

void sb_aes_init(sb_aes *cipher, const uint8_t *key, size_t key_bytes) {
    aes_expand(cipher, key, key_bytes, sb_aes_sub_word_portable);
}

void sb_aes_encrypt_blocks(const sb_aes *cipher, uint8_t *out, const uint8_t *in, size_t count) {
    sb_aes_rounds_portable(cipher->round_keys, cipher->rounds, out, in, count);
}
