/* PQClean's SHAKE and SHA-3. A context holds its state itself, so nothing is allocated. */
#ifndef SB_FIPS202_H
#define SB_FIPS202_H

#include "primitives/keccak/keccak.h"

#define SHAKE128_RATE SB_SHAKE128_RATE
#define SHAKE256_RATE SB_SHAKE256_RATE
#define SHA3_256_RATE 136
#define SHA3_384_RATE 104
#define SHA3_512_RATE 72

#define SB_SPONGE_CONTEXT(type, prefix)                                                            \
    typedef sb_keccak type;                                                                        \
    static inline void prefix##_ctx_clone(sb_keccak *copy, const sb_keccak *sponge) {              \
        *copy = *sponge;                                                                           \
    }                                                                                              \
    static inline void prefix##_ctx_release(sb_keccak *sponge) {                                   \
        (void)sponge;                                                                              \
    }

#define SB_SPONGE(name, start)                                                                     \
    SB_SPONGE_CONTEXT(name##incctx, name##_inc)                                                    \
    static inline void name##_inc_init(sb_keccak *sponge) {                                        \
        start;                                                                                     \
    }                                                                                              \
    static inline void name##_inc_absorb(sb_keccak *sponge, const uint8_t *in, size_t bytes) {     \
        sb_keccak_absorb(sponge, in, bytes);                                                       \
    }

#define SB_SHAKE(name)                                                                             \
    SB_SPONGE(name, sb_##name##_init(sponge))                                                      \
    SB_SPONGE_CONTEXT(name##ctx, name)                                                             \
    static inline void name##_inc_finalize(sb_keccak *sponge) {                                    \
        sb_keccak_finish(sponge);                                                                  \
    }                                                                                              \
    static inline void name##_inc_squeeze(uint8_t *out, size_t bytes, sb_keccak *sponge) {         \
        sb_keccak_squeeze(sponge, out, bytes);                                                     \
    }                                                                                              \
    static inline void name##_absorb(sb_keccak *sponge, const uint8_t *in, size_t bytes) {         \
        sb_##name##_init(sponge);                                                                  \
        sb_keccak_absorb(sponge, in, bytes);                                                       \
        sb_keccak_finish(sponge);                                                                  \
    }                                                                                              \
    static inline void name##_squeezeblocks(uint8_t *out, size_t blocks, sb_keccak *sponge) {      \
        sb_keccak_squeeze(sponge, out, blocks * sponge->rate);                                     \
    }                                                                                              \
    static inline void name(uint8_t *out, size_t out_bytes, const uint8_t *in, size_t bytes) {     \
        sb_##name(out, out_bytes, in, bytes);                                                      \
    }

#define SB_SHA3(name, digest_bytes)                                                                \
    SB_SPONGE(name, sb_sha3_init(sponge, digest_bytes))                                            \
    static inline void name##_inc_finalize(uint8_t *out, sb_keccak *sponge) {                      \
        sb_keccak_finish(sponge);                                                                  \
        sb_keccak_squeeze(sponge, out, digest_bytes);                                              \
    }                                                                                              \
    static inline void name(uint8_t *out, const uint8_t *in, size_t bytes) {                       \
        sb_##name(out, in, bytes);                                                                 \
    }

SB_SHAKE(shake128)
SB_SHAKE(shake256)
SB_SHA3(sha3_256, 32)
SB_SHA3(sha3_384, 48)
SB_SHA3(sha3_512, 64)

#endif
