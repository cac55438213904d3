/* AES encryption with a key of any standard length (FIPS 197), in constant time. For 128-bit keys
 * primitives/aes128 is faster on the AVR. */
#ifndef SB_AES_H
#define SB_AES_H

#include <stddef.h>
#include <stdint.h>

#define SB_AES_BLOCK_BYTES 16
#define SB_AES_MOST_ROUNDS 14

typedef struct {
    uint8_t round_keys[SB_AES_MOST_ROUNDS + 1][SB_AES_BLOCK_BYTES];
    uint8_t rounds;
} sb_aes;

/* key_bytes is 16, 24 or 32. */
void sb_aes_init(sb_aes *cipher, const uint8_t *key, size_t key_bytes);

/* Encrypts `count` independent blocks. `out` may equal `in`. */
void sb_aes_encrypt_blocks(const sb_aes *cipher, uint8_t *out, const uint8_t *in, size_t count);

#endif
