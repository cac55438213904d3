/* The transform in plain C. 16 bits hold 2.66 q, and a product with a root is at most 0.75 q. */
#ifndef SB_BLISS_NTT_PORTABLE_H
#define SB_BLISS_NTT_PORTABLE_H

#include "ntt.h"

#define HALF (SB_BLISS_N / 2)
#define LAYERS 9
#define LANES 16

/* Every layer pairs i with i + n/2 and interleaves its results, which after nine layers leaves the
 * usual order. Its roots then have a period of 2^layer. These are the 16 from number i on. */
static inline const int16_t *forward_roots(unsigned layer, size_t i) {
    const size_t period = (size_t)1 << layer;
    return layer < 4 ? sb_bliss_root_lanes + LANES * layer
                     : sb_bliss_roots + period + (i & (period - 1));
}

static inline const int16_t *inverse_roots(unsigned layer, size_t i) {
    const size_t period = (size_t)1 << layer;
    return layer < 4 ? sb_bliss_inverse_root_lanes + LANES * layer
                     : sb_bliss_inverse_roots + period + (i & (period - 1));
}

/* Any value to one of at most 0.78 q. */
static inline int16_t reduce(int16_t a) {
    const int16_t sixths = (int16_t)((int32_t)a * 12 >> 16);
    return (int16_t)(a - (int32_t)SB_BLISS_Q * (int16_t)((sixths + 1) >> 1));
}

static inline void forward_layer(int16_t *restrict out, const int16_t *restrict in,
                                 unsigned layer) {
    for (size_t first = 0; first < HALF; first += LANES) {
        const int16_t *roots = forward_roots(layer, first);
        for (size_t lane = 0, i = first; lane < LANES; lane++, i++) {
            const int16_t a = reduce(in[i]);
            const int16_t b = montgomery(in[i + HALF], roots[lane]);
            out[2 * i] = (int16_t)(a + b);
            out[2 * i + 1] = (int16_t)(a - b);
        }
    }
}

static inline void inverse_layer(int16_t *restrict out, const int16_t *restrict in,
                                 unsigned layer) {
    for (size_t first = 0; first < HALF; first += LANES) {
        const int16_t *roots = inverse_roots(layer, first);
        for (size_t lane = 0, i = first; lane < LANES; lane++, i++) {
            out[i] = reduce((int16_t)(in[2 * i] + in[2 * i + 1]));
            out[i + HALF] = montgomery((int16_t)(in[2 * i] - in[2 * i + 1]), roots[lane]);
        }
    }
}

/* The values are at most 1.53 q. `spare` may be `in`. */
static inline void forward_portable(int16_t out[SB_BLISS_N], int16_t spare[SB_BLISS_N],
                                    const int16_t in[SB_BLISS_N]) {
    forward_layer(out, in, 0);
    for (unsigned layer = 1; layer < LAYERS; layer += 2) {
        forward_layer(spare, out, layer);
        forward_layer(out, spare, layer + 1);
    }
}

static inline void ntt_portable(int16_t a[SB_BLISS_N]) {
    int16_t values[SB_BLISS_N];
    forward_portable(values, a, a);
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        a[i] = canonical(reduce(values[i]));
    }
}

static inline void multiply_portable(int16_t product[SB_BLISS_N], const sb_bliss_factor *factor,
                                     const int16_t y[SB_BLISS_N]) {
    int16_t values[SB_BLISS_N];
    forward_portable(values, product, y);
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        values[i] = montgomery(values[i], factor->values[i]);
    }
    for (unsigned layer = LAYERS - 1; layer > 0; layer -= 2) {
        inverse_layer(product, values, layer);
        inverse_layer(values, product, layer - 1);
    }
    inverse_layer(product, values, 0);
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        product[i] = canonical(product[i]);
    }
}

#endif
