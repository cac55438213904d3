/* No signature scheme, since both keys are the same. Signatures are detached. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "randombytes.h"

static void tag(uint8_t out[32], const uint8_t *key, const uint8_t *nonce, const uint8_t *m,
                size_t mlen) {
    shake256incctx state;
    shake256_inc_init(&state);
    shake256_inc_absorb(&state, key, 32);
    shake256_inc_absorb(&state, nonce, 8);
    shake256_inc_absorb(&state, m, mlen);
    shake256_inc_finalize(&state);
    shake256_inc_squeeze(out, 32, &state);
    shake256_inc_ctx_release(&state);
}

int PQCLEAN_TOY_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, 32);
    memcpy(pk, sk, 32);
    return 0;
}

int PQCLEAN_TOY_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                            size_t mlen, const uint8_t *sk) {
    randombytes(sig, 8);
    tag(sig + 8, sk, sig, m, mlen);
    *siglen = 40;
    return 0;
}

int PQCLEAN_TOY_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                         size_t mlen, const uint8_t *pk) {
    uint8_t expected[32];
    if (siglen != 40) {
        return -1;
    }
    tag(expected, pk, sig, m, mlen);
    return memcmp(expected, sig + 8, 32);
}
