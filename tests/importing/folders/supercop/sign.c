/* No signature scheme, since both keys are the same. The signature comes first. */
#include <string.h>

#include "crypto_declassify.h"
#include "crypto_sign.h"
#include "crypto_verify_32.h"
#include "randombytes.h"

void CRYPTO_NAMESPACE(tag)(unsigned char *keyed, unsigned long long bytes);

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, 32);
    memcpy(pk, sk, 32);
    return 0;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    memcpy(sm, sk, 32);
    memcpy(sm + 32, m, mlen);
    CRYPTO_NAMESPACE(tag)(sm, mlen + 32);
    /* A leak, unless the adapter passes the declaration on. */
    crypto_declassify(sm, 32);
    for (volatile int i = 0; i < sm[0]; i++) {
    }
    *smlen = mlen + 32;
    return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    if (smlen < 32) {
        return -1;
    }
    memcpy(m, sm, smlen);
    memcpy(m, pk, 32);
    CRYPTO_NAMESPACE(tag)(m, smlen);
    int status = crypto_verify_32(m, sm);
    *mlen = smlen - 32;
    memcpy(m, sm + 32, *mlen);
    return status;
}
