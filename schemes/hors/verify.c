#include "hors.h"

#if !SB_SIGNER_ONLY
#if SB_PARAM_hash_IS_aes
int sb_load_verifier(const sb_verifier *verifier) {
    hors_expand_identity(verifier->cache, verifier->public_key);
    return SB_OK;
}
#endif

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    if (signature_bytes != SB_SIGNATURE_BYTES) {
        return SB_ERROR_INVALID;
    }
    const uint8_t *trailer = signature + TRAILER_OFFSET;
    uint32_t j = sb_load_le32(trailer);
    const uint8_t *slice = j < SB_CAPACITY ? sb_public_slice(verifier, j) : NULL;
    if (slice == NULL) {
        return SB_ERROR_INVALID;
    }

    uint32_t positions[SB_PARAM_u];
    hors_select(positions, verifier->public_key, trailer, message, message_bytes);
    /* A large key is not in the CPU's cache; its values can travel while the secrets are hashed. */
    for (size_t i = 0; i < SB_PARAM_u; i++) {
        __builtin_prefetch(slice + positions[i] * VALUE_BYTES);
    }
    uint8_t values[SB_PARAM_u * VALUE_BYTES];
    hors_one_way(values, verifier->cache, signature, SB_PARAM_u);
    for (size_t i = 0; i < SB_PARAM_u; i++) {
        const uint8_t *expected = slice + positions[i] * VALUE_BYTES;
        if (memcmp(values + i * VALUE_BYTES, expected, VALUE_BYTES) != 0) {
            return SB_ERROR_INVALID;
        }
    }
    return SB_OK;
}
#endif
