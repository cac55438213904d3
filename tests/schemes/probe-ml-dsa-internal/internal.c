/* The message is M' itself, and signing is deterministic. */
#include "schemes/ml-dsa-44/keygen.c"
#include "schemes/ml-dsa-44/message.c"
#include "schemes/ml-dsa-44/sign.c"
#include "schemes/ml-dsa-44/verify.c"

int sb_sign_stream(const sb_signer *signer, sb_sink *sink, const uint8_t *message,
                   size_t message_bytes) {
    const ml_dsa_message whole = {message, 0, message, message_bytes};
    const uint8_t rnd[32] = {0};
    ml_dsa_sign_internal(signer, sink, &whole, rnd);
    return SB_OK;
}

#if !SB_SIGNER_ONLY
int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    const ml_dsa_message whole = {message, 0, message, message_bytes};
    const ml_dsa_public_key *key = (const ml_dsa_public_key *)verifier->public_key;
    const bool valid = ml_dsa_verify_internal(key, signature, signature_bytes, &whole);
    return valid ? SB_OK : SB_ERROR_INVALID;
}
#endif
