#include "bliss_i.h"

#if !SB_SIGNER_ONLY
/* w = round(zeta a1 z1 + zeta q c mod 2q) + z2 mod p, where zeta q = -q mod 2q. */
static void recommit(uint8_t w[N], const sb_bliss_factor *a, const int16_t z1[N],
                     const int16_t z2[N], const sb_bliss_challenge *c) {
    int16_t multiple_of_c[N] = {0};
    for (size_t k = 0; k < SB_BLISS_KAPPA; k++) {
        multiple_of_c[c->ones[k]] = -Q;
    }
    int16_t u[N];
    sb_bliss_multiply(u, a, z1);
    sb_bliss_commit(u, w, multiple_of_c);
    for (size_t i = 0; i < N; i++) {
        w[i] = (uint8_t)(w[i] + z2[i] + SB_BLISS_P) % SB_BLISS_P;
    }
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    int16_t z1[N];
    int16_t z2[N];
    if (signature_bytes < DIGEST_BYTES || signature_bytes > SB_SIGNATURE_BYTES ||
        !sb_bliss_decode_vartime(z1, z2, signature + DIGEST_BYTES,
                                 signature_bytes - DIGEST_BYTES) ||
        !sb_bliss_is_short(z1, z2)) {
        return SB_ERROR_INVALID;
    }
    sb_bliss_challenge c;
    bliss_challenge(&c, signature);
    uint8_t w[N];
    recommit(w, verifier->cache, z1, z2, &c);

    sb_blake2s absorbed;
    uint8_t digest[DIGEST_BYTES];
    bliss_absorb(&absorbed, message, message_bytes);
    bliss_digest(digest, w, &absorbed);
    return memcmp(digest, signature, DIGEST_BYTES) == 0 ? SB_OK : SB_ERROR_INVALID;
}
#endif
