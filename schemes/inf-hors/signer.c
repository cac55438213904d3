#include "inf_hors.h"
#include "primitives/index_state/plugin.h"

_Static_assert(SB_SIGNER_CACHE_BYTES == sizeof(sb_aes128), "the cache is the seed's schedule");

int sb_load_signer(const sb_signer *signer) {
    sb_aes128_init(signer->cache, signer->secret_key);
    return SB_OK;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    uint32_t j;
    if (!sb_take_index(signer, &j)) {
        return SB_ERROR_EXHAUSTED;
    }
    sb_aes128 one_time_key;
    derive_key(signer->cache, &one_time_key, j);

    memcpy(signature + ID_OFFSET, signer->secret_key + KEY_ID_OFFSET, 4);
    sb_store_le32(signature + J_OFFSET, j);
#if SB_PARAM_digest_IS_randomised
    /* No secret has the number t, so nobody learns this value before the signature is made. */
    const uint32_t t = SB_PARAM_t;
    prf(&one_time_key, signature + RANDOMISER_OFFSET, &t, 1);
#endif

    uint32_t indices[INDEX_ROOM];
    message_indices(indices, signature, message, message_bytes);
    prf(&one_time_key, signature, indices, REVEALED);
    *signature_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}
