/* Algorithm 8. Everything here is public. */
#include "ml_dsa.h"
#include "primitives/mldsa/arithmetic.h"

#if !SB_SIGNER_ONLY
#include <stdlib.h>

_Static_assert(sizeof(ml_dsa_signature) == SB_SIGNATURE_BYTES, "the standard's signature");

/* HintBitUnpack (Algorithm 21), into hints that start as false. */
static bool unpack_hints(bool h[K][SB_MLDSA_N], const ml_dsa_signature *signature) {
    const uint8_t *positions = signature->positions;
    size_t used = 0;
    for (size_t row = 0; row < K; row++) {
        const size_t end = signature->ends[row];
        if (end < used || end > OMEGA) {
            return false;
        }
        for (const size_t first = used; used < end; used++) {
            if (used > first && positions[used - 1] >= positions[used]) {
                return false;
            }
            h[row][positions[used]] = true;
        }
    }
    while (used < OMEGA && positions[used] == 0) {
        used++;
    }
    return used == OMEGA;
}

static bool unpack_z(sb_mldsa_poly z_hat[L], const ml_dsa_signature *signature) {
    for (size_t column = 0; column < L; column++) {
        sb_mldsa_integer *z = z_hat[column].at;
        sb_mldsa_unpack(z, signature->z[column], SB_MLDSA_N, SB_MLDSA_Z_BITS, SB_MLDSA_GAMMA1);
        for (size_t i = 0; i < SB_MLDSA_N; i++) {
            if (abs(z[i]) >= SB_MLDSA_GAMMA1 - SB_MLDSA_BETA) {
                return false;
            }
        }
        sb_mldsa_ntt(&z_hat[column]);
    }
    return true;
}

/* w -= c t1 2^d */
static void subtract_ct1(sb_mldsa_poly *w, const sb_mldsa_challenge *c,
                         const uint8_t t1[T1_BYTES]) {
    sb_mldsa_scratch negated;
    sb_mldsa_unpack(negated.wide, t1, SB_MLDSA_N, SB_MLDSA_T1_BITS, 0);
    for (size_t i = 0; i < SB_MLDSA_WIDE_BLOCK; i++) {
        negated.wide[SB_MLDSA_N + i] = -negated.wide[i];
    }
    for (size_t first = 0; first < SB_MLDSA_N; first += SB_MLDSA_WIDE_BLOCK) {
        sb_mldsa_integer product[SB_MLDSA_WIDE_BLOCK];
        sb_mldsa_multiply_wide(product, negated.wide, c, (uint8_t)first);
        for (size_t i = 0; i < SB_MLDSA_WIDE_BLOCK; i++) {
            const int32_t sum = w->at[first + i] + product[i] * (1 << SB_MLDSA_D);
            w->at[first + i] = sb_mldsa_lift(sum % SB_MLDSA_Q);
        }
    }
}

/* w1Encode(UseHint(h, w)) */
static void use_hints(uint8_t w1[W1_BYTES], const sb_mldsa_poly *w, const bool h[SB_MLDSA_N]) {
    sb_mldsa_poly negated; /* SimpleBitPack of a value is BitPack of its negative, from 0 */
    for (size_t i = 0; i < SB_MLDSA_N; i++) {
        sb_mldsa_integer low;
        const int high = sb_mldsa_split(&low, w->at[i]);
        const int step = low > 0 ? 1 : SB_MLDSA_HIGH_VALUES - 1;
        negated.at[i] = -((high + h[i] * step) % SB_MLDSA_HIGH_VALUES);
    }
    sb_mldsa_pack(w1, negated.at, SB_MLDSA_N, SB_MLDSA_W1_BITS, 0);
}

bool ml_dsa_verify_internal(const ml_dsa_public_key *key, const uint8_t *signature,
                            size_t signature_bytes, const ml_dsa_message *message) {
    const ml_dsa_signature *parts = (const ml_dsa_signature *)signature;
    bool h[K][SB_MLDSA_N] = {{false}};
    sb_mldsa_poly z_hat[L];
    if (signature_bytes != sizeof *parts || !unpack_hints(h, parts) || !unpack_z(z_hat, parts)) {
        return false;
    }
    struct {
        uint8_t mu[64];
        uint8_t w1[K][W1_BYTES];
    } commitment;
    uint8_t tr[64];
    sb_shake256(tr, sizeof tr, (const uint8_t *)key, sizeof *key);
    ml_dsa_hash_message(commitment.mu, tr, message);

    sb_mldsa_challenge c;
    sb_mldsa_sample_challenge_vartime(&c, parts->c_tilde);
    for (uint8_t row = 0; row < K; row++) {
        sb_mldsa_poly w = {{0}};
        for (uint8_t column = 0; column < L; column++) {
            sb_mldsa_multiply_add_sampled(&w, &z_hat[column], key->rho, row, column);
        }
        sb_mldsa_inverse_ntt(&w);
        subtract_ct1(&w, &c, key->t1[row]);
        use_hints(commitment.w1[row], &w, h[row]);
    }
    uint8_t c_tilde[32];
    sb_shake256(c_tilde, sizeof c_tilde, (const uint8_t *)&commitment, sizeof commitment);
    return memcmp(c_tilde, parts->c_tilde, sizeof c_tilde) == 0;
}
#endif
