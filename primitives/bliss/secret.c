/* What is done once for a secret key. */
#include <stdlib.h>

#include "bliss.h"
#include "sigbench.h"

void sb_bliss_wrap(sb_bliss_secret *s, const int8_t coefficients[SB_BLISS_N]) {
    for (size_t i = 0; i < SB_BLISS_WRAPPED; i++) {
        s->wrapped[i] = (int8_t)-coefficients[SB_BLISS_N - SB_BLISS_WRAPPED + i];
    }
    memcpy(s->wrapped + SB_BLISS_WRAPPED, coefficients, SB_BLISS_N);
}

#if !SB_SIGNER_ONLY
/* An entry of the Gram matrix T depends only on its distance from the diagonal. */
typedef struct {
    int32_t value;
    size_t distance;
} diagonal;

/* Adds <s, x^k s> to entry k. */
static void correlate(int16_t *restrict products, const int8_t s[SB_BLISS_N]) {
    int16_t wrapped[2 * SB_BLISS_N];
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        wrapped[i] = s[i];
        wrapped[SB_BLISS_N + i] = (int16_t)-s[i];
    }
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        if (s[i] != 0) {
            for (size_t k = 0; k < SB_BLISS_N; k++) {
                products[k] = (int16_t)(products[k] + wrapped[i] * wrapped[i + k]);
            }
        }
    }
}

static int larger_first(const void *left, const void *right) {
    return ((const diagonal *)right)->value - ((const diagonal *)left)->value;
}

/* The sum of the kappa largest entries in a row of T, from its diagonals in descending order. */
static int32_t row_bound(const diagonal sorted[SB_BLISS_N], size_t row) {
    int32_t sum = 0;
    for (int wanted = SB_BLISS_KAPPA; wanted > 0; sorted++) {
        const int to_the_left = sorted->distance > 0 && sorted->distance <= row;
        const int present = to_the_left + (row + sorted->distance < SB_BLISS_N);
        const int taken = present < wanted ? present : wanted;
        sum += taken * sorted->value;
        wanted -= taken;
    }
    return sum;
}

/* Reorders the values. */
static int32_t sum_of_largest(int32_t values[SB_BLISS_N]) {
    int32_t sum = 0;
    for (size_t taken = 0; taken < SB_BLISS_KAPPA; taken++) {
        size_t largest = taken;
        for (size_t i = taken + 1; i < SB_BLISS_N; i++) {
            largest = values[i] > values[largest] ? i : largest;
        }
        sum += values[largest];
        values[largest] = values[taken];
    }
    return sum;
}

int32_t sb_bliss_norm_bound_vartime(const int8_t s1[SB_BLISS_N], const int8_t s2[SB_BLISS_N]) {
    int16_t products[SB_BLISS_N] = {0};
    correlate(products, s1);
    correlate(products, s2);
    diagonal diagonals[SB_BLISS_N];
    for (size_t k = 0; k < SB_BLISS_N; k++) {
        diagonals[k] = (diagonal){products[k], k};
    }
    qsort(diagonals, SB_BLISS_N, sizeof *diagonals, larger_first);
    int32_t rows[SB_BLISS_N];
    for (size_t row = 0; row < SB_BLISS_N / 2; row++) {
        rows[row] = row_bound(diagonals, row);
        rows[SB_BLISS_N - 1 - row] = rows[row];
    }
    return sum_of_largest(rows);
}
#endif
