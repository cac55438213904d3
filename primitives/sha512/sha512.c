/* Buffering and padding. */
#include "sha512.h"

#include "constants.h"
#include "primitives/bytes/bytes.h"

#define LENGTH_OFFSET (SB_SHA512_BLOCK_BYTES - 16)

void sb_sha512_init(sb_sha512 *context) {
    sb_flash_read(context->state, SB_FLASH_ADDRESS(sb_sha512_initial_state), sizeof context->state);
    context->blocks = 0;
    context->buffered = 0;
}

void sb_sha512_resume(sb_sha512 *context, const uint64_t state[8]) {
    memcpy(context->state, state, sizeof context->state);
    context->blocks = 1;
    context->buffered = 0;
}

void sb_sha512_update(sb_sha512 *context, const uint8_t *data, size_t bytes) {
    while (bytes > 0) {
        size_t room = SB_SHA512_BLOCK_BYTES - context->buffered;
        if (bytes < room) {
            memcpy(context->block + context->buffered, data, bytes);
            context->buffered += bytes;
            return;
        }
        if (context->buffered == 0) {
            sb_sha512_compress(context->state, data);
        } else {
            memcpy(context->block + context->buffered, data, room);
            sb_sha512_compress(context->state, context->block);
        }
        context->blocks++;
        context->buffered = 0;
        data += room;
        bytes -= room;
    }
}

void sb_sha512_final(sb_sha512 *context, uint8_t digest[SB_SHA512_BYTES]) {
    uint8_t *block = context->block;
    size_t used = context->buffered;
    uint64_t bits = (context->blocks * SB_SHA512_BLOCK_BYTES + used) * 8;

    block[used++] = 0x80;
    memset(block + used, 0, SB_SHA512_BLOCK_BYTES - used);
    if (used > LENGTH_OFFSET) {
        sb_sha512_compress(context->state, block);
        memset(block, 0, SB_SHA512_BLOCK_BYTES);
    }
    sb_store_be64(block + LENGTH_OFFSET + 8, bits);
    sb_sha512_compress(context->state, block);
    for (size_t i = 0; i < 8; i++) {
        sb_store_be64(digest + 8 * i, context->state[i]);
    }
}

void sb_sha512_hash(uint8_t digest[SB_SHA512_BYTES], const uint8_t *data, size_t bytes) {
    sb_sha512 context;
    sb_sha512_init(&context);
    sb_sha512_update(&context, data, bytes);
    sb_sha512_final(&context, digest);
}
