/* The scalars of a small build. generate_scalar.py writes the modulus, or else unrolled kernels. */
#include "primitives/avr_residue/residue.h"
#include "primitives/p256/p256.h"

#ifdef SB_SMALL

extern const uint8_t sb_p256_scalar_order[];
#define ORDER SB_FLASH_ADDRESS(sb_p256_scalar_order)

void sb_p256_scalar_reduce(sb_p256_scalar *out, const uint8_t little_endian[32]) {
    sb_residue_reduce(out->bytes, little_endian, 32, ORDER);
}

void sb_p256_scalar_add(sb_p256_scalar *out, const sb_p256_scalar *a, const sb_p256_scalar *b) {
    sb_residue_add(out->bytes, a->bytes, b->bytes, ORDER);
}

void sb_p256_scalar_mul(sb_p256_scalar *out, const sb_p256_scalar *a, const sb_p256_scalar *b) {
    sb_residue_mul(out->bytes, a->bytes, b->bytes, ORDER);
}

#endif
