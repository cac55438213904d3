/* The standard's internal interface (section 9). */
#include "slh_dsa.h"

/* Algorithm 19. */
void slh_sign_internal(const sb_signer *loaded, sb_sink *sink, const framed_message *message,
                       const node *opt_rand) {
    const secret_key *key = (const secret_key *)loaded->secret_key;
    const signer_cache *cache = loaded->cache;
    const signing signer = {&cache->hashes, &key->seed, sink};
    node randomiser;
    node fors_key;
    uint8_t md[MD_BYTES];
    position where;
    slh_prf_msg(&randomiser, &key->prf, opt_rand, message);
    write_nodes(&signer, &randomiser, 1);
    slh_h_msg(md, &where, &randomiser, &key->public, message);
    /* A verifier computes these from R, the public key and the message. */
    sb_declassify(md, sizeof md);
    sb_declassify(&where, sizeof where);
    slh_fors_sign(&signer, &fors_key, md, &where);
    slh_ht_sign(&signer, cache->top_row, &fors_key, where);
}

#if !SB_SIGNER_ONLY
typedef struct {
    node randomiser;
    node fors[FORS_TREES * (1 + FORS_HEIGHT)];
    node hypertree[LAYERS * (LEN + XMSS_HEIGHT)];
} signature_layout;

_Static_assert(sizeof(signature_layout) == SB_SIGNATURE_BYTES, "see scheme.toml");

/* Algorithm 20. */
bool slh_verify_internal(const sb_verifier *verifier, const uint8_t *signature,
                         size_t signature_bytes, const framed_message *message) {
    if (signature_bytes != SB_SIGNATURE_BYTES) {
        return false;
    }
    const public_key *key = (const public_key *)verifier->public_key;
    const signature_layout *parts = (const signature_layout *)signature;
    uint8_t md[MD_BYTES];
    position where;
    node value;
    slh_h_msg(md, &where, &parts->randomiser, key, message);
    slh_fors_key_from_signature(verifier->cache, &value, parts->fors, md, &where);
    slh_ht_root_from_signature(verifier->cache, &value, parts->hypertree, where);
    return sb_equal(value.bytes, key->root.bytes, N);
}
#endif
