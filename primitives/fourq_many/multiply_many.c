/* Multi-scalar multiplication. Every list adds into one column for each power of two, by Straus's
 * method or by Pippenger's, and one run of doublings then sums the columns. */
#include "fourq_many_constants.h"
#include "primitives/fourq/endomorphisms.h"
#include "primitives/fourq/kernels.h"
#include "primitives/fourq_many/fourq_many.h"

#include <stdlib.h>

enum {
    POSITIONS = 248,
    PARTS = 4,
    PART_BITS = 72, /* with room to spare */
    WIDEST_TABLE = 5,
    WIDEST_BUCKETS = 14,
    /* Up to this many long scalars, splitting them costs less than the doublings that it saves. */
    MOST_SPLIT = 4,
};

/* A sum whose first point is copied, not added. */
typedef struct {
    sb_fourq_point point;
    bool is_used;
} slot;

/* `addend` is `point` in the form for adding. An affine point has z = 1. */
static inline void put(const sb_fourq_kernels *kernels, slot *sum, const sb_fourq_point *point,
                       const sb_fourq_addend *addend, bool is_affine, bool subtract) {
    const unsigned options = SB_FOURQ_WITH_T | (subtract ? SB_FOURQ_SUBTRACT : 0);
    if (sum->is_used && is_affine) {
        kernels->add_entry(&sum->point, &addend->entry, options);
    } else if (sum->is_used) {
        kernels->add(&sum->point, addend, options);
    } else if (subtract) {
        sb_fourq_negate(&sum->point, point);
    } else {
        sum->point = *point;
    }
    sum->is_used = true;
}

static void merge(const sb_fourq_kernels *kernels, slot *sum, const slot *more) {
    if (more->is_used) {
        sb_fourq_addend addend;
        kernels->make_addend(&addend, &more->point);
        put(kernels, sum, &more->point, &addend, false, false);
    }
}

/* At least 17 bits from this position on, with zeros beyond the scalar's end. */
static uint32_t bits_from(const uint8_t scalar[32], unsigned position) {
    const unsigned byte = position / 8 < 28 ? position / 8 : 28;
    return sb_load_le32(scalar + byte) >> (position - 8 * byte);
}

/* ---- Straus: a table of odd multiples for each point ---------------------------------------- */

typedef struct {
    uint8_t position;
    int8_t value;
} digit;

/* The non-adjacent form of a value in two's complement, the lowest digit first. Gives its length.
 */
static unsigned recode_vartime(digit *digits, const uint8_t value[32], unsigned bits,
                               unsigned window) {
    const uint32_t half = 1u << (window - 1);
    unsigned count = 0;
    for (unsigned position = 0, carry = 0; position <= bits;) {
        const uint32_t next = bits_from(value, position) + carry;
        if (next % 2 == 0) {
            position += (unsigned)__builtin_ctz(next | 1u << 16);
            continue;
        }
        const int found = (int)((next + half) & (2 * half - 1)) - (int)half;
        digits[count++] = (digit){(uint8_t)position, (int8_t)found};
        carry = found < 0;
        position += window;
    }
    return count;
}

static void add_by_table_vartime(const sb_fourq_kernels *kernels, slot *columns,
                                 const sb_fourq_point *point, const uint8_t scalar[32],
                                 unsigned bits) {
    const unsigned window = bits < 100 ? WIDEST_TABLE - 1 : WIDEST_TABLE;
    sb_fourq_point multiples[1 << (WIDEST_TABLE - 2)];
    sb_fourq_addend addends[1 << (WIDEST_TABLE - 2)];
    sb_fourq_point doubled = multiples[0] = *point;
    kernels->twice(&doubled, SB_FOURQ_WITH_T);
    kernels->make_addend(&addends[0], point);
    for (unsigned i = 1; i < 1u << (window - 2); i++) {
        multiples[i] = doubled;
        kernels->add(&multiples[i], &addends[i - 1], SB_FOURQ_WITH_T);
        kernels->make_addend(&addends[i], &multiples[i]);
    }
    digit digits[POSITIONS / 2];
    const unsigned count = recode_vartime(digits, scalar, bits, window);
    for (unsigned i = 0; i < count; i++) {
        const int index = abs(digits[i].value) / 2;
        put(kernels, &columns[digits[i].position], &multiples[index], &addends[index], false,
            digits[i].value < 0);
    }
}

static void add_by_parts_vartime(const sb_fourq_kernels *kernels, slot *columns,
                                 const sb_fourq_point *point, const uint8_t scalar[32]) {
    sb_fourq_point images[PARTS];
    sb_fourq_part parts[PARTS];
    sb_fourq_images_vartime(images, point); /* A point of prime order has them. */
    sb_fourq_decompose(parts, scalar);
    for (int i = 0; i < PARTS; i++) {
        uint8_t part[32] = {0};
        memcpy(part, parts[i], sizeof *parts);
        add_by_table_vartime(kernels, columns, &images[i], part, PART_BITS);
    }
}

/* ---- Pippenger: a bucket for each value of a digit ------------------------------------------ */

/* The width of digit that takes the fewest field multiplications, or 0 if tables take fewer. */
static unsigned bucket_window(size_t count, unsigned bits) {
    unsigned best = 0;
    uint64_t least = (uint64_t)count * 8 * (bits / (WIDEST_TABLE + 1) + 9);
    for (unsigned window = 4; window <= WIDEST_BUCKETS; window++) {
        const uint64_t cost = (bits / window + 1) * ((uint64_t)count * 7 + (11u << (window - 1)));
        if (cost < least) {
            best = window;
            least = cost;
        }
    }
    return best;
}

/* Booth's digit, from -2^(window - 1) to 2^(window - 1). */
static int signed_digit(const uint8_t scalar[32], unsigned position, unsigned window) {
    uint32_t bits = position ? bits_from(scalar, position - 1) : bits_from(scalar, 0) << 1;
    bits &= (2u << window) - 1;
    return (int)((bits + 1) / 2) - (int)(bits & 1u << window);
}

static bool add_by_buckets_vartime(const sb_fourq_kernels *kernels, slot *columns,
                                   const sb_fourq_terms *terms, unsigned window) {
    const size_t bucket_count = (size_t)1 << (window - 1);
    slot *buckets = calloc(bucket_count, sizeof *buckets);
    sb_fourq_addend *addends = calloc(terms->count, sizeof *addends);
    const bool has_room = buckets && addends;
    for (size_t i = 0; has_room && i < terms->count; i++) {
        kernels->make_addend(&addends[i], &terms->points[i]);
    }
    for (unsigned position = 0; has_room && position <= terms->bits; position += window) {
        for (size_t i = 0; i < terms->count; i++) {
            const int value = signed_digit(terms->scalars[i], position, window);
            if (value != 0) {
                put(kernels, &buckets[abs(value) - 1], &terms->points[i], &addends[i], true,
                    value < 0);
            }
        }
        slot from_here_up = {.is_used = false};
        for (size_t i = bucket_count; i-- > 0;) {
            merge(kernels, &from_here_up, &buckets[i]);
            merge(kernels, &columns[position], &from_here_up);
            buckets[i].is_used = false;
        }
    }
    free(buckets);
    free(addends);
    return has_room;
}

/* ---- The sum --------------------------------------------------------------------------------- */

static bool add_list_vartime(const sb_fourq_kernels *kernels, slot *columns,
                             const sb_fourq_terms *terms) {
    const unsigned window = bucket_window(terms->count, terms->bits);
    if (window) {
        return add_by_buckets_vartime(kernels, columns, terms, window);
    }
    for (size_t i = 0; i < terms->count; i++) {
        if (terms->count <= MOST_SPLIT && terms->bits > 2 * PART_BITS) {
            add_by_parts_vartime(kernels, columns, &terms->points[i], terms->scalars[i]);
        } else {
            add_by_table_vartime(kernels, columns, &terms->points[i], terms->scalars[i],
                                 terms->bits);
        }
    }
    return true;
}

/* G's digits are cut into four runs, each with a stored table. */
static void add_base_vartime(const sb_fourq_kernels *kernels, slot *columns,
                             const uint8_t scalar[32]) {
    digit digits[POSITIONS / 2];
    const unsigned count = recode_vartime(digits, scalar, POSITIONS - 1, SB_FOURQ_BASE_WINDOW);
    for (unsigned i = 0; i < count; i++) {
        const sb_fourq_entry *table =
            sb_fourq_base_multiples[digits[i].position / SB_FOURQ_BASE_SPAN];
        slot *column = &columns[digits[i].position % SB_FOURQ_BASE_SPAN];
        if (!column->is_used) {
            sb_fourq_identity(&column->point);
            column->is_used = true;
        }
        kernels->add_entry(&column->point, &table[abs(digits[i].value) / 2],
                           SB_FOURQ_WITH_T | (digits[i].value < 0 ? SB_FOURQ_SUBTRACT : 0));
    }
}

bool sb_fourq_mul_many_vartime(sb_fourq_point *out, const uint8_t base_scalar[32],
                               const sb_fourq_terms *lists, size_t list_count) {
    const sb_fourq_kernels *kernels = sb_fourq_choose_kernels();
    slot columns[POSITIONS];
    for (int position = 0; position < POSITIONS; position++) {
        columns[position].is_used = false;
    }
    for (size_t i = 0; i < list_count; i++) {
        if (!add_list_vartime(kernels, columns, &lists[i])) {
            return false;
        }
    }
    add_base_vartime(kernels, columns, base_scalar);

    slot total = {.is_used = false};
    sb_fourq_identity(&total.point);
    for (int position = POSITIONS - 1; position >= 0; position--) {
        if (total.is_used) {
            const bool needs_t = columns[position].is_used || position == 0;
            kernels->twice(&total.point, needs_t ? SB_FOURQ_WITH_T : 0);
        }
        merge(kernels, &total, &columns[position]);
    }
    *out = total.point;
    return true;
}
