#include "crypto_hash_sha512.h"
#include "crypto_sign.h"

/* Replaces the key in front of a message by the hash of both. */
void CRYPTO_NAMESPACE(tag)(unsigned char *keyed, unsigned long long bytes) {
    unsigned char digest[crypto_hash_sha512_BYTES];
    int unused_and_so_a_warning;
    crypto_hash_sha512(digest, keyed, bytes);
    for (int i = 0; i < crypto_sign_BYTES; i++) {
        keyed[i] = digest[i];
    }
}
