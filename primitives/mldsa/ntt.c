/* Algorithms 41 and 42, and the product between them. */
#include "arithmetic.h"

/* From generate_twiddles.py. */
extern const uint8_t sb_mldsa_twiddles[3 * 255] SB_FLASH;
extern const uint8_t sb_mldsa_inverse_twiddles[3 * 256] SB_FLASH;

static sb_mldsa_integer next_factor(sb_flash *table) {
    uint8_t bytes[3];
    sb_flash_read(bytes, *table, sizeof bytes);
    *table += sizeof bytes;
    return sb_mldsa_load(bytes);
}

void sb_mldsa_ntt(sb_mldsa_poly *poly) {
    sb_mldsa_integer *w = poly->at;
    sb_flash table = SB_FLASH_ADDRESS(sb_mldsa_twiddles);
    for (size_t j = 0; j < SB_MLDSA_N; j++) {
        w[j] = sb_mldsa_lift(w[j]);
    }
    for (size_t length = SB_MLDSA_N / 2; length > 0; length /= 2) {
        for (size_t start = 0; start < SB_MLDSA_N; start += 2 * length) {
            const sb_mldsa_integer zeta = next_factor(&table);
            for (size_t j = start; j < start + length; j++) {
                const sb_mldsa_integer t = sb_mldsa_multiply(zeta, w[j + length]);
                w[j + length] = sb_mldsa_subtract(w[j], t);
                w[j] = sb_mldsa_add(w[j], t);
            }
        }
    }
}

void sb_mldsa_inverse_ntt(sb_mldsa_poly *poly) {
    sb_mldsa_integer *w = poly->at;
    sb_flash table = SB_FLASH_ADDRESS(sb_mldsa_inverse_twiddles);
    for (size_t length = 1; length < SB_MLDSA_N; length *= 2) {
        for (size_t start = 0; start < SB_MLDSA_N; start += 2 * length) {
            const sb_mldsa_integer zeta = next_factor(&table);
            for (size_t j = start; j < start + length; j++) {
                const sb_mldsa_integer t = sb_mldsa_subtract(w[j], w[j + length]);
                w[j] = sb_mldsa_add(w[j], w[j + length]);
                w[j + length] = sb_mldsa_multiply(zeta, t);
            }
        }
    }
    const sb_mldsa_integer scale = next_factor(&table);
    for (size_t j = 0; j < SB_MLDSA_N / 2; j++) {
        w[j] = sb_mldsa_multiply(scale, w[j]);
    }
}

size_t sb_mldsa_multiply_add(sb_mldsa_integer *sums, const sb_mldsa_integer *factors,
                             const uint8_t *candidates, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const sb_mldsa_integer candidate = sb_mldsa_load(candidates + 3 * i);
        if (candidate < SB_MLDSA_Q) {
            sums[kept] = sb_mldsa_add(sums[kept], sb_mldsa_multiply(candidate, factors[kept]));
            kept++;
        }
    }
    return kept;
}
