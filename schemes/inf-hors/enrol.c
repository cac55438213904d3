/* Many signers under one master key. */
#include "inf_hors.h"

#if !SB_SIGNER_ONLY

int sb_enrol(const sb_keys *keys, const uint8_t *role_key, uint64_t signer) {
    const uint32_t id = (uint32_t)signer;
    sb_aes128 master;
    sb_aes128_init(&master, role_key);
    prf(&master, keys->secret_key, &id, 1);
    sb_store_le32(keys->secret_key + KEY_ID_OFFSET, id);
    return SB_OK;
}

int sb_signer_of(uint64_t *signer, const uint8_t *signature, size_t signature_bytes) {
    if (!is_well_formed(signature, signature_bytes)) {
        return SB_ERROR_INVALID;
    }
    *signer = sb_load_le32(signature + ID_OFFSET);
    return SB_OK;
}

#endif
