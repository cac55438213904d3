/* The host's signed comb. Each version compiles this file with its own multiplication and,
 * through COMB_TARGET, its own vectors. primitives/tables/comb.py explains the digits. */
#ifndef SB_KUMMER_COMB_H
#define SB_KUMMER_COMB_H

#include "primitives/kummer/jacobian.h"
#include "primitives/kummer/scalar.h"

enum {
    TEETH = SB_KUMMER_COMB_TEETH,
    SPACING = SB_KUMMER_COMB_SPACING,
    BLOCKS = SB_KUMMER_COMB_BLOCKS,
    ENTRIES = 1 << (TEETH - 1),
    /* Eight bytes can be read from any position. */
    DIGIT_BYTES = SB_KUMMER_SCALAR_BYTES + 8,
};

typedef uint32_t words __attribute__((vector_size(COMB_VECTOR_BYTES), may_alias));

/* out = table[index], after reading the whole table. */
COMB_TARGET static void scan(mumford *out, const element table[ENTRIES][4], uint32_t index) {
    enum { PARTS = sizeof(mumford) / sizeof(words) };
    words found[PARTS] = {{0}};
    words remaining = (words){0} + index;
    UNROLL
    for (unsigned i = 0; i < ENTRIES; i++) {
        words mask = (words)(remaining == 0);
        remaining -= 1;
        UNROLL
        for (unsigned part = 0; part < PARTS; part++) {
            found[part] |= ((const words *)table[i])[part] & mask;
        }
    }
    memcpy(out, found, sizeof *out);
}

/* Subtracting from p flips every bit. */
FIELD_INLINE void negate_if(element *a, uint64_t mask) {
    a->low ^= mask;
    a->high ^= mask & SB_FP127_HIGH;
}

static void look_up(mumford *entry, const uint8_t digits[DIGIT_BYTES], unsigned block,
                    unsigned column) {
    unsigned first = block * TEETH * SPACING + column;
    uint64_t window = sb_load_le64(digits + first / 8) >> first % 8;
    uint64_t teeth = 0;
#pragma GCC unroll 8
    for (unsigned tooth = 0; tooth < TEETH; tooth++) {
        teeth |= (window >> tooth * SPACING & 1) << tooth;
    }
    uint64_t negative = (teeth >> (TEETH - 1)) - 1;
    scan(entry, &sb_kummer_comb[block * ENTRIES], (teeth ^ negative) % ENTRIES);
    negate_if(&entry->s, negative);
    negate_if(&entry->t, negative);
}

static bool comb(sb_kummer_point *out, const uint8_t scalar[32]) {
    uint8_t digits[DIGIT_BYTES] = {0};
    sb_kummer_scalar_add(digits, scalar, sb_kummer_comb_offset);

    divisor sum = {.z = ELEMENT_ONE, .w = ELEMENT_ONE};
    look_up(&sum.top, digits, 0, SPACING - 1);
    for (unsigned step = 1; step < SPACING * BLOCKS; step++) {
        mumford entry;
        look_up(&entry, digits, step % BLOCKS, SPACING - 1 - step / BLOCKS);
        if (step % BLOCKS == 0) {
            twice(&sum);
        }
        add_entry(&sum, &entry);
    }
    return project(out, &sum);
}

#endif
