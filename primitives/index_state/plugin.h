/* The part of a plugin that keeps its state, where that is just the next index as LE32.
 *
 * It defines sb_index and sb_seek, so exactly one source of a scheme includes it. */
#ifndef SB_INDEX_STATE_PLUGIN_H
#define SB_INDEX_STATE_PLUGIN_H

#include "primitives/bytes/bytes.h"
#include "sigbench.h"

_Static_assert(SB_STATE_BYTES == 4, "the state is the index");

/* Gives the next index and spends it. Returns false, and keeps the state, if none is left. */
static inline bool sb_take_index(const sb_signer *signer, uint32_t *index) {
    sb_declassify(signer->state, SB_STATE_BYTES);
    *index = sb_load_le32(signer->state);
    if (__builtin_expect(*index >= SB_CAPACITY, false)) {
        return false;
    }
    sb_store_le32(signer->state, *index + 1);
    return true;
}

uint64_t sb_index(const sb_signer *signer) {
    return sb_load_le32(signer->state);
}

#if !SB_SIGNER_ONLY
int sb_seek(const sb_signer *signer, uint8_t *verifier_state, uint64_t index) {
    (void)verifier_state;
    sb_store_le32(signer->state, (uint32_t)index);
    return SB_OK;
}
#endif

#endif
