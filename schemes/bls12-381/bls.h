/* What the sources of this folder share. Signatures lie in one of G1 and G2 and keys in the other,
 * so blst's functions get names here that say which is meant. */
#ifndef BLS_H
#define BLS_H

#include "sigbench.h"

#include <blst.h>
#include <stdbool.h>

#if SB_PARAM_minimal_IS_signature
#define SIG(name) blst_p1##name
#define KEY(name) blst_p2##name
#define sig_in_group blst_p1_affine_in_g1
#define key_in_group blst_p2_affine_in_g2
#define hash_to_sig blst_hash_to_g1
#define key_of_secret blst_sk_to_pk_in_g2
#define times_secret blst_sign_pk_in_g2
#else
#define SIG(name) blst_p2##name
#define KEY(name) blst_p1##name
#define sig_in_group blst_p2_affine_in_g2
#define key_in_group blst_p1_affine_in_g1
#define hash_to_sig blst_hash_to_g2
#define key_of_secret blst_sk_to_pk_in_g1
#define times_secret blst_sign_pk_in_g1
#endif

typedef SIG() sig_point;
typedef SIG(_affine) sig_affine;
typedef KEY() key_point;
typedef KEY(_affine) key_affine;

enum { KEY_BYTES = SB_PARAM_key_point, MILLER_LINES = 68 };

/* A point of the keys' group, ready for pairing. In G2 that includes its Miller loop's lines. */
typedef struct {
    key_affine point;
#if SB_PARAM_minimal_IS_signature
    blst_fp6 lines[MILLER_LINES];
#endif
} bls_key;

typedef struct {
    sig_affine point;
    const bls_key *key;
} bls_pair;

/* The negative of the generator of the keys' group, with which a signature is paired. */
extern bls_key bls_minus_generator;

/* Completes a key whose point is set, and is not the identity. */
void bls_prepare(bls_key *key);

/* Whether the product of the pairings is 1. */
bool bls_product_is_one(const bls_pair *pairs, size_t count);

/* The point that a signature is a multiple of. */
void bls_hash(sig_point *out, const uint8_t *public_key, const uint8_t *message,
              size_t message_bytes);

/* Takes the one encoding of each point of prime order. The identity is the signature of nothing. */
bool bls_decode(sig_affine *out, const uint8_t *signature, size_t signature_bytes);

#endif
