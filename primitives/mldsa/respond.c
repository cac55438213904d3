/* The products of c with the secret key, and their bounds (Algorithm 7, lines 18 to 28).
 *
 * The standard bounds LowBits(w - c s2). As c s2 is within beta, that is within gamma2 - beta just
 * when LowBits(w) - c s2 is, and the two are then equal, with the same high part as w. */
#include "arithmetic.h"

#define PIECE 32 /* coefficients that are read from flash at a time */

/* A byte that is negative unless lowest <= value <= highest. */
static inline int8_t outside(sb_mldsa_integer value, sb_mldsa_integer lowest,
                             sb_mldsa_integer highest) {
    return sb_mldsa_top_byte(value - lowest) | sb_mldsa_top_byte(highest - value);
}

/* Which polynomial of z or r0 fails its bound says nothing of a well-formed key. */
static bool reveal_passed(int8_t excess) {
    bool passed = excess >= 0;
    sb_declassify(&passed, sizeof passed);
    return passed;
}

static void read_narrow(sb_mldsa_scratch *scratch, sb_flash s) {
    uint8_t packed[SB_MLDSA_PACKED_BYTES(SB_MLDSA_S_BITS)];
    sb_flash_read(packed, s, sizeof packed);
    int8_t *next = scratch->narrow;
    for (const uint8_t *in = packed; in < packed + sizeof packed; in += 3) {
        const uint8_t low = in[0];
        const uint8_t middle = in[1];
        const uint8_t high = in[2];
        *next++ = SB_MLDSA_ETA - (low & 7);
        *next++ = SB_MLDSA_ETA - (low >> 3 & 7);
        *next++ = SB_MLDSA_ETA - (low >> 6 | (middle & 1) << 2);
        *next++ = SB_MLDSA_ETA - (middle >> 1 & 7);
        *next++ = SB_MLDSA_ETA - (middle >> 4 & 7);
        *next++ = SB_MLDSA_ETA - (middle >> 7 | (high & 3) << 1);
        *next++ = SB_MLDSA_ETA - (high >> 2 & 7);
        *next++ = SB_MLDSA_ETA - (high >> 5);
    }
    for (uint8_t i = 0; i < SB_MLDSA_NARROW_BLOCK; i++) {
        *next++ = (int8_t)-scratch->narrow[i];
    }
}

static void read_wide(sb_mldsa_scratch *scratch, sb_flash t0) {
    for (size_t done = 0; done < SB_MLDSA_N; done += PIECE) {
        uint8_t piece[PIECE * SB_MLDSA_T0_BITS / 8];
        sb_flash_read(piece, t0 + done / PIECE * sizeof piece, sizeof piece);
        sb_mldsa_unpack(scratch->wide + done, piece, PIECE, SB_MLDSA_T0_BITS,
                        1 << (SB_MLDSA_D - 1));
    }
    for (uint8_t i = 0; i < SB_MLDSA_WIDE_BLOCK; i++) {
        scratch->wide[SB_MLDSA_N + i] = -scratch->wide[i];
    }
}

bool sb_mldsa_secret_is_short(sb_mldsa_scratch *scratch, sb_flash s) {
    read_narrow(scratch, s);
    int8_t excess = 0;
    for (size_t i = 0; i < SB_MLDSA_N; i++) {
        excess |= (int8_t)(scratch->narrow[i] + SB_MLDSA_ETA);
    }
    return reveal_passed(excess);
}

/* Adds weight * c * s, and returns whether every sum is within the bounds. */
static inline __attribute__((always_inline)) bool
add_product(sb_mldsa_integer *sums, const int8_t *s, const sb_mldsa_challenge *c, int8_t weight,
            sb_mldsa_integer lowest, sb_mldsa_integer highest) {
    int8_t excess = 0;
    for (size_t first = 0; first < SB_MLDSA_N; first += SB_MLDSA_NARROW_BLOCK) {
        int8_t product[SB_MLDSA_NARROW_BLOCK];
        sb_mldsa_multiply_narrow(product, s, c, (uint8_t)first);
        for (uint8_t i = 0; i < SB_MLDSA_NARROW_BLOCK; i++) {
            const sb_mldsa_integer sum = *sums + weight * product[i];
            *sums++ = sum;
            excess |= outside(sum, lowest, highest);
        }
    }
    return reveal_passed(excess);
}

bool sb_mldsa_add_cs1(sb_mldsa_scratch *scratch, sb_mldsa_poly *y, const sb_mldsa_challenge *c,
                      sb_flash s1) {
    const sb_mldsa_integer most = SB_MLDSA_GAMMA1 - SB_MLDSA_BETA - 1;
    read_narrow(scratch, s1);
    return add_product(y->at, scratch->narrow, c, 1, -most, most);
}

bool sb_mldsa_subtract_cs2(sb_mldsa_scratch *scratch, sb_mldsa_poly *marked,
                           const sb_mldsa_challenge *c, sb_flash s2) {
    const sb_mldsa_integer most = SB_MLDSA_GAMMA2 - SB_MLDSA_BETA - 1;
    read_narrow(scratch, s2);
    return add_product(marked->at, scratch->narrow, c, -2, -2 * most, 2 * most + 1);
}

/* The high part changes when the low part leaves (-gamma2, gamma2]. Where the high part is 0, the
 * interval also holds -gamma2, since Decompose folds q - 1 into it: hence the mark. */
static inline uint8_t hint_in_top_bit(sb_mldsa_integer marked) {
    return (uint8_t)outside(marked, 1 - 2 * SB_MLDSA_GAMMA2, 1 + 2 * SB_MLDSA_GAMMA2) & 0x80;
}

bool sb_mldsa_make_hints(sb_mldsa_scratch *scratch, uint8_t hints[SB_MLDSA_N / 8],
                         const sb_mldsa_poly *marked, const sb_mldsa_challenge *c, sb_flash t0) {
    read_wide(scratch, t0);
    const sb_mldsa_integer *low = marked->at;
    int8_t excess = 0;
    uint8_t bits = 0;
    for (size_t first = 0; first < SB_MLDSA_N; first += SB_MLDSA_WIDE_BLOCK) {
        sb_mldsa_integer product[SB_MLDSA_WIDE_BLOCK];
        sb_mldsa_multiply_wide(product, scratch->wide, c, (uint8_t)first);
        for (uint8_t i = 0; i < SB_MLDSA_WIDE_BLOCK; i++) {
            excess |= outside(product[i], 1 - SB_MLDSA_GAMMA2, SB_MLDSA_GAMMA2 - 1);
            bits = bits >> 1 | hint_in_top_bit(*low++ + 2 * product[i]);
        }
        hints[first / 8] = bits;
    }
    return excess >= 0;
}
