/* From a point to its 32 bytes. */
#include "primitives/kummer/compression.h"
#include "sigbench.h"

void sb_kummer_transform(element out[4], const element x[4], const int16_t row[4]) {
    for (uint8_t i = 0; i < 4; i++) {
        out[i] = (element){0};
        for (uint8_t j = 0; j < 4; j++) {
            add_multiple(&out[i], &x[j], row[i ^ j]);
        }
    }
}

/* out += (factor a)^2. */
static void add_square(element *out, const element *a, uint16_t factor) {
    element term;
    scale(&term, a, factor);
    square(&term, &term);
    add(out, out, &term);
}

/* (q5 l1)^2 + (q3 l2)^2 + (q4 tau)^2 - 2 q3 (q2 l1 l2 + tau (q0 l1 - q1 l2)) */
void sb_kummer_k2(element *out, const element *l1, const element *l2, bool tau) {
    element mixed;
    mul(&mixed, l1, l2);
    scale(&mixed, &mixed, Q2);
    *out = (element){0};
    if (tau) {
        add_multiple(&mixed, l1, Q0);
        add_multiple(&mixed, l2, -Q1);
        add_square(out, &element_one, Q4);
    }
    add_square(out, l1, Q5);
    add_square(out, l2, Q3);
    add_multiple(out, &mixed, -2 * Q3);
}

/* q3 (l1 l2 (q0 l1 - q1 l2) + tau (q0 l2 - q1 l1 + q2 (l1^2 + l2^2))) - q6 q7 tau l1 l2 */
void sb_kummer_k3(element *out, const element *l1, const element *l2, bool tau) {
    element product;
    mul(&product, l1, l2);
    scale(out, l1, Q0);
    add_multiple(out, l2, -Q1);
    mul(out, out, &product);
    if (!tau) {
        scale(out, out, Q3);
        return;
    }
    element squares = {0};
    add_square(&squares, l1, 1);
    add_square(&squares, l2, 1);
    add_multiple(out, l2, Q0);
    add_multiple(out, l1, -Q1);
    add_multiple(out, &squares, Q2);
    scale(out, out, Q3);
    scale(&product, &product, Q7);
    add_multiple(out, &product, -Q6);
}

/* The first of l3, l2, l1 and l4 that is not zero. */
static const element *find_pivot(const element l[4]) {
    for (uint8_t i = 3; i-- > 0;) {
        bool vanishes = is_zero(&l[i]);
        sb_declassify(&vanishes, sizeof vanishes); /* The encoding shows it. */
        if (!vanishes) {
            return &l[i];
        }
    }
    return &l[3];
}

void sb_kummer_compress(uint8_t encoded[32], const sb_kummer_point *point) {
    static const int16_t forwards[4] = {1097, 569, 128, -961};
    element l[4];
    sb_kummer_transform(l, point->x, forwards);
    const element *pivot = find_pivot(l);
    const bool tau = pivot == &l[2];

    element inverse;
    invert(&inverse, pivot);
    mul(&l[0], &l[0], &inverse);
    mul(&l[1], &l[1], &inverse);
    mul(&l[3], &l[3], &inverse);

    /* k2 l4 - k3 is one of the two roots of the discriminant. */
    element root, k3;
    sb_kummer_k2(&root, &l[0], &l[1], tau);
    sb_kummer_k3(&k3, &l[0], &l[1], tau);
    mul(&root, &root, &l[3]);
    sub(&root, &root, &k3);

    store(encoded, &l[0]);
    store(encoded + 16, &l[1]);
    encoded[15] |= (uint8_t)(tau << 7);
    encoded[31] |= (uint8_t)(parity(&root) << 7);
}
