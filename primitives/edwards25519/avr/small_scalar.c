/* The scalars of a small build. generate_scalar.py writes the modulus, or else unrolled kernels. */
#include "primitives/avr_residue/residue.h"
#include "primitives/edwards25519/edwards25519.h"

#ifdef SB_SMALL

extern const uint8_t sb_edwards25519_scalar_order[];
#define ORDER SB_FLASH_ADDRESS(sb_edwards25519_scalar_order)

void sb_edwards25519_scalar_reduce(uint8_t out[32], const uint8_t in[64]) {
    sb_residue_reduce(out, in, 64, ORDER);
}

void sb_edwards25519_scalar_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32]) {
    sb_residue_add(out, a, b, ORDER);
}

void sb_edwards25519_scalar_mul_add(uint8_t out[32], const uint8_t r[32], const uint8_t k[32],
                                    const uint8_t s[32]) {
    uint8_t product[32];
    sb_residue_mul(product, k, s, ORDER);
    sb_residue_add(out, r, product, ORDER);
}

#endif
