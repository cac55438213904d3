/* AES without tables, which is also what an x86-64 CPU without AES-NI runs. */
#ifndef SB_AES128_PORTABLE_H
#define SB_AES128_PORTABLE_H

#include "aes128.h"

void sb_aes128_init_portable(sb_aes128 *cipher, const uint8_t key[SB_AES128_KEY_BYTES]);
void sb_aes128_encrypt_blocks_portable(const sb_aes128 *cipher, uint8_t *out, const uint8_t *in,
                                       size_t count);

/* For keys of other lengths: the S-box on four bytes, and at most 14 rounds. */
uint32_t sb_aes_sub_word_portable(uint32_t word);
void sb_aes_rounds_portable(const uint8_t round_keys[][SB_AES128_BLOCK_BYTES], unsigned rounds,
                            uint8_t *out, const uint8_t *in, size_t count);

#endif
