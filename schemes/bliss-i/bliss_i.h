/* BLISS-I, as docs/schemes/bliss-i.md defines it. */
#ifndef BLISS_I_H
#define BLISS_I_H

#include "primitives/blake2s/blake2s.h"
#include "primitives/bliss/bliss.h"
#include "sigbench.h"

#define N SB_BLISS_N
#define Q SB_BLISS_Q

/* A signature is the digest that gives c, then the code of (z1, z2). */
#define DIGEST_BYTES 20

enum { STREAM_KEY, STREAM_BULK, STREAM_SPARE, STREAM_CHALLENGE };

typedef struct {
    sb_bliss_factor a;
    sb_bliss_secret s1;
    sb_bliss_secret s2;
} signing_key;

_Static_assert(sizeof(signing_key) == SB_SIGNER_CACHE_BYTES, "the manifest's signer_cache");
_Static_assert(sizeof(sb_bliss_factor) == SB_VERIFIER_CACHE_BYTES, "the manifest's verifier_cache");

/* The oracle H(w, message) in three steps, so that a restart does not hash the message again.
 * The second step spoils w. */
void bliss_absorb(sb_blake2s *absorbed, const uint8_t *message, size_t message_bytes);
void bliss_digest(uint8_t digest[DIGEST_BYTES], uint8_t w[N], const sb_blake2s *absorbed);
void bliss_challenge(sb_bliss_challenge *c, const uint8_t digest[DIGEST_BYTES]);

#endif
