#include "mldsa.h"

void sb_mldsa_pack(uint8_t *out, const sb_mldsa_integer *values, size_t count, uint8_t bits,
                   sb_mldsa_integer top) {
    uint32_t pending = 0;
    uint8_t held = 0;
    for (size_t i = 0; i < count; i++) {
        pending |= (uint32_t)(top - values[i]) << held;
        for (held += bits; held >= 8; held -= 8) {
            *out++ = (uint8_t)pending;
            pending >>= 8;
        }
    }
}

void sb_mldsa_unpack(sb_mldsa_integer *values, const uint8_t *in, size_t count, uint8_t bits,
                     sb_mldsa_integer top) {
    const uint32_t mask = ((uint32_t)1 << bits) - 1;
    uint32_t pending = 0;
    uint8_t held = 0;
    for (size_t i = 0; i < count; i++) {
        for (; held < bits; held += 8) {
            pending |= (uint32_t)*in++ << held;
        }
        values[i] = top - (sb_mldsa_integer)(pending & mask);
        pending >>= bits;
        held -= bits;
    }
}
