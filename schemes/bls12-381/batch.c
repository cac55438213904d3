/* Batch verification: each member gets a random weight, and then the weighted sum of the signatures
 * is verified as an aggregate. Every signature is first tested for its subgroup, because a weight
 * could cancel a component of small order. */
#include "bls.h"

#if SB_BATCHES

#include "primitives/members/members.h"

#include <stdlib.h>

enum { WEIGHT_BITS = 128, WEIGHT_BYTES = WEIGHT_BITS / 8 };

/* Room for every member, in the order of `list`. */
typedef struct {
    const sb_member **list;
    uint8_t *weights;
    sig_affine *points;
    sig_point *hashes;
    bls_pair *pairs;
    bls_key *weighted_keys; /* only for keys in G1 */
    limb_t *scratch;
} room;

/* Of the first `count` points, with the weights from `first` on. blst reads on in an array whose
 * list of pointers ends in NULL. */
static void weighted_sum(sig_affine *out, const room *all, size_t first, size_t count) {
    const sig_affine *const points[] = {all->points, NULL};
    const uint8_t *const weights[] = {all->weights + WEIGHT_BYTES * first, NULL};
    sig_point sum;
    SIG(s_mult_pippenger)(&sum, points, count, weights, WEIGHT_BITS, all->scratch);
    SIG(_to_affine)(out, &sum);
}

/* For a key's only member, the weight costs least on whichever point is in G1. */
static void pair_under_key(bls_pair *pair, const room *all, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sb_member *one = all->list[first + i];
        bls_hash(&all->hashes[i], one->verifier->public_key, one->message, one->message_bytes);
    }
    const sig_point *const hashes[] = {all->hashes, NULL};
    SIG(s_to_affine)(all->points, hashes, count);
    pair->key = all->list[first]->verifier->cache;
    if (count > 1 || SB_PARAM_minimal_IS_signature) {
        weighted_sum(&pair->point, all, first, count);
        return;
    }
    key_point key;
    KEY(_from_affine)(&key, &pair->key->point);
    KEY(_mult)(&key, &key, all->weights + WEIGHT_BYTES * first, WEIGHT_BITS);
    KEY(_to_affine)(&all->weighted_keys[first].point, &key);
    *pair = (bls_pair){all->points[0], &all->weighted_keys[first]};
}

static bool is_valid(const room *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!bls_decode(&all->points[i], all->list[i]->signature, all->list[i]->signature_bytes)) {
            return false;
        }
    }
    sb_random_bytes(all->list[0]->verifier->random, all->weights, WEIGHT_BYTES * count);
    weighted_sum(&all->pairs[0].point, all, 0, count);
    all->pairs[0].key = &bls_minus_generator;
    size_t pair_count = 1;
    for (size_t first = 0, size; first < count; first += size) {
        size = sb_members_under_key(all->list, first, count);
        pair_under_key(&all->pairs[pair_count++], all, first, size);
    }
    return bls_product_is_one(all->pairs, pair_count);
}

int sb_verify_batch(const sb_member *members, size_t count) {
    if (count == 1) {
        return sb_verify(members->verifier, members->signature, members->signature_bytes,
                         members->message, members->message_bytes);
    }
    const room all = {
        .list = sb_members_by_key(members, count),
        .weights = calloc(count, WEIGHT_BYTES),
        .points = calloc(count, sizeof *all.points),
        .hashes = calloc(count, sizeof *all.hashes),
        .pairs = calloc(count + 1, sizeof *all.pairs),
        .weighted_keys = calloc(SB_PARAM_minimal_IS_signature ? 1 : count, sizeof(bls_key)),
        .scratch = malloc(SIG(s_mult_pippenger_scratch_sizeof)(count)),
    };
    void *const parts[] = {all.list,  all.weights,       all.points, all.hashes,
                           all.pairs, all.weighted_keys, all.scratch};
    bool has_room = true;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        has_room &= parts[i] != NULL;
    }
    const bool accepted = has_room && is_valid(&all, count);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        free(parts[i]);
    }
    return accepted ? SB_OK : has_room ? SB_ERROR_INVALID : SB_ERROR_INTERNAL;
}

#endif
