#include "primitives/edwards25519/avr/field.h"
#include "primitives/edwards25519/edwards25519.h"
#include "tests/support/operands.h"

static void reduce_wide(void *out, const void *low, const void *high) {
    uint8_t wide[64];
    memcpy(wide, low, 32);
    memcpy(wide + 32, high, 32);
    sb_edwards25519_scalar_reduce(out, wide);
}

static size_t compute(void *out, uint8_t function, const void *a, const void *b, const void *c) {
    switch (function) {
        CASE(0, 32, sb_f25519_add(out, a, b));
        CASE(1, 32, sb_f25519_sub(out, a, b));
        CASE(2, 32, sb_f25519_mul(out, a, b));
        CASE(3, 32, sb_f25519_square(out, a));
        CASE(4, 32, sb_f25519_invert(out, a));
        CASE(5, 32, reduce_wide(out, a, b));
        CASE(6, 32, sb_edwards25519_scalar_add(out, a, b));
        CASE(7, 32, sb_edwards25519_scalar_mul_add(out, a, b, c));
        CASE(8, 32, sb_edwards25519_mul_base(out, a));
    }
    return 0;
}
