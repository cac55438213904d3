/* The compression function with the SHA extensions, where the CPU has them. */
#include "primitives/cpu/cpu.h"
#include "primitives/sha256/rounds.h"
#include "sha_ni.h"

SHA static void compress_sha_ni(uint32_t state[8], const uint8_t block[SB_SHA256_BLOCK_BYTES]) {
    const working start = load_state(state);
    working now = start;
    __m128i w[4];
    UNROLL
    for (unsigned group = 0; group < 16; group++) {
        if (group < 4) {
            w[group] = load_words(block + 16 * group);
        }
        four_rounds(&now, w, group);
    }
    const __m128i abef = _mm_add_epi32(now.abef, start.abef);
    const __m128i cdgh = _mm_add_epi32(now.cdgh, start.cdgh);
    _mm_storeu_si128((void *)state, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), 0x1b));
    _mm_storeu_si128((void *)(state + 4), _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), 0x1b));
}

void sb_sha256_compress(uint32_t state[8], const uint8_t block[SB_SHA256_BLOCK_BYTES]) {
    if (sb_cpu_has(SB_CPU_SHA)) {
        compress_sha_ni(state, block);
    } else {
        sha256_compress_portable(state, block);
    }
}
