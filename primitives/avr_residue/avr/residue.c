#include "primitives/avr_residue/residue.h"

/* Twice the modulus fits in this many bytes. */
#define WIDE 33
#define RECIPROCAL_BYTES 35

typedef struct {
    uint8_t value[WIDE];
    uint8_t reciprocal[RECIPROCAL_BYTES];
} divisor;

/* These are in loops.S. The first gives `columns` bytes of a * b from byte `first` on, without the
 * carries of earlier columns. The others return the carry as 0 or 1, and the borrow as a mask. */
void sb_residue_columns(uint8_t *out, const uint8_t *a, uint8_t a_bytes, const uint8_t *b,
                        uint8_t b_bytes, uint8_t first, uint8_t columns);
uint8_t sb_residue_add_masked(uint8_t *a, const uint8_t *b, uint8_t bytes, uint8_t mask);
uint8_t sb_residue_subtract(uint8_t *a, const uint8_t *b, uint8_t bytes);

/* Barrett's reduction. The quotient is estimated as (a / 2^232) * reciprocal / 2^288, of which only
 * three columns below the point are computed. Rounding a, rounding the reciprocal and the missing
 * columns cost under 2^-13, 2^-8 and 2^-10, so the estimate is the quotient or one less. */
void sb_residue_reduce(uint8_t out[32], const uint8_t *a, uint8_t a_bytes, sb_flash modulus) {
    enum { IGNORED = 29, POINT = 36, FRACTION = 3 };
    const uint8_t quotient_bytes = a_bytes - IGNORED + RECIPROCAL_BYTES - POINT;
    divisor m;
    uint8_t estimate[FRACTION + 64 - IGNORED + RECIPROCAL_BYTES - POINT];
    uint8_t multiple[WIDE];
    sb_flash_read(&m, modulus, sizeof m);
    sb_residue_columns(estimate, a + IGNORED, a_bytes - IGNORED, m.reciprocal, RECIPROCAL_BYTES,
                       POINT - FRACTION, FRACTION + quotient_bytes);
    sb_residue_columns(multiple, estimate + FRACTION, quotient_bytes, m.value, 32, 0, WIDE);

    uint8_t *const rest = estimate;
    memcpy(rest, a, 32);
    rest[32] = a_bytes > 32 ? a[32] : 0;
    sb_residue_subtract(rest, multiple, WIDE);
    sb_residue_add_masked(rest, m.value, 32, sb_residue_subtract(rest, m.value, WIDE));
    memcpy(out, rest, 32);
}

void sb_residue_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], sb_flash modulus) {
    uint8_t sum[WIDE];
    memcpy(sum, a, 32);
    sum[32] = sb_residue_add_masked(sum, b, 32, 0xff);
    sb_residue_reduce(out, sum, WIDE, modulus);
}

void sb_residue_mul(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], sb_flash modulus) {
    uint8_t product[64];
    sb_residue_columns(product, a, 32, b, 32, 0, sizeof product);
    sb_residue_reduce(out, product, sizeof product, modulus);
}

void sb_residue_mul_sub(uint8_t out[32], const uint8_t r[32], const uint8_t a[32],
                        const uint8_t b[32], sb_flash modulus) {
    uint8_t product[32];
    uint8_t negated[32];
    sb_residue_mul(product, a, b, modulus);
    sb_flash_read(negated, modulus, sizeof negated);
    sb_residue_subtract(negated, product, sizeof negated);
    sb_residue_add(out, r, negated, modulus);
}
