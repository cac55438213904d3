/* The scalars of a small build. generate_scalar.py writes the modulus, or else unrolled kernels. */
#include "primitives/avr_residue/residue.h"
#include "primitives/kummer/scalar.h"

#ifdef SB_SMALL

extern const uint8_t sb_kummer_scalar_order[];
#define ORDER SB_FLASH_ADDRESS(sb_kummer_scalar_order)

void sb_kummer_scalar_reduce(uint8_t out[32], const uint8_t in[64]) {
    sb_residue_reduce(out, in, 64, ORDER);
}

void sb_kummer_scalar_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32]) {
    sb_residue_add(out, a, b, ORDER);
}

void sb_kummer_scalar_mul_sub(uint8_t out[32], const uint8_t r[32], const uint8_t h[32],
                              const uint8_t d[32]) {
    sb_residue_mul_sub(out, r, h, d, ORDER);
}

#endif
