/* The rounds on eight inputs at once. Each register holds one word of all eight. */
#ifndef SB_SHA256_AVX2_H
#define SB_SHA256_AVX2_H

#include "primitives/cpu/x86_64/transpose.h"
#include "primitives/sha256/constants.h"
#include "unroll.h"

#define AVX2 __attribute__((target("avx2")))
#define WIDE_LANES 8

typedef uint32_t wide_word __attribute__((vector_size(32)));

AVX2 INLINE wide_word wide_broadcast(uint32_t word) {
    return (wide_word)_mm256_set1_epi32((int)word);
}

AVX2 INLINE __m256i wide_swap_bytes(__m256i words) {
    __m128i big_endian = _mm_setr_epi32(0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f);
    return _mm256_shuffle_epi8(words, _mm256_broadcastsi128_si256(big_endian));
}

/* Reads 32 bytes from each lane's address. */
AVX2 INLINE void wide_load(wide_word words[8], const uint8_t *const in[WIDE_LANES]) {
    __m256i rows[8];
    UNROLL
    for (unsigned lane = 0; lane < WIDE_LANES; lane++) {
        rows[lane] = wide_swap_bytes(_mm256_loadu_si256((const __m256i *)in[lane]));
    }
    sb_transpose(rows);
    UNROLL
    for (unsigned i = 0; i < 8; i++) {
        words[i] = (wide_word)rows[i];
    }
}

AVX2 INLINE void wide_store(uint8_t *const out[WIDE_LANES], const wide_word words[8]) {
    __m256i rows[8];
    UNROLL
    for (unsigned i = 0; i < 8; i++) {
        rows[i] = (__m256i)words[i];
    }
    sb_transpose(rows);
    UNROLL
    for (unsigned lane = 0; lane < WIDE_LANES; lane++) {
        _mm256_storeu_si256((__m256i *)out[lane], wide_swap_bytes(rows[lane]));
    }
}

AVX2 INLINE wide_word wide_rotate(wide_word word, unsigned bits) {
    return word >> bits | word << (32 - bits);
}

/* Round t, given W[t] + K[t]. The variables a to h move through v instead of being copied. */
AVX2 INLINE void wide_round(wide_word v[8], unsigned t, wide_word input) {
    wide_word a = v[(0 - t) % 8];
    wide_word b = v[(1 - t) % 8];
    wide_word c = v[(2 - t) % 8];
    wide_word e = v[(4 - t) % 8];
    wide_word f = v[(5 - t) % 8];
    wide_word g = v[(6 - t) % 8];
    wide_word h = v[(7 - t) % 8];
    wide_word choice = ((f ^ g) & e) ^ g;
    wide_word majority = ((a ^ b) & (b ^ c)) ^ b;
    wide_word sum1 = wide_rotate(e, 6) ^ wide_rotate(e, 11) ^ wide_rotate(e, 25);
    wide_word sum0 = wide_rotate(a, 2) ^ wide_rotate(a, 13) ^ wide_rotate(a, 22);
    wide_word t1 = h + input + choice + sum1;
    v[(3 - t) % 8] += t1;
    v[(7 - t) % 8] = t1 + majority + sum0;
}

/* Replaces W[t - 16] by W[t] in a ring of sixteen words. */
AVX2 INLINE void wide_extend(wide_word w[16], unsigned t) {
    wide_word early = w[(t + 1) % 16];
    wide_word late = w[(t + 14) % 16];
    wide_word sigma0 = wide_rotate(early, 7) ^ wide_rotate(early, 18) ^ early >> 3;
    wide_word sigma1 = wide_rotate(late, 17) ^ wide_rotate(late, 19) ^ late >> 10;
    w[t % 16] += sigma0 + w[(t + 9) % 16] + sigma1;
}

/* The rounds from `first` up to `end`, which is at most 16. */
AVX2 INLINE void wide_early_rounds(wide_word v[8], const wide_word w[16], unsigned first,
                                   unsigned end) {
    UNROLL
    for (unsigned t = first; t < end; t++) {
        wide_round(v, t, w[t] + sb_sha256_round_constants[t]);
    }
}

/* Rounds 16 to 63. They overwrite w. */
AVX2 INLINE void wide_late_rounds(wide_word v[8], wide_word w[16]) {
#pragma GCC unroll 1
    for (unsigned first = 16; first < 64; first += 16) {
        UNROLL
        for (unsigned t = 0; t < 16; t++) {
            wide_extend(w, t);
            wide_round(v, t, w[t] + sb_sha256_round_constants[first + t]);
        }
    }
}

#endif
