/* The low byte of each coefficient of z1 is nearly uniform, and is stored as it is. Its high part
 * and the coefficient of z2 make one symbol of a prefix code. */
#include "bliss.h"
#include "primitives/bytes/bytes.h"
#include "tables.h"

#define Z1_BIAS (8 * 256 + 128)
#define Z2_BIAS 2
#define Z2_VALUES 5

typedef struct {
    uint8_t *next;
    const uint8_t *end;
    uint8_t pending; /* the start of the byte at `next` */
    uint8_t pending_bits;
} bit_writer;

/* Appends the first 1 to 8 bits of a byte whose others are 0. Returns false if there is no room. */
static inline bool put_bits(bit_writer *writer, uint8_t bits, uint8_t count) {
    if (writer->next == writer->end) {
        return false;
    }
    const uint16_t placed = (uint16_t)((uint16_t)bits << 8) >> writer->pending_bits;
    const uint8_t byte = writer->pending | (uint8_t)(placed >> 8);
    const uint8_t total = writer->pending_bits + count;
    const uint8_t full = total / 8;
    *writer->next = byte;
    writer->next += full;
    /* With a mask, since a branch here would be unpredictable. */
    writer->pending = (uint8_t)placed | (byte & (uint8_t)(full - 1));
    writer->pending_bits = total % 8;
    return true;
}

static inline bool put_symbol(bit_writer *writer, uint8_t symbol) {
    sb_flash entry = SB_FLASH_ADDRESS(sb_bliss_code_words) + (uint8_t)(3 * symbol);
    uint8_t length = flash_byte(entry++);
    if (length > 8) {
        if (!put_bits(writer, flash_byte(entry++), 8)) {
            return false;
        }
        length -= 8;
    }
    return put_bits(writer, flash_byte(entry), length);
}

size_t sb_bliss_encode_vartime(uint8_t *out, size_t room, const int16_t z1[SB_BLISS_N],
                               const int16_t z2[SB_BLISS_N]) {
    bit_writer writer = {.next = out + SB_BLISS_N, .end = out + room};
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        const uint16_t biased = (uint16_t)(z1[i] + Z1_BIAS);
        out[i] = (uint8_t)biased;
        if (!put_symbol(&writer, (uint8_t)(Z2_VALUES * (biased >> 8) + z2[i] + Z2_BIAS))) {
            return 0;
        }
    }
    if (writer.pending_bits > 0 && !put_bits(&writer, 0, 8 - writer.pending_bits)) {
        return 0;
    }
    return (size_t)(writer.next - out);
}

#if !SB_SIGNER_ONLY
#define LONGEST_CODE_BYTES (2 * SB_BLISS_N)

/* At least 57 bits from a position on, at the top of a word. */
static uint64_t window_at(const uint8_t *code, size_t position) {
    return sb_load_be64(code + position / 8) << position % 8;
}

/* NULL if the window starts with no code word. */
static const sb_bliss_symbol *symbol_of(uint64_t window) {
    if (window >> 48 < FIRST_LONG_WORD) {
        return &sb_bliss_short_symbols[window >> (64 - SHORT_BITS)];
    }
    const size_t number = (size_t)(window >> 48) - FIRST_LONG_WORD;
    return number < LONG_SYMBOLS ? &sb_bliss_long_symbols[number] : NULL;
}

bool sb_bliss_decode_vartime(int16_t z1[SB_BLISS_N], int16_t z2[SB_BLISS_N], const uint8_t *in,
                             size_t in_bytes) {
    if (in_bytes < SB_BLISS_N || in_bytes - SB_BLISS_N > LONGEST_CODE_BYTES) {
        return false;
    }
    /* No n words reach past this copy, so the loop needs no test of the length. */
    uint8_t code[LONGEST_CODE_BYTES + sizeof(uint64_t)] = {0};
    const size_t code_bytes = in_bytes - SB_BLISS_N;
    memcpy(code, in + SB_BLISS_N, code_bytes);
    size_t position = 0;
    size_t loaded_at = 0;
    uint64_t window = 0;
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        /* Eight words seldom use a window up, so the CPU predicts this. */
        if (i % 8 == 0 || position - loaded_at > 57 - 16) {
            window = window_at(code, position);
            loaded_at = position;
        }
        const sb_bliss_symbol *symbol = symbol_of(window);
        if (symbol == NULL) {
            return false;
        }
        window <<= symbol->length;
        position += symbol->length;
        z1[i] = (int16_t)(256 * symbol->high + in[i] - Z1_BIAS);
        z2[i] = symbol->z2;
    }
    return (position + 7) / 8 == code_bytes && window_at(code, position) == 0;
}
#endif
