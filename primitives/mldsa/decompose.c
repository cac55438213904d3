#include "arithmetic.h"

static inline uint8_t split_and_mark(sb_mldsa_integer *w) {
    sb_mldsa_integer low;
    const uint8_t high = sb_mldsa_split(&low, *w);
    *w = 2 * low + ((uint8_t)(high - 1) >> 7);
    return high;
}

void sb_mldsa_decompose(uint8_t w1[SB_MLDSA_PACKED_BYTES(SB_MLDSA_W1_BITS)], sb_mldsa_poly *w) {
    for (sb_mldsa_integer *next = w->at; next < w->at + SB_MLDSA_N;) {
        uint8_t high[4];
        for (uint8_t i = 0; i < sizeof high; i++) {
            high[i] = split_and_mark(next++);
        }
        *w1++ = (uint8_t)(high[0] | high[1] << 6);
        *w1++ = (uint8_t)(high[1] >> 2 | high[2] << 4);
        *w1++ = (uint8_t)(high[2] >> 4 | high[3] << 2);
    }
}
