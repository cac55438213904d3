/* AES-NI. */
#include <immintrin.h>

#include "primitives/aes/schedule.h"
#include "primitives/aes128/portable.h"
#include "primitives/cpu/cpu.h"

#define AES_NI __attribute__((target("aes")))
#define UNROLL _Pragma("GCC unroll 8")

#define GROUP 8 /* blocks in flight together, to hide the latency of a round */

/* With the same word in every column, ShiftRows does nothing. */
AES_NI static inline uint32_t sub_word(uint32_t word) {
    const __m128i columns = _mm_set1_epi32((int)word);
    return (uint32_t)_mm_cvtsi128_si32(_mm_aesenclast_si128(columns, _mm_setzero_si128()));
}

AES_NI static void init_aes_ni(sb_aes *cipher, const uint8_t *key, size_t key_bytes) {
    aes_expand(cipher, key, key_bytes, sub_word);
}

AES_NI static inline __attribute__((always_inline)) void
encrypt_together(const sb_aes *cipher, __m128i *out, const __m128i *in, unsigned count) {
    const __m128i *keys = (const __m128i *)cipher->round_keys;
    const unsigned rounds = cipher->rounds;
    __m128i state[GROUP];
    UNROLL
    for (unsigned i = 0; i < count; i++) {
        state[i] = _mm_xor_si128(_mm_loadu_si128(in + i), _mm_loadu_si128(keys));
    }
    for (unsigned round = 1; round < rounds; round++) {
        UNROLL
        for (unsigned i = 0; i < count; i++) {
            state[i] = _mm_aesenc_si128(state[i], _mm_loadu_si128(keys + round));
        }
    }
    const __m128i last = _mm_loadu_si128(keys + rounds);
    UNROLL
    for (unsigned i = 0; i < count; i++) {
        _mm_storeu_si128(out + i, _mm_aesenclast_si128(state[i], last));
    }
}

AES_NI static void encrypt_aes_ni(const sb_aes *cipher, __m128i *out, const __m128i *in,
                                  size_t count) {
    size_t done = 0;
    for (; count - done >= GROUP; done += GROUP) {
        encrypt_together(cipher, out + done, in + done, GROUP);
    }
    for (; done < count; done++) {
        encrypt_together(cipher, out + done, in + done, 1);
    }
}

void sb_aes_init(sb_aes *cipher, const uint8_t *key, size_t key_bytes) {
    if (sb_cpu_has(SB_CPU_AES)) {
        init_aes_ni(cipher, key, key_bytes);
    } else {
        aes_expand(cipher, key, key_bytes, sb_aes_sub_word_portable);
    }
}

void sb_aes_encrypt_blocks(const sb_aes *cipher, uint8_t *out, const uint8_t *in, size_t count) {
    if (sb_cpu_has(SB_CPU_AES)) {
        encrypt_aes_ni(cipher, (__m128i *)out, (const __m128i *)in, count);
    } else {
        sb_aes_rounds_portable(cipher->round_keys, cipher->rounds, out, in, count);
    }
}
