#include "arithmetic.h"
#include "primitives/keccak/keccak.h"

#define BLOCK_CANDIDATES (SB_SHAKE128_RATE / 3)
#define MASK_PIECE 32 /* coefficients */

static void absorb_seed(sb_keccak *sponge, const uint8_t *seed, size_t bytes, uint16_t number) {
    const uint8_t suffix[2] = {(uint8_t)number, (uint8_t)(number >> 8)};
    sb_keccak_absorb(sponge, seed, bytes);
    sb_keccak_absorb(sponge, suffix, sizeof suffix);
    sb_keccak_finish(sponge);
}

static void open_entry(sb_keccak *sponge, const uint8_t rho[32], uint8_t row, uint8_t column) {
    sb_shake128_init(sponge);
    absorb_seed(sponge, rho, 32, (uint16_t)((uint16_t)row << 8 | column));
}

void sb_mldsa_sample_entry(uint8_t entry[SB_MLDSA_ENTRY_BYTES], const uint8_t rho[32], uint8_t row,
                           uint8_t column) {
    sb_keccak sponge;
    open_entry(&sponge, rho, row, column);
    for (size_t kept = 0; kept < SB_MLDSA_N;) {
        uint8_t *candidate = entry + 3 * kept;
        sb_keccak_squeeze(&sponge, candidate, 3);
        candidate[2] &= 0x7f;
        kept += sb_mldsa_load(candidate) < SB_MLDSA_Q;
    }
}

void sb_mldsa_multiply_add_sampled(sb_mldsa_poly *sum, const sb_mldsa_poly *factor,
                                   const uint8_t rho[32], uint8_t row, uint8_t column) {
    sb_keccak sponge;
    open_entry(&sponge, rho, row, column);
    const uint8_t *candidates = NULL;
    size_t unused = 0;
    for (size_t done = 0; done < SB_MLDSA_N;) {
        if (unused == 0) {
            candidates = sb_keccak_squeeze_block(&sponge);
            unused = BLOCK_CANDIDATES;
        }
        const size_t count = unused < SB_MLDSA_N - done ? unused : SB_MLDSA_N - done;
        done += sb_mldsa_multiply_add(sum->at + done, factor->at + done, candidates, count);
        candidates += 3 * count;
        unused -= count;
    }
}

void sb_mldsa_multiply_add_stored(sb_mldsa_poly *sum, const sb_mldsa_poly *factor, sb_flash entry) {
    uint8_t piece[SB_MLDSA_ENTRY_BYTES / 4];
    for (size_t done = 0; done < SB_MLDSA_N; done += sizeof piece / 3) {
        sb_flash_read(piece, entry + 3 * done, sizeof piece);
        sb_declassify(piece, sizeof piece);
        sb_mldsa_multiply_add(sum->at + done, factor->at + done, piece, sizeof piece / 3);
    }
}

void sb_mldsa_sample_secret(sb_mldsa_poly *s, const uint8_t seed[64], uint16_t number) {
    sb_keccak sponge;
    sb_shake256_init(&sponge);
    absorb_seed(&sponge, seed, 64, number);
    for (size_t kept = 0; kept < SB_MLDSA_N;) {
        uint8_t byte;
        sb_keccak_squeeze(&sponge, &byte, 1);
        for (unsigned shift = 0; shift < 8 && kept < SB_MLDSA_N; shift += 4) {
            const int half = byte >> shift & 15;
            if (half < 15) {
                const int fifths = half * 13 >> 6; /* no division, whose time may vary */
                s->at[kept++] = SB_MLDSA_ETA - (half - 5 * fifths);
            }
        }
    }
}

void sb_mldsa_sample_mask(sb_mldsa_poly *y, const uint8_t seed[64], uint16_t number) {
    sb_keccak sponge;
    sb_shake256_init(&sponge);
    absorb_seed(&sponge, seed, 64, number);
    for (size_t done = 0; done < SB_MLDSA_N; done += MASK_PIECE) {
        uint8_t piece[MASK_PIECE * SB_MLDSA_Z_BITS / 8];
        sb_keccak_squeeze(&sponge, piece, sizeof piece);
        sb_mldsa_unpack(y->at + done, piece, MASK_PIECE, SB_MLDSA_Z_BITS, SB_MLDSA_GAMMA1);
    }
}

void sb_mldsa_sample_challenge_vartime(sb_mldsa_challenge *c, const uint8_t c_tilde[32]) {
    sb_keccak sponge;
    uint8_t signs[8];
    sb_shake256_init(&sponge);
    sb_keccak_absorb(&sponge, c_tilde, 32);
    sb_keccak_finish(&sponge);
    sb_keccak_squeeze(&sponge, signs, sizeof signs);
    for (uint8_t term = 0; term < SB_MLDSA_TAU; term++) {
        const uint8_t i = SB_MLDSA_N - SB_MLDSA_TAU + term;
        uint8_t j;
        do {
            sb_keccak_squeeze(&sponge, &j, 1);
        } while (j > i);
        /* c_i = c_j: an earlier term that stands at j moves to i. */
        for (uint8_t earlier = 0; earlier < term; earlier++) {
            if ((uint8_t)c->exponents[earlier] == j) {
                c->exponents[earlier] += i - j;
            }
        }
        c->exponents[term] = (uint16_t)((signs[term / 8] >> term % 8 & 1) << 8 | j);
    }
}
