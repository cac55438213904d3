/* The scalars of a small build. generate_scalar.py writes the modulus, or else unrolled kernels. */
#include "primitives/avr_residue/residue.h"
#include "primitives/fourq_scalar/fourq_scalar.h"

#ifdef SB_SMALL

extern const uint8_t sb_fourq_scalar_order[];
#define ORDER SB_FLASH_ADDRESS(sb_fourq_scalar_order)

void sb_fourq_scalar_reduce(uint8_t out[32], const uint8_t in[32]) {
    sb_residue_reduce(out, in, 32, ORDER);
}

void sb_fourq_scalar_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32]) {
    sb_residue_add(out, a, b, ORDER);
}

void sb_fourq_scalar_mul_sub(uint8_t out[32], const uint8_t r[32], const uint8_t e[32],
                             const uint8_t y[32]) {
    sb_residue_mul_sub(out, r, e, y, ORDER);
}

#endif
