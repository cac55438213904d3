/* PQClean's SHA-2. A context holds its state itself, so nothing is allocated. */
#ifndef SB_SHA2_H
#define SB_SHA2_H

#include <string.h>

#include "primitives/sha256/sha256.h"
#include "primitives/sha512/sha512.h"

void sb_import_sha224_init(sb_sha256 *context);
void sb_import_sha384_init(sb_sha512 *context);

#define SB_SHA2(name, core, start, digest_bytes)                                                   \
    typedef core name##ctx;                                                                        \
    static inline void name##_inc_init(core *context) {                                            \
        start(context);                                                                            \
    }                                                                                              \
    static inline void name##_inc_ctx_clone(core *copy, const core *context) {                     \
        *copy = *context;                                                                          \
    }                                                                                              \
    static inline void name##_inc_ctx_release(core *context) {                                     \
        (void)context;                                                                             \
    }                                                                                              \
    static inline void name##_inc_blocks(core *context, const uint8_t *in, size_t blocks) {        \
        core##_update(context, in, blocks * sizeof context->block);                                \
    }                                                                                              \
    static inline void name##_inc_finalize(uint8_t *out, core *context, const uint8_t *in,         \
                                           size_t bytes) {                                         \
        uint8_t whole[sizeof context->state];                                                      \
        core##_update(context, in, bytes);                                                         \
        core##_final(context, whole);                                                              \
        memcpy(out, whole, digest_bytes);                                                          \
    }                                                                                              \
    static inline void name(uint8_t *out, const uint8_t *in, size_t bytes) {                       \
        core context;                                                                              \
        start(&context);                                                                           \
        name##_inc_finalize(out, &context, in, bytes);                                             \
    }

SB_SHA2(sha224, sb_sha256, sb_import_sha224_init, 28)
SB_SHA2(sha256, sb_sha256, sb_sha256_init, 32)
SB_SHA2(sha384, sb_sha512, sb_import_sha384_init, 48)
SB_SHA2(sha512, sb_sha512, sb_sha512_init, 64)

#endif
