/* The public key is the first of the chain. A sound signer uses neither its secret key nor the
 * spare part of its state. */
#include "sigbench.h"

#include "primitives/blake2s/blake2s.h"

#define N 16
#define PLANTED ""

#if SB_CHIP
#define is(fault) (__builtin_strcmp(PLANTED, fault) == 0)
#else
#include <stdlib.h>

static bool is(const char *fault) {
    const char *planted = getenv("PLANTED");
    return planted && strcmp(planted, fault) == 0;
}
#endif

typedef struct {
    uint8_t index[4];
    uint8_t key[N];
    uint8_t spare[N];
} state;

static const sb_blake2s_domain NEXT = {"next", N}, TAG = {"tag", N};

static void advance(uint8_t key[N], uint32_t steps) {
    for (; steps > 0 && !is("one key for life"); steps--) {
        sb_blake2s_hash(key, &NEXT, key, N);
    }
}

int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_random_bytes(random, keys->public_key, N);
    sb_random_bytes(random, keys->secret_key, N);
    memcpy(((state *)keys->state)->key, keys->public_key, N);
    if (is("keeps the first key") || is("seeks from a seed")) {
        memcpy(keys->secret_key, keys->public_key, N);
    }
    if (is("seeks from a seed")) {
        keys->secret_key[8] ^= 1;
    }
    return SB_OK;
}

uint64_t sb_index(const sb_signer *signer) {
    return sb_load_le32(signer->state);
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    state *own = (state *)signer->state;
    if (sb_index(signer) >= SB_CAPACITY) {
        return SB_ERROR_EXHAUSTED;
    }
    memcpy(signature, own->index, 4);
    sb_blake2s_hash_joined(signature + 4, &TAG, own->key, N, message, message_bytes);
    *signature_bytes = SB_SIGNATURE_BYTES;
    own->index[0] += is("signing advances");
    return SB_OK;
}

int sb_update_key(const sb_signer *signer) {
    state *own = (state *)signer->state;
    const uint32_t index = sb_load_le32(own->index);
    if (is("keeps the old key")) {
        memcpy(own->spare, own->key, N);
    }
    if (is("draws")) {
        sb_random_bytes(signer->random, own->spare, N);
    }
    if (is("branches") && index == 1 && own->key[3] & 1) {
        __asm__ volatile("nop\nnop\nnop");
    }
    if (is("over-read")) {
        (void)((const volatile uint8_t *)own)[sizeof *own];
    }
    if (is("changes the key")) {
        ((uint8_t *)signer->secret_key)[0]++;
    }
    advance(own->key, !(is("keeps the last key") && index + 1 == SB_CAPACITY));
    sb_store_le32(own->index, index + 1 + is("skips"));
    return SB_OK;
}

#if !SB_CHIP
int sb_seek(const sb_signer *signer, uint8_t *verifier_state, uint64_t index) {
    state *own = (state *)signer->state;
    (void)verifier_state;
    if (is("seeks from a seed")) {
        memcpy(own->key, signer->secret_key, N);
        own->key[8] ^= 1;
    }
    const bool anew = is("seeks from a seed") || is("seeks as from 0");
    advance(own->key, (uint32_t)(index - (anew ? 0 : sb_index(signer))));
    sb_store_le32(own->index, (uint32_t)index);
    return SB_OK;
}
#endif

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    uint8_t tag[N];
    if (signature_bytes != SB_SIGNATURE_BYTES || sb_load_le32(signature) >= SB_CAPACITY) {
        return SB_ERROR_INVALID;
    }
    memcpy(tag, verifier->public_key, N);
    advance(tag, sb_load_le32(signature));
    sb_blake2s_hash_joined(tag, &TAG, tag, N, message, message_bytes);
    return sb_equal(tag, signature + 4, N) ? SB_OK : SB_ERROR_INVALID;
}
