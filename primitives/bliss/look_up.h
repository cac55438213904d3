/* The common case of the Gaussian sampler. */
#ifndef SB_BLISS_LOOK_UP_H
#define SB_BLISS_LOOK_UP_H

#include <stdint.h>

#define COINS_PER_SAMPLE 3

/* The 12 bits of x1, and those of x2. */
static inline uint16_t first_bits(const uint8_t coins[COINS_PER_SAMPLE]) {
    return coins[0] | (uint16_t)(coins[1] & 0x0f) << 8;
}

static inline uint16_t second_bits(const uint8_t coins[COINS_PER_SAMPLE]) {
    return coins[2] | (uint16_t)(coins[1] >> 4) << 8;
}

/* Writes up to `count` samples, from 1 to 128, and stops at the first that the guide does not
 * decide. Returns how many it wrote. */
uint8_t sb_bliss_look_up_vartime(int16_t *y, const uint8_t *coins, uint8_t count);

#endif
