/* The permutation in portable C, for kernels to compile with the instructions that they have.
 * A file may define KECCAK_LANE as a vector of uint64_t first, to permute several states at once.
 */
#ifndef SB_KECCAK_ROUNDS_H
#define SB_KECCAK_ROUNDS_H

#include "keccak.h"
#include "sigbench.h"

#ifndef KECCAK_LANE
#define KECCAK_LANE uint64_t
#endif

#ifdef __AVR__
#define KECCAK_INLINE static inline
#define KECCAK_UNROLL
#else
#define KECCAK_INLINE static inline __attribute__((always_inline))
#define KECCAK_UNROLL _Pragma("GCC unroll 5")
#endif

#define KECCAK_ROUNDS 24
#define KECCAK_ROTATE(lane, bits) ((lane) << (bits) | (lane) >> ((64 - (bits)) % 64))

static const uint64_t keccak_round_constants[KECCAK_ROUNDS] SB_FLASH = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const uint8_t keccak_rotations[SB_KECCAK_LANES] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

/* FIPS 202, section 3.3. Each row of the output gathers its five lanes through theta, rho and pi.
 */
KECCAK_INLINE void keccak_round(KECCAK_LANE out[SB_KECCAK_LANES],
                                const KECCAK_LANE in[SB_KECCAK_LANES], unsigned round) {
    KECCAK_LANE parity[5];
    KECCAK_LANE theta[5];
    KECCAK_UNROLL
    for (unsigned x = 0; x < 5; x++) {
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    }
    KECCAK_UNROLL
    for (unsigned x = 0; x < 5; x++) {
        theta[x] = parity[(x + 4) % 5] ^ KECCAK_ROTATE(parity[(x + 1) % 5], 1);
    }
    KECCAK_UNROLL
    for (unsigned y = 0; y < 5; y++) {
        KECCAK_LANE row[5];
        KECCAK_UNROLL
        for (unsigned x = 0; x < 5; x++) {
            const unsigned column = (x + 3 * y) % 5;
            const KECCAK_LANE lane = in[column + 5 * x] ^ theta[column];
            row[x] = KECCAK_ROTATE(lane, keccak_rotations[column + 5 * x]);
        }
        KECCAK_UNROLL
        for (unsigned x = 0; x < 5; x++) {
            out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
        }
    }
    uint64_t constant;
    sb_flash_read(&constant, SB_FLASH_ADDRESS(keccak_round_constants) + 8 * round, 8);
    out[0] ^= constant;
}

KECCAK_INLINE void keccak_permute_portable(KECCAK_LANE lanes[SB_KECCAK_LANES]) {
    KECCAK_LANE other[SB_KECCAK_LANES];
    for (unsigned round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_round(other, lanes, round);
        keccak_round(lanes, other, round + 1);
    }
}

#endif
