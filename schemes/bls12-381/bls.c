/* BLS signatures, in the steps of draft-irtf-cfrg-bls-signature-06. */
#include "bls.h"

#define SUITE "BLS12381" SB_PARAM_group "_XMD:SHA-256_SSWU_RO_" SB_PARAM_tag "_"

static const uint8_t SIGNING_TAG[] = "BLS_SIG_" SUITE;
static const uint8_t PROVING_TAG[] = "BLS_POP_" SUITE;

typedef struct {
    blst_scalar secret;
    uint8_t public_key[KEY_BYTES]; /* only if messages are augmented */
} signing_key;

_Static_assert(sizeof(signing_key) == SB_SIGNER_CACHE_BYTES, "the manifest sizes the cache");
_Static_assert(sizeof(bls_key) == SB_VERIFIER_CACHE_BYTES, "the manifest sizes the cache");

void bls_hash(sig_point *out, const uint8_t *public_key, const uint8_t *message,
              size_t message_bytes) {
    hash_to_sig(out, message, message_bytes, SIGNING_TAG, sizeof SIGNING_TAG - 1, public_key,
                SB_PARAM_variant_IS_augmented ? KEY_BYTES : 0);
}

static void hash_for_proof(sig_point *out, const uint8_t *public_key) {
    hash_to_sig(out, public_key, KEY_BYTES, PROVING_TAG, sizeof PROVING_TAG - 1, NULL, 0);
}

/* blst leaves the results of these two with z = 1, so they show no more than their encodings. */
static void write_public_key(uint8_t *public_key, const blst_scalar *secret) {
    key_point point;
    key_of_secret(&point, secret);
    sb_declassify(&point, sizeof point);
    KEY(_compress)(public_key, &point);
}

static void write_signature(uint8_t *signature, const sig_point *hash, const blst_scalar *secret) {
    sig_point point;
    times_secret(&point, hash, secret);
    sb_declassify(&point, sizeof point);
    SIG(_compress)(signature, &point);
}

int sb_keygen(sb_random *random, const sb_keys *keys) {
    uint8_t seed[SB_SEED_BYTES];
    blst_scalar secret;
    sb_random_bytes(random, seed, sizeof seed);
    blst_keygen(&secret, seed, sizeof seed, NULL, 0);
    blst_bendian_from_scalar(keys->secret_key, &secret);
    write_public_key(keys->public_key, &secret);
    if (SB_PARAM_variant_IS_possession) {
        sig_point hash;
        hash_for_proof(&hash, keys->public_key);
        write_signature(keys->public_key + KEY_BYTES, &hash, &secret);
    }
    return SB_OK;
}

int sb_load_signer(const sb_signer *signer) {
    signing_key *key = signer->cache;
    blst_scalar_from_bendian(&key->secret, signer->secret_key);
    bool is_in_range = blst_sk_check(&key->secret);
    sb_declassify(&is_in_range, sizeof is_in_range);
    if (!is_in_range) {
        return SB_ERROR_KEY;
    }
    if (SB_PARAM_variant_IS_augmented) {
        write_public_key(key->public_key, &key->secret);
    }
    return SB_OK;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    const signing_key *key = signer->cache;
    sig_point hash;
    bls_hash(&hash, key->public_key, message, message_bytes);
    write_signature(signature, &hash, &key->secret);
    *signature_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}

bool bls_decode(sig_affine *out, const uint8_t *signature, size_t signature_bytes) {
    return signature_bytes == SB_SIGNATURE_BYTES &&
           SIG(_uncompress)(out, signature) == BLST_SUCCESS && !SIG(_affine_is_inf)(out) &&
           sig_in_group(out);
}

static bool signs(const uint8_t *signature, size_t signature_bytes, const sig_point *hash,
                  const bls_key *key) {
    bls_pair pairs[2] = {{.key = &bls_minus_generator}, {.key = key}};
    SIG(_to_affine)(&pairs[1].point, hash);
    return bls_decode(&pairs[0].point, signature, signature_bytes) && bls_product_is_one(pairs, 2);
}

/* KeyValidate, and PopVerify for a key that carries its proof. */
int sb_load_verifier(const sb_verifier *verifier) {
    bls_key *key = verifier->cache;
    if (KEY(_uncompress)(&key->point, verifier->public_key) != BLST_SUCCESS ||
        KEY(_affine_is_inf)(&key->point) || !key_in_group(&key->point)) {
        return SB_ERROR_KEY;
    }
    bls_prepare(key);
    if (SB_PARAM_variant_IS_possession) {
        sig_point hash;
        hash_for_proof(&hash, verifier->public_key);
        if (!signs(verifier->public_key + KEY_BYTES, SB_SIGNATURE_BYTES, &hash, key)) {
            return SB_ERROR_KEY;
        }
    }
    return SB_OK;
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    sig_point hash;
    bls_hash(&hash, verifier->public_key, message, message_bytes);
    return signs(signature, signature_bytes, &hash, verifier->cache) ? SB_OK : SB_ERROR_INVALID;
}
