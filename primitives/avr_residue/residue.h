/* Arithmetic modulo any number of 246 to 256 bits in short loops, for the AVR's small builds.
 *
 * Numbers are little-endian, and results are below the modulus, whose address in flash is that of
 * a table from modulus.py. Every function takes constant time, and `out` may be one of the inputs.
 */
#ifndef SB_AVR_RESIDUE_H
#define SB_AVR_RESIDUE_H

#include "sigbench.h"

/* out = a, which has 32 to 64 bytes. */
void sb_residue_reduce(uint8_t out[32], const uint8_t *a, uint8_t a_bytes, sb_flash modulus);

/* out = a + b, and out = a * b. */
void sb_residue_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], sb_flash modulus);
void sb_residue_mul(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], sb_flash modulus);

/* out = r - a * b. */
void sb_residue_mul_sub(uint8_t out[32], const uint8_t r[32], const uint8_t a[32],
                        const uint8_t b[32], sb_flash modulus);

#endif
