#include "coins.h"

#include "primitives/bytes/bytes.h"

void sb_bliss_stream_init(sb_bliss_stream *stream, const uint8_t seed[SB_BLISS_SEED_BYTES],
                          uint8_t number) {
    *stream = (sb_bliss_stream){.seed = seed, .position = {[4] = number}};
}

void sb_bliss_stream_read(sb_bliss_stream *stream, uint8_t *out, size_t blocks) {
    sb_chacha_stream(out, blocks, stream->seed, stream->position, 20);
    sb_store_le32(stream->position, sb_load_le32(stream->position) + (uint32_t)blocks);
}

void sb_bliss_coins_init(sb_bliss_coins *coins, const uint8_t seed[SB_BLISS_SEED_BYTES],
                         uint8_t number) {
    sb_bliss_stream_init(&coins->stream, seed, number);
    coins->used = SB_CHACHA_BLOCK_BYTES;
}
