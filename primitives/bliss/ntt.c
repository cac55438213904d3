#include "ntt_portable.h"

void sb_bliss_ntt(int16_t a[SB_BLISS_N]) {
    ntt_portable(a);
}

void sb_bliss_multiply(int16_t product[SB_BLISS_N], const sb_bliss_factor *factor,
                       const int16_t y[SB_BLISS_N]) {
    multiply_portable(product, factor, y);
}
