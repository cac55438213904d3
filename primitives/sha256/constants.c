/* FIPS 180-4, sections 4.2.2 and 5.3.3. */
#include "constants.h"

#include "round_constants.h"

const uint32_t sb_sha256_initial_state[8] SB_FLASH = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

const uint32_t sb_sha256_round_constants[64] SB_FLASH = {SB_SHA256_ROUND_CONSTANTS};
