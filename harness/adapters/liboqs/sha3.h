/* SHAKE and SHA-3 for liboqs from our Keccak, which is what imported schemes get too. liboqs's own
 * makes ML-DSA about an eighth slower. */
#ifndef SB_LIBOQS_SHA3_H
#define SB_LIBOQS_SHA3_H

#include <oqs/sha3_ops.h>

#include "primitives/keccak/keccak.h"
#include "sha2.h"

/* The life of a context that holds a `type`. `reset` is a statement on `sponge`. */
#define DEFINE_CONTEXT(name, type, reset)                                                          \
    static void name##_reset(OQS_SHA3_##name##_inc_ctx *state) {                                   \
        type *sponge = state->ctx;                                                                 \
        reset;                                                                                     \
    }                                                                                              \
    static void name##_start(OQS_SHA3_##name##_inc_ctx *state) {                                   \
        state->ctx = allocate(sizeof(type));                                                       \
        name##_reset(state);                                                                       \
    }                                                                                              \
    static void name##_clone(OQS_SHA3_##name##_inc_ctx *copy,                                      \
                             const OQS_SHA3_##name##_inc_ctx *state) {                             \
        *(type *)copy->ctx = *(const type *)state->ctx;                                            \
    }                                                                                              \
    static void name##_release(OQS_SHA3_##name##_inc_ctx *state) {                                 \
        free(state->ctx);                                                                          \
    }

#define DEFINE_SPONGE(name, reset)                                                                 \
    DEFINE_CONTEXT(name, sb_keccak, reset)                                                         \
    static void name##_absorb(OQS_SHA3_##name##_inc_ctx *state, const uint8_t *in, size_t bytes) { \
        sb_keccak_absorb(state->ctx, in, bytes);                                                   \
    }

#define DEFINE_SHA3(bits)                                                                          \
    DEFINE_SPONGE(sha3_##bits, sb_sha3_init(sponge, bits / 8))                                     \
    static void sha3_##bits##_finish(uint8_t *out, OQS_SHA3_sha3_##bits##_inc_ctx *state) {        \
        sb_keccak_finish(state->ctx);                                                              \
        sb_keccak_squeeze(state->ctx, out, bits / 8);                                              \
    }

#define DEFINE_SHAKE(name)                                                                         \
    DEFINE_SPONGE(name, sb_##name##_init(sponge))                                                  \
    static void name##_finish(OQS_SHA3_##name##_inc_ctx *state) {                                  \
        sb_keccak_finish(state->ctx);                                                              \
    }                                                                                              \
    static void name##_squeeze(uint8_t *out, size_t bytes, OQS_SHA3_##name##_inc_ctx *state) {     \
        sb_keccak_squeeze(state->ctx, out, bytes);                                                 \
    }

DEFINE_SHA3(256)
DEFINE_SHA3(384)
DEFINE_SHA3(512)
DEFINE_SHAKE(shake128)
DEFINE_SHAKE(shake256)

#define SPONGE_CALLBACKS(name)                                                                     \
    .SHA3_##name##_inc_init = name##_start, .SHA3_##name##_inc_absorb = name##_absorb,             \
    .SHA3_##name##_inc_finalize = name##_finish, .SHA3_##name##_inc_ctx_release = name##_release,  \
    .SHA3_##name##_inc_ctx_reset = name##_reset, .SHA3_##name##_inc_ctx_clone = name##_clone

static struct OQS_SHA3_callbacks direct_sha3 = {
    .SHA3_sha3_256 = sb_sha3_256,
    .SHA3_sha3_384 = sb_sha3_384,
    .SHA3_sha3_512 = sb_sha3_512,
    .SHA3_shake128 = sb_shake128,
    .SHA3_shake256 = sb_shake256,
    .SHA3_shake128_inc_squeeze = shake128_squeeze,
    .SHA3_shake256_inc_squeeze = shake256_squeeze,
    SPONGE_CALLBACKS(sha3_256),
    SPONGE_CALLBACKS(sha3_384),
    SPONGE_CALLBACKS(sha3_512),
    SPONGE_CALLBACKS(shake128),
    SPONGE_CALLBACKS(shake256),
};

#endif
