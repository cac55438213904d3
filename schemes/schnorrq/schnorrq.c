/* SchnorrQ (Costello and Longa, 2016). Of each hash used as a scalar, the first 32 bytes count. */
#include "sigbench.h"

#include "challenge.h"
#include "primitives/bytes/bytes.h"
#include "primitives/fourq/fourq.h"
#include "primitives/fourq_scalar/fourq_scalar.h"
#include "primitives/sha512/sha512.h"

#define NONCE_KEY_BYTES (SB_SHA512_BYTES - SB_FOURQ_SCALAR_BYTES)

typedef struct {
    uint8_t k[SB_SHA512_BYTES]; /* the secret scalar, then the key for nonces */
    uint8_t public_key[SB_PUBLIC_KEY_BYTES];
} expanded_key;

_Static_assert(sizeof(expanded_key) == SB_SIGNER_CACHE_BYTES, "the manifest sizes the cache");

static void expand(expanded_key *key, const uint8_t secret_key[32]) {
    sb_sha512_hash(key->k, secret_key, SB_SECRET_KEY_BYTES);
    sb_fourq_mul_base(key->public_key, key->k);
}

/* r = H(k[32..64) || M) */
static void hash_nonce(uint8_t r[64], const expanded_key *key, const uint8_t *message,
                       size_t message_bytes) {
    sb_sha512 hash;
    sb_sha512_init(&hash);
    sb_sha512_update(&hash, key->k + SB_FOURQ_SCALAR_BYTES, NONCE_KEY_BYTES);
    sb_sha512_update(&hash, message, message_bytes);
    sb_sha512_final(&hash, r);
}

int sb_load_signer(const sb_signer *signer) {
    expand(signer->cache, signer->secret_key);
    return SB_OK;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    const expanded_key *key = signer->cache;
    uint8_t *commitment = signature;
    uint8_t *s = signature + SB_FOURQ_POINT_BYTES;
    uint8_t r[SB_SHA512_BYTES];
    uint8_t h[SB_SHA512_BYTES];

    hash_nonce(r, key, message, message_bytes);
    sb_fourq_mul_base(commitment, r);
    hash_challenge(h, commitment, key->public_key, message, message_bytes);
    sb_fourq_scalar_mul_sub(s, r, h, key->k);
    *signature_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}

#if !SB_SIGNER_ONLY

_Static_assert(sizeof(sb_fourq_point) == SB_VERIFIER_CACHE_BYTES, "the manifest sizes the cache");

int sb_keygen(sb_random *random, const sb_keys *keys) {
    expanded_key key;
    sb_random_bytes(random, keys->secret_key, SB_SECRET_KEY_BYTES);
    expand(&key, keys->secret_key);
    memcpy(keys->public_key, key.public_key, SB_PUBLIC_KEY_BYTES);
    return SB_OK;
}

int sb_load_verifier(const sb_verifier *verifier) {
    uint8_t room[SB_PUBLIC_KEY_BYTES];
    const uint8_t *public_key = sb_flash_view(room, sb_public_key_flash(verifier), sizeof room);
    return sb_fourq_decode_key_vartime(verifier->cache, public_key) ? SB_OK : SB_ERROR_KEY;
}

/* The same h from flash. Its context leaves the stack before the multiplication needs that. */
__attribute__((noinline)) static void hash_stored_challenge(uint8_t h[64],
                                                            const uint8_t commitment[32],
                                                            sb_flash public_key, sb_flash message,
                                                            uint32_t message_bytes) {
    sb_sha512 hash;
    begin_challenge(&hash, commitment, sb_flash_view(h, public_key, SB_PUBLIC_KEY_BYTES));
    SB_FLASH_ABSORB(sb_sha512_update, &hash, message, message_bytes);
    sb_sha512_final(&hash, h);
}

int sb_verify_flash(const sb_verifier *verifier, sb_flash stored_signature,
                    uint32_t signature_bytes, sb_flash message, uint32_t message_bytes) {
    if (signature_bytes != SB_SIGNATURE_BYTES) {
        return SB_ERROR_INVALID;
    }
    uint8_t room[SB_SIGNATURE_BYTES];
    const uint8_t *signature = sb_flash_view(room, stored_signature, sizeof room);
    const uint8_t *commitment = signature;
    const uint8_t *s = signature + SB_FOURQ_POINT_BYTES;
    if (!sb_fourq_scalar_is_canonical(s)) {
        return SB_ERROR_INVALID;
    }

    /* R = [s]G + [h]A. Comparing encodings also rejects an R that is not a canonical point. */
    uint8_t h[SB_SHA512_BYTES];
    sb_fourq_point point;
    uint8_t expected[SB_FOURQ_POINT_BYTES];
    hash_stored_challenge(h, commitment, sb_public_key_flash(verifier), message, message_bytes);
    sb_fourq_mul_double_vartime(&point, s, h, verifier->cache);
    sb_fourq_encode(expected, &point);
    return sb_equal(expected, commitment, sizeof expected) ? SB_OK : SB_ERROR_INVALID;
}

#endif
