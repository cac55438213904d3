#include "bliss_i.h"

typedef struct {
    int16_t z1[N]; /* y1 at first */
    int16_t z2[N]; /* y2 at first */
    int16_t u[N];
    uint8_t digest[DIGEST_BYTES];
    sb_bliss_sums sums;
} candidate;

/* The steps before rejection. The scratch space holds w, then s1 c, then s2 c. */
static void propose(candidate *next, uint8_t scratch[N], sb_bliss_stream *bulk,
                    sb_bliss_coins *spare, const signing_key *key, const sb_blake2s *absorbed) {
    sb_bliss_gaussian_vartime(next->z1, bulk, spare);
    sb_bliss_gaussian_vartime(next->z2, bulk, spare);

    /* u = zeta a1 y1 + y2 mod 2q */
    sb_bliss_multiply(next->u, &key->a, next->z1);
    sb_bliss_commit(next->u, scratch, next->z2);

    /* c = H(round(u) mod p, message) */
    sb_bliss_challenge c;
    bliss_digest(next->digest, scratch, absorbed);
    bliss_challenge(&c, next->digest);

    /* z = y + (-1)^b S c */
    const uint8_t b = sb_bliss_coins_byte(spare) & 1;
    int8_t *v = (int8_t *)scratch;
    next->sums = (sb_bliss_sums){0, 0};
    sb_bliss_sparse_product_vartime(v, &key->s1, &c);
    sb_bliss_shift(next->z1, &next->sums, v, b);
    sb_bliss_sparse_product_vartime(v, &key->s2, &c);
    sb_bliss_shift(next->z2, &next->sums, v, b);
}

/* True with probability 1 / (M exp(-|S c|^2 / (2 sigma^2)) cosh(<z, S c> / sigma^2)), where
 * M = exp(SB_BLISS_NORM_BOUND / (2 sigma^2)). */
static bool is_kept(sb_bliss_coins *spare, const sb_bliss_sums *sums) {
    return sb_bliss_bernoulli_exp_vartime(spare, (uint32_t)(SB_BLISS_NORM_BOUND - sums->norm)) &&
           sb_bliss_bernoulli_cosh_vartime(spare, sums->inner);
}

/* Returns the length, or 0 if the verifier would refuse the candidate. */
static size_t compress(uint8_t signature[SB_SIGNATURE_BYTES], candidate *kept) {
    sb_bliss_drop_bits(kept->z2, kept->u);
    if (!sb_bliss_is_short(kept->z1, kept->z2)) {
        return 0;
    }
    memcpy(signature, kept->digest, DIGEST_BYTES);
    const size_t code_bytes = sb_bliss_encode_vartime(
        signature + DIGEST_BYTES, SB_SIGNATURE_BYTES - DIGEST_BYTES, kept->z1, kept->z2);
    return code_bytes == 0 ? 0 : DIGEST_BYTES + code_bytes;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    uint8_t seed[SB_BLISS_SEED_BYTES];
    sb_random_bytes(signer->random, seed, sizeof seed);
    sb_bliss_stream bulk;
    sb_bliss_coins spare;
    sb_bliss_stream_init(&bulk, seed, STREAM_BULK);
    sb_bliss_coins_init(&spare, seed, STREAM_SPARE);
    sb_blake2s absorbed;
    bliss_absorb(&absorbed, message, message_bytes);

    candidate next;
    do {
        /* Every signature is longer than the scratch space that it lends, and overwrites it. */
        propose(&next, signature, &bulk, &spare, signer->cache, &absorbed);
        if (next.sums.norm > SB_BLISS_NORM_BOUND) {
            return SB_ERROR_KEY; /* Key generation would have refused this key. */
        }
        *signature_bytes = is_kept(&spare, &next.sums) ? compress(signature, &next) : 0;
    } while (*signature_bytes == 0);
    return SB_OK;
}
