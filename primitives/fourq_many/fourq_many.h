/* Many public points of FourQ at once, for batch verification. Host only.
 *
 * Every point has z = 1, as decoding leaves it. */
#ifndef SB_FOURQ_MANY_H
#define SB_FOURQ_MANY_H

#include "primitives/fourq/fourq.h"

/* Whether every point is a multiple of G other than the identity. */
bool sb_fourq_all_have_prime_order_vartime(const sb_fourq_point *points, size_t count);

/* Points with their scalars, which are little-endian integers below 2^bits, for at most 246 bits.
 */
typedef struct {
    const sb_fourq_point *points;
    const uint8_t (*scalars)[32];
    size_t count;
    unsigned bits;
} sb_fourq_terms;

/* out = [base_scalar]G + the sum of [scalar]point over all the lists, for points of prime order
 * and a base_scalar below q. Returns false if the heap is full. */
bool sb_fourq_mul_many_vartime(sb_fourq_point *out, const uint8_t base_scalar[32],
                               const sb_fourq_terms *lists, size_t list_count);

#endif
