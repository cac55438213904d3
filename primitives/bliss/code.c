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
    uint16_t pending; /* in its low bits */
    uint8_t pending_bits;
} bit_writer;

/* Appends the first 1 to 8 bits of a byte. Returns false if there is no room. */
static inline bool put_bits(bit_writer *writer, uint8_t bits, uint8_t count) {
    writer->pending = (uint16_t)(writer->pending << count) | (uint8_t)(bits >> (8 - count));
    writer->pending_bits += count;
    if (writer->pending_bits >= 8) {
        if (writer->next == writer->end) {
            return false;
        }
        writer->pending_bits -= 8;
        *writer->next++ = (uint8_t)(writer->pending >> writer->pending_bits);
    }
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
    return put_bits(&writer, 0, 7) ? (size_t)(writer.next - out) : 0;
}

#if !SB_SIGNER_ONLY
#define LONGEST_CODE_BYTES (2 * SB_BLISS_N)

static uint16_t sixteen_bits_at(const uint8_t *code, size_t position) {
    return (uint16_t)(sb_load_be32(code + position / 8) << position % 8 >> 16);
}

/* NULL if the bits start no code word. */
static const sb_bliss_symbol *symbol_of(uint16_t bits) {
    if (bits < FIRST_LONG_WORD) {
        return &sb_bliss_short_symbols[bits >> (16 - SHORT_BITS)];
    }
    const size_t number = bits - FIRST_LONG_WORD;
    return number < LONG_SYMBOLS ? &sb_bliss_long_symbols[number] : NULL;
}

bool sb_bliss_decode_vartime(int16_t z1[SB_BLISS_N], int16_t z2[SB_BLISS_N], const uint8_t *in,
                             size_t in_bytes) {
    if (in_bytes < SB_BLISS_N || in_bytes - SB_BLISS_N > LONGEST_CODE_BYTES) {
        return false;
    }
    /* No n words reach past this copy, so the loop needs no test of the length. */
    uint8_t code[LONGEST_CODE_BYTES + 4] = {0};
    const size_t code_bytes = in_bytes - SB_BLISS_N;
    memcpy(code, in + SB_BLISS_N, code_bytes);
    size_t position = 0;
    for (size_t i = 0; i < SB_BLISS_N; i++) {
        const sb_bliss_symbol *symbol = symbol_of(sixteen_bits_at(code, position));
        if (symbol == NULL) {
            return false;
        }
        z1[i] = (int16_t)(256 * symbol->high + in[i] - Z1_BIAS);
        z2[i] = symbol->z2;
        position += symbol->length;
    }
    return (position + 7) / 8 == code_bytes && sixteen_bits_at(code, position) == 0;
}
#endif
