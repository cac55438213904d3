/* Algorithms 2 and 3, with an empty context. */
#include "ml_dsa.h"

static const uint8_t prefix[2] = {0, 0};

int sb_sign_stream(const sb_signer *signer, sb_sink *sink, const uint8_t *message,
                   size_t message_bytes) {
    const ml_dsa_message whole = {prefix, sizeof prefix, message, message_bytes};
    uint8_t rnd[32];
    sb_random_bytes(signer->random, rnd, sizeof rnd);
    ml_dsa_sign_internal(signer, sink, &whole, rnd);
    return SB_OK;
}

#if !SB_SIGNER_ONLY
int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    const ml_dsa_message whole = {prefix, sizeof prefix, message, message_bytes};
    const ml_dsa_public_key *key = (const ml_dsa_public_key *)verifier->public_key;
    const bool valid = ml_dsa_verify_internal(key, signature, signature_bytes, &whole);
    return valid ? SB_OK : SB_ERROR_INVALID;
}
#endif
