#include "sigbench.h"

void toy_checksum(uint8_t sum[8], const uint8_t key[8], const uint8_t *message, size_t bytes);

int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_random_bytes(random, keys->public_key, SB_PUBLIC_KEY_BYTES);
    memcpy(keys->secret_key, keys->public_key, SB_SECRET_KEY_BYTES);
    return SB_OK;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    toy_checksum(signature, signer->secret_key, message, message_bytes);
    *signature_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    uint8_t sum[SB_SIGNATURE_BYTES];
    toy_checksum(sum, verifier->public_key, message, message_bytes);
    const int equal = signature_bytes == sizeof sum && memcmp(sum, signature, sizeof sum) == 0;
    return equal ? SB_OK : SB_ERROR_INVALID;
}
