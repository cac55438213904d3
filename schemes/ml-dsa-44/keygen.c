/* Algorithms 1 and 6. */
#include "ml_dsa.h"
#include "primitives/mldsa/arithmetic.h"

#if !SB_SIGNER_ONLY
_Static_assert(sizeof(ml_dsa_public_key) == SB_PUBLIC_KEY_BYTES, "the standard's public key");

#define T0_TOP (1 << (SB_MLDSA_D - 1))

static void make_secret(sb_mldsa_poly *s, uint8_t packed[S_BYTES], const uint8_t seed[64],
                        uint16_t number) {
    sb_mldsa_sample_secret(s, seed, number);
    sb_mldsa_pack(packed, s->at, SB_MLDSA_N, SB_MLDSA_S_BITS, SB_MLDSA_ETA);
}

/* (t1, t0) = Power2Round(A s1 + s2), for one row. */
static void pack_t(uint8_t t1[T1_BYTES], uint8_t t0[T0_BYTES], const sb_mldsa_poly *as1,
                   const sb_mldsa_poly *s2) {
    sb_mldsa_poly negated_high; /* SimpleBitPack of a value is BitPack of its negative, from 0 */
    sb_mldsa_poly low;
    for (size_t i = 0; i < SB_MLDSA_N; i++) {
        const int32_t t = sb_mldsa_add(as1->at[i], sb_mldsa_lift(s2->at[i]));
        const int32_t high = (t + T0_TOP - 1) >> SB_MLDSA_D;
        negated_high.at[i] = -high;
        low.at[i] = t - (high << SB_MLDSA_D);
    }
    sb_mldsa_pack(t1, negated_high.at, SB_MLDSA_N, SB_MLDSA_T1_BITS, 0);
    sb_mldsa_pack(t0, low.at, SB_MLDSA_N, SB_MLDSA_T0_BITS, T0_TOP);
}

static void make_vectors(ml_dsa_public_key *public, ml_dsa_secret_key *secret,
                         const uint8_t seed[64]) {
    sb_mldsa_poly s1_hat[L];
    for (uint8_t column = 0; column < L; column++) {
        make_secret(&s1_hat[column], secret->s1[column], seed, column);
        sb_mldsa_ntt(&s1_hat[column]);
    }
    for (uint8_t row = 0; row < K; row++) {
        sb_mldsa_poly as1 = {{0}};
        sb_mldsa_poly s2;
        for (uint8_t column = 0; column < L; column++) {
            sb_mldsa_multiply_add_sampled(&as1, &s1_hat[column], public->rho, row, column);
        }
        sb_mldsa_inverse_ntt(&as1);
        make_secret(&s2, secret->s2[row], seed, L + row);
        pack_t(public->t1[row], secret->t0[row], &as1, &s2);
    }
}

int sb_keygen(sb_random *random, const sb_keys *keys) {
    ml_dsa_public_key *public = (ml_dsa_public_key *)keys->public_key;
    ml_dsa_secret_key *secret = (ml_dsa_secret_key *)keys->secret_table;
    uint8_t xi[32 + 2] = {[32] = K, L};
    struct {
        uint8_t rho[32];
        uint8_t rho_prime[64];
        uint8_t key[32];
    } seeds;
    sb_random_bytes(random, xi, 32);
    sb_shake256((uint8_t *)&seeds, sizeof seeds, xi, sizeof xi);
    memcpy(public->rho, seeds.rho, sizeof seeds.rho);
    memcpy(secret->rho, seeds.rho, sizeof seeds.rho);
    memcpy(secret->key, seeds.key, sizeof seeds.key);
    make_vectors(public, secret, seeds.rho_prime);
    sb_shake256(secret->tr, sizeof secret->tr, keys->public_key, sizeof *public);

    uint8_t *stored = keys->secret_table + sizeof *secret;
    for (int entry = 0; entry < STORED_ENTRIES; entry++) {
        sb_mldsa_sample_entry(stored + entry * SB_MLDSA_ENTRY_BYTES, seeds.rho, entry / L,
                              entry % L);
    }
    return SB_OK;
}
#endif
