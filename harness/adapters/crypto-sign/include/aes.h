/* PQClean's AES. A context holds its key schedule itself, so nothing is allocated. */
#ifndef SB_PQCLEAN_AES_H
#define SB_PQCLEAN_AES_H

#include <stdlib.h>

#include "primitives/aes/aes.h"

#define AES128_KEYBYTES 16
#define AES192_KEYBYTES 24
#define AES256_KEYBYTES 32
#define AESCTR_NONCEBYTES 12
#define AES_BLOCKBYTES 16

/* The encryptions of nonce || BE32(counter), from the given counter on. */
void sb_import_aes_stream(const sb_aes *cipher, uint8_t *out, size_t bytes,
                          const uint8_t nonce[AESCTR_NONCEBYTES], uint32_t counter);

#define SB_AES(name, key_bytes)                                                                    \
    typedef sb_aes name##ctx;                                                                      \
    static inline void name##_ecb_keyexp(sb_aes *cipher, const uint8_t *key) {                     \
        sb_aes_init(cipher, key, key_bytes);                                                       \
    }                                                                                              \
    static inline void name##_ctr_keyexp(sb_aes *cipher, const uint8_t *key) {                     \
        sb_aes_init(cipher, key, key_bytes);                                                       \
    }                                                                                              \
    static inline void name##_ecb(uint8_t *out, const uint8_t *in, size_t blocks,                  \
                                  const sb_aes *cipher) {                                          \
        sb_aes_encrypt_blocks(cipher, out, in, blocks);                                            \
    }                                                                                              \
    static inline void name##_ctr(uint8_t *out, size_t bytes, const uint8_t *nonce,                \
                                  const sb_aes *cipher) {                                          \
        sb_import_aes_stream(cipher, out, bytes, nonce, 0);                                        \
    }                                                                                              \
    static inline void name##_ctx_release(sb_aes *cipher) {                                        \
        (void)cipher;                                                                              \
    }

SB_AES(aes128, AES128_KEYBYTES)
SB_AES(aes192, AES192_KEYBYTES)
SB_AES(aes256, AES256_KEYBYTES)

#endif
