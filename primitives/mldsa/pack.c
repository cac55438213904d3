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
    const sb_mldsa_integer mask = ((sb_mldsa_integer)1 << bits) - 1;
    uint8_t start = 0; /* of the coefficient, in the byte at `in` */
    for (const sb_mldsa_integer *last = values + count; values < last; values++) {
        const uint8_t end = start + bits;
        const union {
            uint8_t bytes[sizeof(sb_mldsa_integer)];
            sb_mldsa_integer value;
        } word = {{in[0], in[1], end > 16 ? in[2] : 0}};
        *values = top - (word.value >> start & mask);
        in += end / 8;
        start = end % 8;
    }
}
