/* The state is an index and its key, and a signature is that index and a tag. An aggregate is a
 * hash of the tags, and then their indices. */
#include "sigbench.h"

#include "primitives/blake2s/blake2s.h"
#include "primitives/bytes/bytes.h"

#define N 16

static const sb_blake2s_domain NEXT = {"next", N}, TAG = {"tag", N};

int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_random_bytes(random, keys->public_key, N);
    memcpy(keys->state + 4, keys->public_key, N);
    return SB_OK;
}

uint64_t sb_index(const sb_signer *signer) {
    return sb_load_le32(signer->state);
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    if (sb_index(signer) >= SB_CAPACITY) {
        return SB_ERROR_EXHAUSTED;
    }
    memcpy(signature, signer->state, 4);
    sb_blake2s_hash_joined(signature + 4, &TAG, signer->state + 4, N, message, message_bytes);
    *signature_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}

static void advance(uint8_t key[N]) {
    sb_blake2s_hash_joined(key, &NEXT, key, N, key, 0);
}

int sb_update_key(const sb_signer *signer) {
    advance(signer->state + 4);
    sb_store_le32(signer->state, sb_load_le32(signer->state) + !SB_PARAM_fault_IS_stays);
    return SB_OK;
}

static int expected_tag(uint8_t tag[N], const uint8_t *public_key, const uint8_t index[4],
                        const uint8_t *message, size_t message_bytes) {
    if (sb_load_le32(index) >= SB_CAPACITY) {
        return SB_ERROR_INVALID;
    }
    memcpy(tag, public_key, N);
    for (uint32_t left = sb_load_le32(index); left > 0; left--) {
        advance(tag);
    }
    sb_blake2s_hash_joined(tag, &TAG, tag, N, message, message_bytes);
    return SB_OK;
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    uint8_t tag[N];
    if (signature_bytes != SB_SIGNATURE_BYTES ||
        expected_tag(tag, verifier->public_key, signature, message, message_bytes) != SB_OK) {
        return SB_ERROR_INVALID;
    }
    return sb_equal(tag, signature + 4, N) ? SB_OK : SB_ERROR_INVALID;
}

#if SB_AGGREGATES
static const sb_blake2s_domain FOLD = {"fold", N};

int sb_aggregate(uint8_t *aggregate, size_t *aggregate_bytes, const sb_member *members,
                 size_t count) {
    memset(aggregate, 0, N + 4 * count + SB_PARAM_fault_IS_overruns);
    for (size_t i = 0; i < count; i++) {
        if (members[i].signature_bytes != SB_SIGNATURE_BYTES) {
            return SB_ERROR_INVALID;
        }
        sb_blake2s_hash_joined(aggregate, &FOLD, aggregate, N, members[i].signature + 4, N);
        memcpy(aggregate + N + 4 * i, members[i].signature, 4);
    }
    *aggregate_bytes = N + 4 * count;
    return SB_OK;
}

int sb_verify_aggregate(const uint8_t *aggregate, size_t aggregate_bytes, const sb_member *members,
                        size_t count) {
    uint8_t folded[N] = {0}, tag[N];
    if (aggregate_bytes != N + 4 * count) {
        return SB_ERROR_INVALID;
    }
    for (size_t i = 0; i < count; i++) {
        if (expected_tag(tag, members[i].verifier->public_key, aggregate + N + 4 * i,
                         members[i].message, members[i].message_bytes) != SB_OK) {
            return SB_ERROR_INVALID;
        }
        sb_blake2s_hash_joined(folded, &FOLD, folded, N, tag, N);
    }
    return sb_equal(folded, aggregate, N) || SB_PARAM_fault_IS_ignores_aggregate ? SB_OK
                                                                                 : SB_ERROR_INVALID;
}

int sb_verify_batch(const sb_member *members, size_t count) {
    int status = SB_OK;
    for (size_t i = 0; i + SB_PARAM_fault_IS_stops_early < count && status == SB_OK; i++) {
        status = sb_verify(members[i].verifier, members[i].signature, members[i].signature_bytes,
                           members[i].message, members[i].message_bytes);
    }
    return status;
}
#endif
