/* The generator of NIST's rng.c: SP 800-90A's CTR_DRBG with AES-256 and no derivation function. */
#ifndef SB_DRBG_H
#define SB_DRBG_H

#include <stddef.h>
#include <stdint.h>

#define SB_DRBG_SEED_BYTES 48

/* The personalisation is as long as the entropy, or NULL. */
void sb_drbg_seed(const uint8_t entropy[SB_DRBG_SEED_BYTES], const uint8_t *personalization);
void sb_drbg_draw(uint8_t *out, size_t bytes);

#endif
