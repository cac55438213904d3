/* ChaCha20 streams of a seed, read by the block or by the byte. */
#ifndef SB_BLISS_COINS_H
#define SB_BLISS_COINS_H

#include "primitives/chacha/chacha.h"

#define SB_BLISS_SEED_BYTES SB_CHACHA_KEY_BYTES

typedef struct {
    const uint8_t *seed; /* must outlive the stream */
    uint8_t position[SB_CHACHA_POSITION_BYTES];
} sb_bliss_stream;

typedef struct {
    sb_bliss_stream stream;
    uint8_t block[SB_CHACHA_BLOCK_BYTES];
    uint8_t used;
} sb_bliss_coins;

/* The streams of one seed are independent if their numbers differ. */
void sb_bliss_stream_init(sb_bliss_stream *stream, const uint8_t seed[SB_BLISS_SEED_BYTES],
                          uint8_t number);
void sb_bliss_stream_read(sb_bliss_stream *stream, uint8_t *out, size_t blocks);

void sb_bliss_coins_init(sb_bliss_coins *coins, const uint8_t seed[SB_BLISS_SEED_BYTES],
                         uint8_t number);

static inline uint8_t sb_bliss_coins_byte(sb_bliss_coins *coins) {
    if (coins->used == SB_CHACHA_BLOCK_BYTES) {
        sb_bliss_stream_read(&coins->stream, coins->block, 1);
        coins->used = 0;
    }
    return coins->block[coins->used++];
}

static inline uint16_t sb_bliss_coins_le16(sb_bliss_coins *coins) {
    const uint8_t low = sb_bliss_coins_byte(coins);
    return low | (uint16_t)sb_bliss_coins_byte(coins) << 8;
}

#endif
