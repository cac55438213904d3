/* Four SHAKEs at once for liboqs's AVX2 code, over our permutation. */
#ifndef SB_LIBOQS_SHAKE_FOUR_H
#define SB_LIBOQS_SHAKE_FOUR_H

#include <oqs/sha3x4_ops.h>

#include "primitives/bytes/bytes.h"
#include "sha3.h"

#define WAYS 4
#define LANE_BYTES 8
#define SHAKE_SUFFIX 0x1f

/* malloc does not align to a whole vector. */
typedef uint64_t four_lanes __attribute__((vector_size(WAYS * LANE_BYTES), aligned(16), may_alias));

#define KECCAK_LANE four_lanes
#include "primitives/keccak/rounds.h"

typedef struct {
    four_lanes lanes[SB_KECCAK_LANES];
    size_t rate;
    size_t position;
} four_sponges;

__attribute__((target("avx2"))) static void next_blocks(four_sponges *sponges) {
    _Alignas(WAYS * LANE_BYTES) four_lanes lanes[SB_KECCAK_LANES];
    memcpy(lanes, sponges->lanes, sizeof lanes);
    keccak_permute_portable(lanes);
    memcpy(sponges->lanes, lanes, sizeof lanes);
    sponges->position = 0;
}

static uint8_t *byte_at(four_sponges *sponges, unsigned way, size_t position) {
    uint8_t *lanes = (uint8_t *)&sponges->lanes[position / LANE_BYTES];
    return lanes + way * LANE_BYTES + position % LANE_BYTES;
}

/* A whole lane where one is next, and otherwise one byte. */
static bool takes_lane(const four_sponges *sponges, size_t bytes_left) {
    return sponges->position % LANE_BYTES == 0 && bytes_left >= LANE_BYTES;
}

static void absorb_four(four_sponges *sponges, const uint8_t *const in[WAYS], size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        const size_t step = takes_lane(sponges, bytes - done) ? LANE_BYTES : 1;
        for (unsigned way = 0; way < WAYS; way++) {
            uint8_t *state = byte_at(sponges, way, sponges->position);
            if (step == LANE_BYTES) {
                sb_store_le64(state, sb_load_le64(state) ^ sb_load_le64(in[way] + done));
            } else {
                *state ^= in[way][done];
            }
        }
        done += step;
        sponges->position += step;
        if (sponges->position == sponges->rate) {
            next_blocks(sponges);
        }
    }
}

static void finish_four(four_sponges *sponges) {
    for (unsigned way = 0; way < WAYS; way++) {
        *byte_at(sponges, way, sponges->position) ^= SHAKE_SUFFIX;
        *byte_at(sponges, way, sponges->rate - 1) ^= 0x80;
    }
    sponges->position = sponges->rate;
}

static void squeeze_four(four_sponges *sponges, uint8_t *const out[WAYS], size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        if (sponges->position == sponges->rate) {
            next_blocks(sponges);
        }
        const size_t position = sponges->position;
        const size_t room = sponges->rate - position;
        const size_t most = bytes - done < room ? bytes - done : room;
        const size_t lanes = takes_lane(sponges, most) ? most / LANE_BYTES : 0;
        for (unsigned way = 0; way < WAYS; way++) {
            const uint8_t *state = byte_at(sponges, way, position);
            uint8_t *to = out[way] + done;
            *to = *state;
            for (size_t lane = 0; lane < lanes; lane++) {
                memcpy(to + lane * LANE_BYTES, state + lane * sizeof(four_lanes), LANE_BYTES);
            }
        }
        const size_t step = lanes ? lanes * LANE_BYTES : 1;
        done += step;
        sponges->position = position + step;
    }
}

#define FOUR(type, name) type name##0, type name##1, type name##2, type name##3
#define ALL(type, name) ((type const[WAYS]){name##0, name##1, name##2, name##3})

#define DEFINE_FOUR(name, block_bytes)                                                             \
    DEFINE_CONTEXT(name, four_sponges, *sponge = (four_sponges){.rate = block_bytes})              \
    static void name##_absorb(OQS_SHA3_##name##_inc_ctx *state, FOUR(const uint8_t *, in),         \
                              size_t bytes) {                                                      \
        absorb_four(state->ctx, ALL(const uint8_t *, in), bytes);                                  \
    }                                                                                              \
    static void name##_finish(OQS_SHA3_##name##_inc_ctx *state) {                                  \
        finish_four(state->ctx);                                                                   \
    }                                                                                              \
    static void name##_squeeze(FOUR(uint8_t *, out), size_t bytes,                                 \
                               OQS_SHA3_##name##_inc_ctx *state) {                                 \
        squeeze_four(state->ctx, ALL(uint8_t *, out), bytes);                                      \
    }                                                                                              \
    static void name##_whole(FOUR(uint8_t *, out), size_t out_bytes, FOUR(const uint8_t *, in),    \
                             size_t bytes) {                                                       \
        four_sponges sponges = {.rate = block_bytes};                                              \
        absorb_four(&sponges, ALL(const uint8_t *, in), bytes);                                    \
        finish_four(&sponges);                                                                     \
        squeeze_four(&sponges, ALL(uint8_t *, out), out_bytes);                                    \
    }

DEFINE_FOUR(shake128_x4, SB_SHAKE128_RATE)
DEFINE_FOUR(shake256_x4, SB_SHAKE256_RATE)

static struct OQS_SHA3_x4_callbacks direct_shake_four = {
    .SHA3_shake128_x4 = shake128_x4_whole,
    .SHA3_shake256_x4 = shake256_x4_whole,
    .SHA3_shake128_x4_inc_squeeze = shake128_x4_squeeze,
    .SHA3_shake256_x4_inc_squeeze = shake256_x4_squeeze,
    SPONGE_CALLBACKS(shake128_x4),
    SPONGE_CALLBACKS(shake256_x4),
};

#endif
