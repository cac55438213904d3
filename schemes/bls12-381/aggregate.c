/* An aggregate is the sum of the signatures. Verifying it takes a pairing for each message that
 * several members share, and one for each key among the other members. */
#include "bls.h"

#if SB_AGGREGATES

#include "primitives/members/members.h"

#include <stdlib.h>

/* As in the draft, the subgroup is tested on the sum alone, by its verifier. */
int sb_aggregate(uint8_t *aggregate, size_t *aggregate_bytes, const sb_member *members,
                 size_t count) {
    sig_point sum = {0};
    for (size_t i = 0; i < count; i++) {
        sig_affine point;
        if (members[i].signature_bytes != SB_SIGNATURE_BYTES ||
            SIG(_uncompress)(&point, members[i].signature) != BLST_SUCCESS) {
            return SB_ERROR_INVALID;
        }
        SIG(_add_or_double_affine)(&sum, &sum, &point);
    }
    SIG(_compress)(aggregate, &sum);
    *aggregate_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}

/* The pairs so far, and the members that have none yet. */
typedef struct {
    bls_pair *pairs;
    size_t pair_count;
    sb_member *left;
    size_t left_count;
    bls_key *sums; /* of the keys that signed one message */
} product;

static void add_pair(product *all, const sig_point *point, const bls_key *key) {
    SIG(_to_affine)(&all->pairs[all->pair_count].point, point);
    all->pairs[all->pair_count++].key = key;
}

static int compare_messages(const void *left, const void *right) {
    const sb_member *a = left, *b = right;
    if (a->message_bytes != b->message_bytes) {
        return a->message_bytes < b->message_bytes ? -1 : 1;
    }
    return memcmp(a->message, b->message, a->message_bytes);
}

static size_t with_same_message(const sb_member *members, size_t first, size_t count) {
    size_t end = first + 1;
    while (end < count && compare_messages(&members[first], &members[end]) == 0) {
        end++;
    }
    return end - first;
}

/* The draft refuses keys that sum to the identity, since they would sign anything. */
static bool pair_with_sum(product *all, bls_key *key, const sb_member *members, size_t count) {
    key_point sum = {0};
    for (size_t i = 0; i < count; i++) {
        const bls_key *one = members[i].verifier->cache;
        KEY(_add_or_double_affine)(&sum, &sum, &one->point);
    }
    if (KEY(_is_inf)(&sum)) {
        return false;
    }
    KEY(_to_affine)(&key->point, &sum);
    bls_prepare(key);
    sig_point hash;
    bls_hash(&hash, NULL, members->message, members->message_bytes);
    add_pair(all, &hash, key);
    return true;
}

static int pair_by_message(product *all) {
    sb_member *members = all->left;
    const size_t count = all->left_count;
    qsort(members, count, sizeof *members, compare_messages);
    size_t shared = 0;
    for (size_t first = 0, size; first < count; first += size) {
        size = with_same_message(members, first, count);
        shared += size > 1;
    }
    if (shared == 0) {
        return SB_OK;
    }
    if (SB_PARAM_variant_IS_basic) {
        return SB_ERROR_INVALID;
    }
    bls_key *sum = all->sums = calloc(shared, sizeof *sum);
    if (!sum) {
        return SB_ERROR_INTERNAL;
    }
    all->left_count = 0;
    for (size_t first = 0, size; first < count; first += size) {
        size = with_same_message(members, first, count);
        if (size == 1) {
            members[all->left_count++] = members[first];
        } else if (!pair_with_sum(all, sum++, members + first, size)) {
            return SB_ERROR_INVALID;
        }
    }
    return SB_OK;
}

static int pair_by_key(product *all) {
    const sb_member **list = sb_members_by_key(all->left, all->left_count);
    if (!list) {
        return SB_ERROR_INTERNAL;
    }
    for (size_t first = 0, size; first < all->left_count; first += size) {
        size = sb_members_under_key(list, first, all->left_count);
        sig_point sum = {0}, hash;
        for (size_t i = first; i < first + size; i++) {
            bls_hash(&hash, list[i]->verifier->public_key, list[i]->message,
                     list[i]->message_bytes);
            SIG(_add_or_double)(&sum, &sum, &hash);
        }
        add_pair(all, &sum, list[first]->verifier->cache);
    }
    free(list);
    return SB_OK;
}

static int verify_sum(product *all, const sig_affine *sum) {
    all->pairs[all->pair_count++] = (bls_pair){*sum, &bls_minus_generator};
    /* Under augmentation, no two keys hash the same string. */
    int status = SB_PARAM_variant_IS_augmented ? SB_OK : pair_by_message(all);
    if (status == SB_OK && all->left_count > 0) {
        status = pair_by_key(all);
    }
    if (status == SB_OK && !bls_product_is_one(all->pairs, all->pair_count)) {
        status = SB_ERROR_INVALID;
    }
    return status;
}

int sb_verify_aggregate(const uint8_t *aggregate, size_t aggregate_bytes, const sb_member *members,
                        size_t count) {
    sig_affine sum;
    if (!bls_decode(&sum, aggregate, aggregate_bytes)) {
        return SB_ERROR_INVALID;
    }
    product all = {.pairs = calloc(count + 1, sizeof *all.pairs),
                   .left = calloc(count, sizeof *all.left),
                   .left_count = count};
    int status = SB_ERROR_INTERNAL;
    if (all.pairs && all.left) {
        memcpy(all.left, members, count * sizeof *members);
        status = verify_sum(&all, &sum);
    }
    free(all.pairs);
    free(all.left);
    free(all.sums);
    return status;
}

#endif
