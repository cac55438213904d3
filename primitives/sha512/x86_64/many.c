/* Four inputs at once with AVX2. Each register holds one word of all four. */
#include <immintrin.h>

#include "primitives/cpu/cpu.h"
#include "primitives/sha512/constants.h"
#include "primitives/sha512/serial.h"

#define AVX2 __attribute__((target("avx2")))
#define INLINE static inline __attribute__((always_inline))
#define LANES 4

#ifdef __SANITIZE_ADDRESS__
#define UNROLL /* It would take long to compile. */
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif

typedef uint64_t words __attribute__((vector_size(32)));

/* Turns four big-endian strings of 32 bytes into four words of every lane, and back. */
AVX2 INLINE void transpose(words out[4], const __m256i in[4]) {
    __m128i order = _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8);
    __m256i big_endian = _mm256_broadcastsi128_si256(order);
    __m256i pairs[4] = {_mm256_unpacklo_epi64(in[0], in[1]), _mm256_unpackhi_epi64(in[0], in[1]),
                        _mm256_unpacklo_epi64(in[2], in[3]), _mm256_unpackhi_epi64(in[2], in[3])};
    UNROLL
    for (unsigned i = 0; i < 2; i++) {
        __m256i low = _mm256_permute2x128_si256(pairs[i], pairs[i + 2], 0x20);
        __m256i high = _mm256_permute2x128_si256(pairs[i], pairs[i + 2], 0x31);
        out[i] = (words)_mm256_shuffle_epi8(low, big_endian);
        out[i + 2] = (words)_mm256_shuffle_epi8(high, big_endian);
    }
}

AVX2 INLINE void load_block(words w[16], const uint8_t *first, size_t stride) {
    UNROLL
    for (unsigned i = 0; i < 16; i += 4) {
        __m256i rows[LANES];
        UNROLL
        for (unsigned lane = 0; lane < LANES; lane++) {
            rows[lane] = _mm256_loadu_si256((const __m256i *)(first + lane * stride + 8 * i));
        }
        transpose(w + i, rows);
    }
}

AVX2 INLINE void store_digests(uint8_t *digests, const words state[8]) {
    UNROLL
    for (unsigned i = 0; i < 8; i += 4) {
        words rows[LANES];
        transpose(rows, (const __m256i *)state + i);
        UNROLL
        for (unsigned lane = 0; lane < LANES; lane++) {
            memcpy(digests + lane * SB_SHA512_BYTES + 8 * i, &rows[lane], sizeof *rows);
        }
    }
}

AVX2 INLINE words rotate(words word, unsigned bits) {
    return word >> bits | word << (64 - bits);
}

AVX2 INLINE words rotate_by_a_byte(words word) {
    __m128i order = _mm_setr_epi8(1, 2, 3, 4, 5, 6, 7, 0, 9, 10, 11, 12, 13, 14, 15, 8);
    return (words)_mm256_shuffle_epi8((__m256i)word, _mm256_broadcastsi128_si256(order));
}

/* Round t, given W[t] + K[t]. The variables a to h move through v instead of being copied. */
AVX2 INLINE void one_round(words v[8], unsigned t, words input) {
    words a = v[(0 - t) % 8];
    words b = v[(1 - t) % 8];
    words c = v[(2 - t) % 8];
    words e = v[(4 - t) % 8];
    words f = v[(5 - t) % 8];
    words g = v[(6 - t) % 8];
    words h = v[(7 - t) % 8];
    words choice = ((f ^ g) & e) ^ g;
    words majority = ((a ^ b) & (b ^ c)) ^ b;
    words t1 = h + input + choice + (rotate(e, 14) ^ rotate(e, 18) ^ rotate(e, 41));
    v[(3 - t) % 8] += t1;
    v[(7 - t) % 8] = t1 + majority + (rotate(a, 28) ^ rotate(a, 34) ^ rotate(a, 39));
}

/* Replaces W[t - 16] by W[t] in a ring of sixteen words. */
AVX2 INLINE void extend(words w[16], unsigned t) {
    words early = w[(t + 1) % 16];
    words late = w[(t + 14) % 16];
    words sigma0 = rotate(early, 1) ^ rotate_by_a_byte(early) ^ early >> 7;
    words sigma1 = rotate(late, 19) ^ rotate(late, 61) ^ late >> 6;
    w[t % 16] += sigma0 + w[(t + 9) % 16] + sigma1;
}

AVX2 INLINE void compress(words state[8], const uint8_t *first, size_t stride) {
    words v[8];
    words w[16];
    memcpy(v, state, sizeof v);
    load_block(w, first, stride);
    UNROLL
    for (unsigned t = 0; t < 16; t++) {
        one_round(v, t, w[t] + sb_sha512_round_constants[t]);
    }
#pragma GCC unroll 1
    for (unsigned pass = 16; pass < 80; pass += 16) {
        UNROLL
        for (unsigned t = 0; t < 16; t++) {
            extend(w, t);
            one_round(v, t, w[t] + sb_sha512_round_constants[pass + t]);
        }
    }
    for (unsigned i = 0; i < 8; i++) {
        state[i] += v[i];
    }
}

/* Returns how many inputs it hashed. */
AVX2 static size_t many_lanes(uint8_t *digests, const uint64_t start[8], const uint8_t *inputs,
                              size_t blocks, size_t count) {
    const size_t stride = blocks * SB_SHA512_BLOCK_BYTES;
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        words state[8];
        for (unsigned i = 0; i < 8; i++) {
            state[i] = (words)_mm256_set1_epi64x((long long)start[i]);
        }
        for (size_t offset = 0; offset < stride; offset += SB_SHA512_BLOCK_BYTES) {
            compress(state, inputs + done * stride + offset, stride);
        }
        store_digests(digests + done * SB_SHA512_BYTES, state);
    }
    return done;
}

void sb_sha512_many(uint8_t *digests, const uint64_t start[8], const uint8_t *inputs, size_t blocks,
                    size_t count) {
    size_t done = sb_cpu_has(SB_CPU_AVX2) ? many_lanes(digests, start, inputs, blocks, count) : 0;
    for (; done < count; done++) {
        sha512_one_of_many(digests, start, inputs, blocks, done);
    }
}
