/* Single coefficients, in constant time. */
#ifndef SB_MLDSA_ARITHMETIC_H
#define SB_MLDSA_ARITHMETIC_H

#include "mldsa.h"

#define SB_MLDSA_Q_INVERSE 0x802001UL /* modulo 2^24 */

/* Bits 16 to 23: for a value that fits 24 bits, a byte with its sign. */
static inline int8_t sb_mldsa_top_byte(sb_mldsa_integer value) {
    return (int8_t)(value >> 16);
}

/* From [-q, q) to [0, q). */
static inline sb_mldsa_integer sb_mldsa_lift(int32_t value) {
    return (sb_mldsa_integer)(value + (SB_MLDSA_Q & (value >> 31)));
}

static inline sb_mldsa_integer sb_mldsa_add(int32_t a, int32_t b) {
    return sb_mldsa_lift(a + b - SB_MLDSA_Q);
}

static inline sb_mldsa_integer sb_mldsa_subtract(int32_t a, int32_t b) {
    return sb_mldsa_lift(a - b);
}

/* a b / 2^24, by Montgomery's reduction. */
static inline sb_mldsa_integer sb_mldsa_multiply(int32_t a, int32_t b) {
    const int64_t product = (int64_t)a * b;
    const int64_t multiple = (uint32_t)product * SB_MLDSA_Q_INVERSE & 0xffffff;
    return sb_mldsa_lift((int32_t)((product - multiple * SB_MLDSA_Q) >> 24));
}

static inline sb_mldsa_integer sb_mldsa_load(const uint8_t bytes[3]) {
    return (sb_mldsa_integer)(bytes[0] | (uint32_t)bytes[1] << 8 |
                              (uint32_t)(bytes[2] & 0x7f) << 16);
}

/* Decompose (Algorithm 36) of r in [0, q). Returns r1. */
static inline uint8_t sb_mldsa_split(sb_mldsa_integer *r0, sb_mldsa_integer r) {
    /* 2 gamma2 is 128 * 1488, and 11275 / 2^24 is close enough to 1 / 1488. */
    const uint16_t coarse = (uint16_t)((r + 127) >> 7);
    const uint8_t r1 = (uint8_t)(((uint32_t)coarse * 11275 + 0x800000) >> 24);
    const int8_t wraps = (int8_t)(SB_MLDSA_HIGH_VALUES - 1 - r1) >> 7;
    *r0 = r - (sb_mldsa_integer)(r1 * 744) * 256 + wraps;
    return r1 & (uint8_t)~wraps;
}

#endif
