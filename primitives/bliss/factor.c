/* A factor holds the transform of a, times zeta 2^16 / n: the product by it then needs no other
 * scaling. FACTOR_SCALE is that constant times 2^16. */
#include "ntt.h"

void sb_bliss_factor_of(sb_bliss_factor *factor, const int16_t a[SB_BLISS_N]) {
    memcpy(factor->values, a, sizeof factor->values);
    sb_bliss_ntt(factor->values);
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        factor->values[i] = canonical(montgomery(factor->values[i], FACTOR_SCALE));
    }
}

static void transform_small(int16_t values[SB_BLISS_N], const int8_t small[SB_BLISS_N]) {
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        values[i] = small[i];
    }
    sb_bliss_ntt(values);
}

/* FACTOR_SCALE * a^(q - 2), for a in [0, q). */
static int16_t scaled_inverse(int16_t a) {
    uint32_t result = FACTOR_SCALE;
    uint32_t square = (uint32_t)a;
    for (uint16_t exponent = SB_BLISS_Q - 2; exponent != 0; exponent >>= 1) {
        if (exponent & 1) {
            result = result * square % SB_BLISS_Q;
        }
        square = square * square % SB_BLISS_Q;
    }
    return (int16_t)result;
}

/* FACTOR_SCALE / values[i] for every i, with one inversion. The powers of 2^16 cancel. */
static bool invert_all(int16_t inverses[SB_BLISS_N], const int16_t values[SB_BLISS_N]) {
    int16_t product = 1;
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        inverses[i] = product;
        product = montgomery(product, values[i]);
    }
    if (product == 0) {
        return false;
    }
    int16_t inverse = scaled_inverse(canonical(product));
    for (size_t i = SB_BLISS_N; i-- > 0;) {
        inverses[i] = montgomery(inverse, inverses[i]);
        inverse = montgomery(inverse, values[i]);
    }
    return true;
}

bool sb_bliss_factor_of_quotient(sb_bliss_factor *factor, const int8_t numerator[SB_BLISS_N],
                                 const int8_t denominator[SB_BLISS_N]) {
    int16_t values[SB_BLISS_N];
    transform_small(values, denominator);
    if (!invert_all(factor->values, values)) {
        return false;
    }
    transform_small(values, numerator);
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        factor->values[i] = canonical(montgomery(factor->values[i], values[i]));
    }
    return true;
}
