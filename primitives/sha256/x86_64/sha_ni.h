/* The rounds with the SHA extensions, in pieces that a kernel interleaves over several inputs. */
#ifndef SB_SHA256_SHA_NI_H
#define SB_SHA256_SHA_NI_H

#include <immintrin.h>

#include "primitives/sha256/constants.h"
#include "unroll.h"

#define SHA __attribute__((target("sha,sse4.1")))

/* The working variables as the instructions take them, from the highest word down. */
typedef struct {
    __m128i abef;
    __m128i cdgh;
} working;

SHA INLINE __m128i load_words(const uint8_t *bytes) {
    __m128i big_endian = _mm_setr_epi32(0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f);
    return _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)bytes), big_endian);
}

SHA INLINE working load_state(const uint32_t state[8]) {
    __m128i abcd = _mm_shuffle_epi32(_mm_loadu_si128((const __m128i *)state), 0x1b);
    __m128i efgh = _mm_shuffle_epi32(_mm_loadu_si128((const __m128i *)state + 1), 0x1b);
    return (working){_mm_unpackhi_epi64(efgh, abcd), _mm_unpacklo_epi64(efgh, abcd)};
}

SHA INLINE void store_digest(uint8_t *digest, working state) {
    __m128i reversed = _mm_setr_epi32(0x0c0d0e0f, 0x08090a0b, 0x04050607, 0x00010203);
    __m128i abcd = _mm_unpackhi_epi64(state.cdgh, state.abef);
    __m128i efgh = _mm_unpacklo_epi64(state.cdgh, state.abef);
    _mm_storeu_si128((__m128i *)digest, _mm_shuffle_epi8(abcd, reversed));
    _mm_storeu_si128((__m128i *)digest + 1, _mm_shuffle_epi8(efgh, reversed));
}

/* Rounds 4 * group to 4 * group + 3. w is a ring of the schedule's last sixteen words. */
SHA INLINE void four_rounds(working *state, __m128i w[4], unsigned group) {
    if (group >= 4) {
        __m128i early = _mm_sha256msg1_epu32(w[group % 4], w[(group + 1) % 4]);
        __m128i middle = _mm_alignr_epi8(w[(group + 3) % 4], w[(group + 2) % 4], 4);
        w[group % 4] = _mm_sha256msg2_epu32(_mm_add_epi32(early, middle), w[(group + 3) % 4]);
    }
    __m128i constants = _mm_loadu_si128((const __m128i *)sb_sha256_round_constants + group);
    __m128i sums = _mm_add_epi32(w[group % 4], constants);
    state->cdgh = _mm_sha256rnds2_epu32(state->cdgh, state->abef, sums);
    state->abef = _mm_sha256rnds2_epu32(state->abef, state->cdgh, _mm_shuffle_epi32(sums, 0x0e));
}

#endif
