/* Products of pairings, which share the Miller loop's squarings and the final exponentiation. */
#include "bls.h"

/* How many pairs share one loop. It is blst's own number, and keeps their lines in the cache. */
enum { TOGETHER = 16 };

bls_key bls_minus_generator;

/* A table of constants, like any other scheme's. */
__attribute__((constructor)) static void prepare_generator(void) {
    key_point generator = *KEY(_generator)();
    KEY(_cneg)(&generator, true);
    KEY(_to_affine)(&bls_minus_generator.point, &generator);
    bls_prepare(&bls_minus_generator);
}

#if SB_PARAM_minimal_IS_signature

/* The curve's parameter without its sign, which only inverts the product. */
#define LOOP UINT64_C(0xd201000000010000)

void bls_prepare(bls_key *key) {
    blst_precompute_lines(key->lines, &key->point);
}

/* blst stores a line as three coefficients, of which two still lack the factors -2x and 2y. */
static void multiply_by_lines(blst_fp12 *product, const bls_pair *const *pairs,
                              const blst_p1_affine *factors, size_t count, int number) {
    for (size_t i = 0; i < count; i++) {
        blst_fp6 line = pairs[i]->key->lines[number];
        for (int part = 0; part < 2; part++) {
            blst_fp_mul(&line.fp2[1].fp[part], &line.fp2[1].fp[part], &factors[i].x);
            blst_fp_mul(&line.fp2[2].fp[part], &line.fp2[2].fp[part], &factors[i].y);
        }
        blst_fp12_mul_by_xy00z0(product, product, &line);
    }
}

/* blst has a loop for stored lines and one for several pairs, but none for both. */
static void miller_loop(blst_fp12 *product, const bls_pair *const *pairs, size_t count) {
    blst_p1_affine factors[TOGETHER];
    for (size_t i = 0; i < count; i++) {
        blst_fp_add(&factors[i].x, &pairs[i]->point.x, &pairs[i]->point.x);
        blst_fp_cneg(&factors[i].x, &factors[i].x, true);
        blst_fp_add(&factors[i].y, &pairs[i]->point.y, &pairs[i]->point.y);
    }
    *product = *blst_fp12_one();
    for (int bit = 62, number = 0; bit >= 0; bit--) {
        if (number > 0) {
            blst_fp12_sqr(product, product);
        }
        multiply_by_lines(product, pairs, factors, count, number++);
        if (LOOP >> bit & 1) {
            multiply_by_lines(product, pairs, factors, count, number++);
        }
    }
}

#else

void bls_prepare(bls_key *key) {
    (void)key;
}

static void miller_loop(blst_fp12 *product, const bls_pair *const *pairs, size_t count) {
    const blst_p2_affine *points[TOGETHER];
    const blst_p1_affine *keys[TOGETHER];
    for (size_t i = 0; i < count; i++) {
        points[i] = &pairs[i]->point;
        keys[i] = &pairs[i]->key->point;
    }
    blst_miller_loop_n(product, points, keys, count);
}

#endif

bool bls_product_is_one(const bls_pair *pairs, size_t count) {
    blst_fp12 product = *blst_fp12_one();
    for (size_t next = 0; next < count;) {
        const bls_pair *chosen[TOGETHER];
        size_t size = 0;
        for (; next < count && size < TOGETHER; next++) {
            /* The identity pairs to 1, but the loop's formulas do not take it. */
            if (!SIG(_affine_is_inf)(&pairs[next].point)) {
                chosen[size++] = &pairs[next];
            }
        }
        if (size > 0) {
            blst_fp12 part;
            miller_loop(&part, chosen, size);
            blst_fp12_mul(&product, &product, &part);
        }
    }
    blst_final_exp(&product, &product);
    return blst_fp12_is_one(&product);
}
