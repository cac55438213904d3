/* No signature scheme, since both keys are the same. A signed message is message, nonce and tag,
 * or with NONCE_FIRST nonce, message and tag. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "rng.h"

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, HALF);
    randombytes(sk + HALF, HALF);
    memcpy(pk, sk, 2 * HALF);
    return 0;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    unsigned char prefix[3 * HALF];
    memcpy(prefix, sk, 2 * HALF);
    if (randombytes(prefix + 2 * HALF, HALF) != RNG_SUCCESS) {
        return -1;
    }
    memcpy(sm + (NONCE_FIRST ? HALF : 0), m, mlen);
    memcpy(sm + (NONCE_FIRST ? 0 : mlen), prefix + 2 * HALF, HALF);
    shake256(prefix, m, mlen, sm + HALF + mlen);
    *smlen = mlen + CRYPTO_BYTES;
    return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    unsigned char prefix[3 * HALF];
    unsigned char tag[TAG];
    if (smlen < CRYPTO_BYTES) {
        return -1;
    }
    *mlen = smlen - CRYPTO_BYTES;
    memcpy(m, sm + (NONCE_FIRST ? HALF : 0), *mlen);
    memcpy(prefix, pk, 2 * HALF);
    memcpy(prefix + 2 * HALF, sm + (NONCE_FIRST ? 0 : *mlen), HALF);
    shake256(prefix, m, *mlen, tag);
    return memcmp(tag, sm + smlen - TAG, TAG);
}
