/* Products with c, as sums of 39 turned copies of the other factor. */
#include "mldsa.h"

#define DEFINE_MULTIPLY(name, type, block)                                                         \
    void name(type out[block], const type *s, const sb_mldsa_challenge *c, uint8_t first) {        \
        memset(out, 0, block * sizeof(type));                                                      \
        for (size_t term = 0; term < SB_MLDSA_TAU; term++) {                                       \
            const uint16_t from = (uint16_t)(first - c->exponents[term]);                          \
            const int sign = 1 - (from >> 7 & 2);                                                  \
            for (size_t i = 0; i < block; i++) {                                                   \
                out[i] = (type)(out[i] + sign * s[from % SB_MLDSA_N + i]);                         \
            }                                                                                      \
        }                                                                                          \
    }

DEFINE_MULTIPLY(sb_mldsa_multiply_narrow, int8_t, SB_MLDSA_NARROW_BLOCK)
DEFINE_MULTIPLY(sb_mldsa_multiply_wide, sb_mldsa_integer, SB_MLDSA_WIDE_BLOCK)
