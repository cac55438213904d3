/* Makes keys, and loads them. */
#include "bliss_i.h"

#define TERNARY_BYTES (N / 4)
#define PUBLIC_BITS 14

/* Returns false unless every field is 0, 1 or 3 (for -1), and the weight is right. */
static bool unpack_ternary(int8_t f[N], const uint8_t packed[TERNARY_BYTES]) {
    uint16_t weight = 0;
    bool malformed = false;
    for (size_t i = 0; i < TERNARY_BYTES; i++) {
        uint8_t fields = packed[i];
        for (uint8_t field = 0; field < 4; field++, fields >>= 2) {
            *f++ = (int8_t)((fields & 1) - (fields & 2));
            weight += fields & 1;
            malformed |= (fields & 3) == 2;
        }
    }
    return !malformed && weight == SB_BLISS_WEIGHT;
}

/* S = (f, 2g + 1). */
static bool unpack_secret(int8_t s1[N], int8_t s2[N], const uint8_t packed[SB_SECRET_KEY_BYTES]) {
    const bool f_is_valid = unpack_ternary(s1, packed);
    const bool g_is_valid = unpack_ternary(s2, packed + TERNARY_BYTES);
    for (size_t i = 0; i < N; i++) {
        s2[i] = (int8_t)(2 * s2[i]);
    }
    s2[0]++;
    return f_is_valid && g_is_valid;
}

int sb_load_signer(const sb_signer *signer) {
    signing_key *key = signer->cache;
    int8_t s1[N];
    int8_t s2[N];
    if (!unpack_secret(s1, s2, signer->secret_key) ||
        !sb_bliss_factor_of_quotient(&key->a, s2, s1)) {
        return SB_ERROR_KEY;
    }
    sb_bliss_wrap(&key->s1, s1);
    sb_bliss_wrap(&key->s2, s2);
    return SB_OK;
}

#if !SB_SIGNER_ONLY
static void sample_ternary(uint8_t packed[TERNARY_BYTES], sb_bliss_coins *coins) {
    memset(packed, 0, TERNARY_BYTES);
    for (size_t weight = 0; weight < SB_BLISS_WEIGHT;) {
        const uint16_t word = sb_bliss_coins_le16(coins);
        const size_t index = word % N;
        const unsigned shift = 2 * (index % 4);
        if (!(packed[index / 4] >> shift & 1)) {
            packed[index / 4] |= (uint8_t)((word & N ? 3 : 1) << shift);
            weight++;
        }
    }
}

/* Four coefficients fill seven bytes. */
static void pack_public(uint8_t packed[SB_PUBLIC_KEY_BYTES], const int16_t a[N]) {
    for (size_t group = 0; group < N / 4; group++) {
        uint64_t bits = 0;
        for (size_t i = 0; i < 4; i++) {
            bits |= (uint64_t)a[4 * group + i] << PUBLIC_BITS * i;
        }
        memcpy(packed + 7 * group, &bits, 7);
    }
}

static bool unpack_public(int16_t a[N], const uint8_t packed[SB_PUBLIC_KEY_BYTES]) {
    bool reduced = true;
    for (size_t group = 0; group < N / 4; group++) {
        uint64_t bits = 0;
        memcpy(&bits, packed + 7 * group, 7);
        for (size_t i = 4 * group; i < 4 * group + 4; i++, bits >>= PUBLIC_BITS) {
            a[i] = (int16_t)(bits % (1 << PUBLIC_BITS));
            reduced &= a[i] < Q;
        }
    }
    return reduced;
}

int sb_keygen(sb_random *random, const sb_keys *keys) {
    uint8_t seed[SB_BLISS_SEED_BYTES];
    sb_random_bytes(random, seed, sizeof seed);
    sb_bliss_coins coins;
    sb_bliss_coins_init(&coins, seed, STREAM_KEY);

    int8_t s1[N];
    int8_t s2[N];
    sb_bliss_factor factor;
    do {
        sample_ternary(keys->secret_key, &coins);
        sample_ternary(keys->secret_key + TERNARY_BYTES, &coins);
        unpack_secret(s1, s2, keys->secret_key);
    } while (sb_bliss_norm_bound_vartime(s1, s2) > SB_BLISS_NORM_BOUND ||
             !sb_bliss_factor_of_quotient(&factor, s2, s1));

    static const int16_t inverse_of_zeta[N] = {-2};
    int16_t a[N];
    sb_bliss_multiply(a, &factor, inverse_of_zeta);
    pack_public(keys->public_key, a);
    return SB_OK;
}

int sb_load_verifier(const sb_verifier *verifier) {
    int16_t a[N];
    if (!unpack_public(a, verifier->public_key)) {
        return SB_ERROR_KEY;
    }
    sb_bliss_factor_of(verifier->cache, a);
    return SB_OK;
}
#endif
