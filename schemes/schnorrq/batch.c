/* Batch verification: the sum of z ([s]G + [h]A - R) over the members is 0, for random z.
 *
 * That says nothing sure about components of small order, which a z may cancel. So it decides only
 * where every A and every R has prime order, as those of an honest signer have. */
#include "sigbench.h"

#if SB_BATCHES

#include "challenge.h"
#include "primitives/fourq_many/fourq_many.h"
#include "primitives/fourq_scalar/fourq_scalar.h"
#include "primitives/members/members.h"

#include <stdlib.h>

enum { WEIGHT_BITS = 128, ORDER_BITS = 246 };

/* Every R and then every key, each with its scalar. */
typedef struct {
    sb_fourq_point *points;
    uint8_t (*scalars)[SB_FOURQ_SCALAR_BYTES];
    size_t members, keys;
} equation;

static int verify_each(const sb_member *members, size_t count) {
    int status = SB_OK;
    for (const sb_member *one = members; one < members + count && status == SB_OK; one++) {
        status = sb_verify_flash(one->verifier, (sb_flash)one->signature, SB_SIGNATURE_BYTES,
                                 (sb_flash)one->message, (uint32_t)one->message_bytes);
    }
    return status;
}

/* Measured: below this, the longer run of doublings and the tests of order outweigh the gain. */
static bool is_worth_combining(size_t members, size_t keys) {
    return members >= 8 || members >= keys + 2;
}

/* Decoding takes only what encoding can give, so it refuses each R that sb_verify cannot match. */
static bool decode_points(const equation *sum, const sb_member *const *list) {
    for (size_t i = 0; i < sum->members; i++) {
        memcpy(sum->scalars[i], list[i]->signature, SB_FOURQ_POINT_BYTES); /* as scratch space */
    }
    sb_fourq_point *key = sum->points + sum->members;
    for (size_t i = 0; i < sum->members; i += sb_members_under_key(list, i, sum->members)) {
        *key++ = *(const sb_fourq_point *)list[i]->verifier->cache;
    }
    return sb_fourq_decode_batch_vartime(sum->points, (const uint8_t *)sum->scalars, sum->members);
}

/* R gets z, its key -z h, and G gets -z s. The first z may as well be 1. */
static void weigh(const equation *sum, uint8_t base_scalar[32], const sb_member *const *list) {
    uint8_t (*key_scalar)[SB_FOURQ_SCALAR_BYTES] = sum->scalars + sum->members;
    memset(sum->scalars, 0, (sum->members + sum->keys) * sizeof *sum->scalars);
    memset(base_scalar, 0, SB_FOURQ_SCALAR_BYTES);
    sum->scalars[0][0] = 1;
    for (size_t i = 0; i < sum->members; i++) {
        const sb_member *one = list[i];
        uint8_t *z = sum->scalars[i];
        if (i > 0) {
            sb_random_bytes(list[0]->verifier->random, z, WEIGHT_BITS / 8);
            key_scalar += one->verifier != list[i - 1]->verifier;
        }
        uint8_t h[SB_SHA512_BYTES];
        hash_challenge(h, one->signature, one->verifier->public_key, one->message,
                       one->message_bytes);
        sb_fourq_scalar_mul_sub(*key_scalar, *key_scalar, z, h);
        sb_fourq_scalar_mul_sub(base_scalar, base_scalar, z, one->signature + SB_FOURQ_POINT_BYTES);
    }
}

static int verify_combined(const equation *sum, const sb_member *const *list) {
    uint8_t base_scalar[SB_FOURQ_SCALAR_BYTES];
    weigh(sum, base_scalar, list);
    const uint8_t (*scalars)[SB_FOURQ_SCALAR_BYTES] = (const void *)sum->scalars;
    const sb_fourq_terms terms[] = {
        {sum->points + 1, scalars + 1, sum->members - 1, WEIGHT_BITS},
        {sum->points + sum->members, scalars + sum->members, sum->keys, ORDER_BITS},
    };
    sb_fourq_point rest;
    if (!sb_fourq_mul_many_vartime(&rest, base_scalar, terms, 2)) {
        return SB_ERROR_INTERNAL;
    }
    sb_fourq_negate(&rest, &rest);
    return sb_fourq_equal(&rest, &sum->points[0]) ? SB_OK : SB_ERROR_INVALID;
}

static int verify_listed(const sb_member *members, const sb_member *const *list, size_t count) {
    equation sum = {.members = count};
    for (size_t i = 0; i < count; i += sb_members_under_key(list, i, count)) {
        sum.keys++;
    }
    if (!is_worth_combining(count, sum.keys)) {
        return verify_each(members, count);
    }
    sum.points = calloc(count + sum.keys, sizeof *sum.points);
    sum.scalars = calloc(count + sum.keys, sizeof *sum.scalars);
    int status;
    if (!sum.points || !sum.scalars) {
        status = SB_ERROR_INTERNAL;
    } else if (!decode_points(&sum, list)) {
        status = SB_ERROR_INVALID;
    } else if (sb_fourq_all_have_prime_order_vartime(sum.points, count + sum.keys)) {
        status = verify_combined(&sum, list);
    } else {
        status = verify_each(members, count);
    }
    free(sum.points);
    free(sum.scalars);
    return status;
}

int sb_verify_batch(const sb_member *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (members[i].signature_bytes != SB_SIGNATURE_BYTES ||
            !sb_fourq_scalar_is_canonical(members[i].signature + SB_FOURQ_POINT_BYTES)) {
            return SB_ERROR_INVALID;
        }
    }
    const sb_member **list = sb_members_by_key(members, count);
    const int status = list ? verify_listed(members, list, count) : SB_ERROR_INTERNAL;
    free(list);
    return status;
}

#endif
