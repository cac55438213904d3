/* Four blocks at a time as eight bit planes. Bit 16 * row + 4 * column + block of plane i is bit i
 * of that byte, so SubBytes is Boolean algebra and the other steps are shifts. */
#include "portable.h"

#include "aes128_tower.h"
#include "primitives/bytes/bytes.h"

#ifdef __AVR__
#define UNROLL
#define INLINE static
#else
#define UNROLL _Pragma("GCC unroll 16")
#define INLINE static inline __attribute__((always_inline))
#endif

#define WIDTH 4 /* blocks in a set of planes */
#define MOST_ROUNDS 14

typedef uint64_t plane;

/* ---- Between bytes and planes ---- */

/* Within each byte position, swaps the number of the word with the number of the bit. */
static void transpose(plane words[8]) {
    static const plane masks[3] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    UNROLL
    for (unsigned level = 0; level < 3; level++) {
        unsigned distance = 1u << level;
        UNROLL
        for (unsigned i = 0; i < 8; i++) {
            if ((i & distance) == 0) {
                plane moved = (words[i] >> distance ^ words[i + distance]) & masks[level];
                words[i] ^= moved << distance;
                words[i + distance] ^= moved;
            }
        }
    }
}

/* Where byte i of a block lies in the planes' memory before they are transposed. */
INLINE unsigned place(unsigned block, unsigned i) {
    unsigned bit = 16 * (i % 4) + 4 * (i / 4);
    return 8 * (bit % 8 + block) + bit / 8;
}

static void to_planes(plane state[8], const uint8_t *blocks, size_t count) {
    memset(state, 0, 8 * sizeof *state);
    for (unsigned block = 0; block < count; block++) {
        UNROLL
        for (unsigned i = 0; i < 16; i++) {
            ((uint8_t *)state)[place(block, i)] = blocks[16 * block + i];
        }
    }
    transpose(state);
}

/* Destroys the state. */
static void from_planes(uint8_t *blocks, plane state[8], size_t count) {
    transpose(state);
    for (unsigned block = 0; block < count; block++) {
        UNROLL
        for (unsigned i = 0; i < 16; i++) {
            blocks[16 * block + i] = ((uint8_t *)state)[place(block, i)];
        }
    }
}

/* ---- SubBytes ----
 *
 * The inverse is taken in GF(16)[y] / (y^2 + y + LAMBDA), over GF(16) = GF(2)[w] / (w^4 + w + 1),
 * where it needs five small multiplications. generate_tables.py derives the changes of basis. */

/* A linear map, given by the images of the input's bits. */
INLINE void map(plane *out, const uint8_t *images, const plane *in, unsigned bits) {
    UNROLL
    for (unsigned row = 0; row < bits; row++) {
        out[row] = 0;
        UNROLL
        for (unsigned column = 0; column < bits; column++) {
            out[row] ^= images[column] >> row & 1 ? in[column] : 0;
        }
    }
}

INLINE void multiply(plane out[4], const plane left[4], const plane right[4]) {
    plane product[7] = {0};
    UNROLL
    for (unsigned i = 0; i < 16; i++) {
        product[i / 4 + i % 4] ^= left[i / 4] & right[i % 4];
    }
    out[0] = product[0] ^ product[4];
    out[1] = product[1] ^ product[4] ^ product[5];
    out[2] = product[2] ^ product[5] ^ product[6];
    out[3] = product[3] ^ product[6];
}

/* out = in^14. */
INLINE void invert(plane out[4], const plane in[4]) {
    plane second[4];
    plane fourth[4];
    plane eighth[4];
    map(second, tower_square, in, 4);
    map(fourth, tower_square, second, 4);
    map(eighth, tower_square, fourth, 4);
    multiply(out, second, fourth);
    multiply(out, out, eighth);
}

/* 1 / (high y + low) = (high y + sum) / (LAMBDA high^2 + low sum), where sum = high + low. */
static void sub_bytes(plane state[8]) {
    plane tower[8];
    plane *low = tower;
    plane *high = tower + 4;
    plane sum[4];
    plane scaled[4];
    plane norm[4];
    plane inverse[4];
    map(tower, tower_from_aes, state, 8);
    UNROLL
    for (unsigned i = 0; i < 4; i++) {
        sum[i] = high[i] ^ low[i];
    }
    map(scaled, tower_lambda_square, high, 4);
    multiply(norm, low, sum);
    UNROLL
    for (unsigned i = 0; i < 4; i++) {
        norm[i] ^= scaled[i];
    }
    invert(inverse, norm);
    multiply(high, high, inverse);
    multiply(low, sum, inverse);
    map(state, tower_to_affine, tower, 8);
    UNROLL
    for (unsigned i = 0; i < 8; i++) {
        state[i] ^= -(plane)(0x63 >> i & 1);
    }
}

/* ---- The linear steps ---- */

INLINE plane rotate_row(plane bits, unsigned row) {
    uint16_t columns = (uint16_t)(bits >> 16 * row);
    columns = (uint16_t)(columns >> 4 * row | columns << (16 - 4 * row));
    return (plane)columns << 16 * row;
}

static void shift_rows(plane state[8]) {
    for (unsigned i = 0; i < 8; i++) {
        plane bits = state[i];
        state[i] =
            (bits & 0xffff) | rotate_row(bits, 1) | rotate_row(bits, 2) | rotate_row(bits, 3);
    }
}

INLINE plane rows_below(plane bits, unsigned rows) {
    return bits >> 16 * rows | bits << (64 - 16 * rows);
}

/* a0 becomes 2 (a0 + a1) + a1 + (a2 + a3). */
static void mix_columns(plane state[8]) {
    plane pairs[8];
    UNROLL
    for (unsigned i = 0; i < 8; i++) {
        pairs[i] = state[i] ^ rows_below(state[i], 1);
    }
    UNROLL
    for (unsigned i = 0; i < 8; i++) {
        plane doubled = (i > 0 ? pairs[i - 1] : 0) ^ (0x1b >> i & 1 ? pairs[7] : 0);
        state[i] = doubled ^ rows_below(state[i], 1) ^ rows_below(pairs[i], 2);
    }
}

INLINE void add_round_key(plane state[8], const plane key[8]) {
    for (unsigned i = 0; i < 8; i++) {
        state[i] ^= key[i];
    }
}

/* ---- The cipher ---- */

void sb_aes128_init_portable(sb_aes128 *cipher, const uint8_t key[SB_AES128_KEY_BYTES]) {
    memcpy(cipher->round_keys[0], key, SB_AES128_KEY_BYTES);
    uint8_t constant = 1;
    for (unsigned round = 1; round <= SB_AES128_ROUNDS; round++) {
        const uint8_t *previous = cipher->round_keys[round - 1];
        plane state[8];
        uint8_t substituted[16];
        to_planes(state, previous, 1);
        sub_bytes(state);
        from_planes(substituted, state, 1);
        uint32_t word = sb_load_le32(substituted + 12);
        word = (word >> 8 | word << 24) ^ constant;
        for (unsigned i = 0; i < 16; i += 4) {
            word ^= sb_load_le32(previous + i);
            sb_store_le32(cipher->round_keys[round] + i, word);
        }
        constant = (uint8_t)(constant << 1 ^ (constant >> 7) * 0x1b);
    }
}

uint32_t sb_aes_sub_word_portable(uint32_t word) {
    uint8_t block[16] = {0};
    plane state[8];
    sb_store_le32(block, word);
    to_planes(state, block, 1);
    sub_bytes(state);
    from_planes(block, state, 1);
    return sb_load_le32(block);
}

void sb_aes_rounds_portable(const uint8_t round_keys[][SB_AES128_BLOCK_BYTES], unsigned rounds,
                            uint8_t *out, const uint8_t *in, size_t count) {
    plane keys[MOST_ROUNDS + 1][8];
    for (unsigned round = 0; round <= rounds; round++) {
        to_planes(keys[round], round_keys[round], 1);
        for (unsigned i = 0; i < 8; i++) {
            keys[round][i] |= keys[round][i] << 1;
            keys[round][i] |= keys[round][i] << 2;
        }
    }
    for (size_t done = 0; done < count; done += WIDTH) {
        size_t blocks = count - done < WIDTH ? count - done : WIDTH;
        plane state[8];
        to_planes(state, in + 16 * done, blocks);
        add_round_key(state, keys[0]);
        for (unsigned round = 1; round <= rounds; round++) {
            sub_bytes(state);
            shift_rows(state);
            if (round < rounds) {
                mix_columns(state);
            }
            add_round_key(state, keys[round]);
        }
        from_planes(out + 16 * done, state, blocks);
    }
}

void sb_aes128_encrypt_blocks_portable(const sb_aes128 *cipher, uint8_t *out, const uint8_t *in,
                                       size_t count) {
    sb_aes_rounds_portable(cipher->round_keys, SB_AES128_ROUNDS, out, in, count);
}
