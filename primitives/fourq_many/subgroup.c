/* Membership of the subgroup of G, by Tate pairings.
 *
 * The points of small order form Z/8 x Z/7 x Z/7, and 56 divides p^2 - 1. So a point is a multiple
 * of G exactly if it pairs to 1 with a generator of each factor: if the Miller function of order n
 * gives an n-th power in GF(p^2). generate_constants.py writes each function as
 *
 *   (x a(y) + b(y)) / (x (1 - y)^degree),   with polynomials a and b of degree n/2, rounded down.
 *
 * Only points of small order make a numerator or a denominator zero. */
#include "fourq_many_constants.h"
#include "primitives/fourq/element.h"
#include "primitives/fourq_many/fourq_many.h"
#include "primitives/fourq_many/powers.h"

enum { TOGETHER = SB_FOURQ_TESTED_TOGETHER, SHARING_AN_INVERSION = 16 * TOGETHER };

static void evaluate(element *out, const element *coefficients, int degree, const element *y) {
    *out = coefficients[degree];
    for (int i = degree - 1; i >= 0; i--) {
        times(out, out, y);
        add(out, out, &coefficients[i]);
    }
}

static void numerator(element *out, const element *a, const element *b, int degree,
                      const sb_fourq_point *point) {
    element second;
    evaluate(out, a, degree, &point->y);
    evaluate(&second, b, degree, &point->y);
    times(out, out, &point->x);
    add(out, out, &second);
}

/* f is a 7th power if its norm is one in GF(p). It is an 8th power if g = f^(p - 1) has
 * g^(2^124) = 1, and the trace of g is 2 (f.re^2 - f.im^2)/norm(f). This leaves the division. */
static void begin_pairings(sb_fourq_powers *powers, size_t lane, sb_fp *divisor,
                           const sb_fourq_point *point) {
    element gap, below, f;
    sub(&gap, &point->z, &point->y);
    square(&below, &gap);
    times(&below, &below, &gap);
    times(&below, &below, &point->x);

    sb_fp once, sixth; /* Up to 7th powers, the sixth power is the inverse. */
    norm(&once, &below);
    sb_fp_square(&sixth, &once);
    sb_fp_mul(&sixth, &sixth, &once);
    sb_fp_square(&sixth, &sixth);
    for (int i = 0; i < 2; i++) {
        numerator(&f, sb_fourq_miller_7[i][0], sb_fourq_miller_7[i][1], 3, point);
        norm(&powers->norms[i][lane], &f);
        sb_fp_mul(&powers->norms[i][lane], &powers->norms[i][lane], &sixth);
    }

    times(&below, &below, &gap);
    conjugate(&below); /* Up to GF(p), where all are 8th powers, this is the inverse. */
    numerator(&f, sb_fourq_miller_8[0], sb_fourq_miller_8[1], 4, point);
    times(&f, &f, &below);
    norm(divisor, &f);
    square(&f, &f);
    sb_fp_add(&powers->traces[lane], &f.re, &f.re);
}

static bool is_number(const sb_fp *value, unsigned number) {
    sb_fp difference;
    sb_fp_sub(&difference, value, &(sb_fp)SB_FP(number, 0));
    return sb_fp_is_zero(&difference);
}

/* A zero among the divisors makes every trace 0. That would end as 2, so it is refused first. */
static bool test_together_vartime(const sb_fourq_point *points, size_t count) {
    sb_fourq_powers powers[SHARING_AN_INVERSION / TOGETHER];
    sb_fp divisors[SHARING_AN_INVERSION], product_before[SHARING_AN_INVERSION];
    sb_fp product = SB_FP(1, 0);
    memset(&powers[(count - 1) / TOGETHER], 0, sizeof *powers);
    for (size_t i = 0; i < count; i++) {
        begin_pairings(&powers[i / TOGETHER], i % TOGETHER, &divisors[i], &points[i]);
        product_before[i] = product;
        sb_fp_mul(&product, &product, &divisors[i]);
    }
    if (sb_fp_is_zero(&product)) {
        return false;
    }
    sb_fp_invert(&product, &product);
    for (size_t i = count; i-- > 0;) {
        sb_fp *trace = &powers[i / TOGETHER].traces[i % TOGETHER];
        sb_fp_mul(trace, trace, &product_before[i]);
        sb_fp_mul(trace, trace, &product);
        sb_fp_mul(&product, &product, &divisors[i]);
    }
    for (size_t i = 0; i < count; i++) {
        sb_fourq_powers *group = &powers[i / TOGETHER];
        const size_t lane = i % TOGETHER;
        if (lane == 0) {
            sb_fourq_raise(group);
        }
        if (!is_number(&group->norms[0][lane], 1) || !is_number(&group->norms[1][lane], 1) ||
            !is_number(&group->traces[lane], 2)) {
            return false;
        }
    }
    return true;
}

bool sb_fourq_all_have_prime_order_vartime(const sb_fourq_point *points, size_t count) {
    for (size_t first = 0; first < count; first += SHARING_AN_INVERSION) {
        const size_t left = count - first;
        if (!test_together_vartime(points + first,
                                   left < SHARING_AN_INVERSION ? left : SHARING_AN_INVERSION)) {
            return false;
        }
    }
    return true;
}
