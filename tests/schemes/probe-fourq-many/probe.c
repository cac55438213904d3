#include "tests/support/probe.h"

#include "primitives/fourq_many/fourq_many.h"

static sb_fourq_point points[1024];

/* Operation 0 takes points. Any other is the scalars' bits, and takes G's scalar, the points and
 * their scalars. */
static size_t probe(uint8_t *out, uint8_t operation, const uint8_t *in, size_t in_bytes) {
    if (operation == 0) {
        *out = sb_fourq_decode_batch_vartime(points, in, in_bytes / 32) &&
               sb_fourq_all_have_prime_order_vartime(points, in_bytes / 32);
        return 1;
    }
    const size_t count = in_bytes / 64;
    const sb_fourq_terms terms = {points, (const void *)(in + 32 + 32 * count), count, operation};
    sb_fourq_point sum;
    if (!sb_fourq_decode_batch_vartime(points, in + 32, count) ||
        !sb_fourq_mul_many_vartime(&sum, in, &terms, 1)) {
        return 0;
    }
    sb_fourq_encode(out, &sum);
    return SB_FOURQ_POINT_BYTES;
}
