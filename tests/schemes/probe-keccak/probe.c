#include "tests/support/probe.h"
#include "primitives/keccak/keccak.h"

enum { SHAKE128, SHAKE256, SHA3_256, SHA3_384, SHA3_512, PIECES, BLOCKS, PERMUTE, COPY_STATE };

static size_t in_pieces(uint8_t *out, size_t piece, const uint8_t *in, size_t bytes) {
    sb_keccak sponge;
    sb_shake256_init(&sponge);
    for (size_t done = 0; done < bytes; done += piece) {
        sb_keccak_absorb(&sponge, in + done, bytes - done < piece ? bytes - done : piece);
        sb_keccak_absorb(&sponge, in, 0);
    }
    sb_keccak_finish(&sponge);
    for (size_t done = 0; done < bytes; done += piece) {
        sb_keccak_squeeze(&sponge, out + done, bytes - done < piece ? bytes - done : piece);
        sb_keccak_squeeze(&sponge, out, 0);
    }
    return bytes;
}

static size_t in_blocks(uint8_t *out, const uint8_t *in, size_t bytes) {
    sb_keccak sponge;
    sb_shake128_init(&sponge);
    sb_keccak_absorb(&sponge, in, bytes);
    sb_keccak_finish(&sponge);
    memcpy(out, sb_keccak_squeeze_block(&sponge), SB_SHAKE128_RATE);
    memcpy(out + SB_SHAKE128_RATE, sb_keccak_squeeze_block(&sponge), SB_SHAKE128_RATE);
    sb_keccak_squeeze(&sponge, out + 2 * SB_SHAKE128_RATE, 4);
    return 2 * SB_SHAKE128_RATE + 4;
}

static size_t permute(uint8_t *out, uint8_t operation, const uint8_t *in) {
    uint64_t lanes[SB_KECCAK_LANES];
    memcpy(lanes, in, sizeof lanes);
    if (operation == PERMUTE) {
        sb_keccak_permute(lanes);
    }
    memcpy(out, lanes, sizeof lanes);
    return sizeof lanes;
}

static size_t probe(uint8_t *out, uint8_t operation, const uint8_t *in, size_t in_bytes) {
    switch (operation) {
    case SHAKE128:
        sb_shake128(out, 200, in, in_bytes);
        return 200;
    case SHAKE256:
        sb_shake256(out, 200, in, in_bytes);
        return 200;
    case SHA3_256:
        sb_sha3_256(out, in, in_bytes);
        return 32;
    case SHA3_384:
        sb_sha3_384(out, in, in_bytes);
        return 48;
    case SHA3_512:
        sb_sha3_512(out, in, in_bytes);
        return 64;
    case PIECES:
        return in_pieces(out, in[0], in + 1, in_bytes - 1);
    case BLOCKS:
        return in_blocks(out, in, in_bytes);
    default:
        return permute(out, operation, in);
    }
}
