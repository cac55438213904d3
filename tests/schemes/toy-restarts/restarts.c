/* The signature is the first link of a hash chain from the key and message that `odds` divides. */
#include "primitives/keccak/keccak.h"
#include "sigbench.h"

static void find_link(uint8_t link[32], const uint8_t key[8], const uint8_t *message,
                      size_t message_bytes) {
    sb_sha3_256(link, message, message_bytes);
    for (size_t i = 0; i < 8; i++) {
        link[i] ^= key[i];
    }
    do {
        sb_sha3_256(link, link, 32);
    } while (link[0] % SB_PARAM_odds != 0);
}

int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_random_bytes(random, keys->secret_key, 8);
    memcpy(keys->public_key, keys->secret_key, 8);
    return SB_OK;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    find_link(signature, signer->secret_key, message, message_bytes);
    *signature_bytes = 32;
    return SB_OK;
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    uint8_t link[32];
    find_link(link, verifier->public_key, message, message_bytes);
    return signature_bytes == 32 && memcmp(link, signature, 32) == 0 ? SB_OK : SB_ERROR_INVALID;
}
