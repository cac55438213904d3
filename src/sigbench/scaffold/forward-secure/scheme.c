/* A forward-secure log: each index has a one-time Schnorr key on FourQ, from a chain of seeds.
 *
 *   key        y and r are hashes of the index's seed, and Y = [y]G and R = [r]G are public
 *   sign       e = H(index, M);  s = r - e y mod q
 *   update     seed = H(seed), which cannot be undone
 *   aggregate  the first index, and the sum of the s of consecutive entries
 *   verify     the sum of the R == [s]G + the sum of the [e]Y
 *
 * An aggregate is valid for the entries that it has. To notice that a log's end was cut off, its
 * reader must learn the length in another way.
 *
 * Put your own scheme in the sb_ functions, and its sizes in scheme.toml. Every .c file in this
 * folder is compiled, for the host and for each chip. sigbench.h specifies the functions. */
#include "sigbench.h"

#include "primitives/blake2s/blake2s.h"
#include "primitives/bytes/bytes.h"
#include "primitives/fourq/fourq.h"
#include "primitives/fourq_scalar/fourq_scalar.h"

/* States and signatures are byte strings at any address, so these hold only arrays of bytes. */
typedef struct {
    uint8_t index[4];
    uint8_t seed[32];
} log_state;

typedef struct {
    uint8_t index[4];
    uint8_t s[32];
} log_signature; /* and an aggregate */

_Static_assert(sizeof(log_state) == SB_STATE_BYTES, "sizes.state in scheme.toml");
_Static_assert(sizeof(log_signature) == SB_SIGNATURE_BYTES, "sizes.signature in scheme.toml");

/* Independent hash functions, each with its name and the length of its digest. */
static const sb_blake2s_domain NEXT = {"next", 32};
static const sb_blake2s_domain KEY = {"key", 32};
static const sb_blake2s_domain NONCE = {"nonce", 32};
static const sb_blake2s_domain ENTRY = {"entry", 32};

static void derive(uint8_t y[32], uint8_t r[32], const log_state *state) {
    sb_blake2s_hash(y, &KEY, state->seed, sizeof state->seed);
    sb_blake2s_hash(r, &NONCE, state->seed, sizeof state->seed);
}

static void advance(log_state *state) {
    sb_blake2s_hash(state->seed, &NEXT, state->seed, sizeof state->seed);
    sb_store_le32(state->index, sb_load_le32(state->index) + 1);
}

static void advance_to(log_state *state, uint64_t index) {
    while (sb_load_le32(state->index) < index) {
        advance(state);
    }
}

static void hash_entry(uint8_t e[32], uint32_t index, const uint8_t *message, size_t bytes) {
    uint8_t head[4];
    sb_store_le32(head, index);
    sb_blake2s_hash_joined(e, &ENTRY, head, sizeof head, message, bytes);
}

/* ---- The signer ---------------------------------------------------------------------------- */

uint64_t sb_index(const sb_signer *signer) {
    return sb_load_le32(signer->state);
}

/* It leaves the state alone. Two signatures at one index would reveal that index's y and r. */
int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    const uint32_t index = sb_load_le32(signer->state);
    if (index >= SB_CAPACITY) {
        return SB_ERROR_EXHAUSTED;
    }
    log_signature *out = (log_signature *)signature;
    uint8_t y[32], r[32], e[32];
    derive(y, r, (const log_state *)signer->state);
    hash_entry(e, index, message, message_bytes);
    sb_store_le32(out->index, index);
    sb_fourq_scalar_mul_sub(out->s, r, e, y);
    *signature_bytes = sizeof *out;
    return SB_OK;
}

/* sigbench calls this after each signature, and stores the state before the signature leaves. */
int sb_update_key(const sb_signer *signer) {
    advance((log_state *)signer->state);
    return SB_OK;
}

/* Optional. It lets sigbench sample the key's whole life without signing its way there. */
int sb_seek(const sb_signer *signer, uint8_t *verifier_state, uint64_t index) {
    (void)verifier_state;
    advance_to((log_state *)signer->state, index);
    return SB_OK;
}

/* ---- The key ------------------------------------------------------------------------------- */

/* Every buffer starts as zeros, so the state is at index 0 already. */
int sb_keygen(sb_random *random, const sb_keys *keys) {
    log_state *first = (log_state *)keys->state;
    sb_random_bytes(random, first->seed, sizeof first->seed);
    return SB_OK;
}

/* The slice of the public key that belongs to one index: Y, then R. */
static void next_slice(uint8_t *slice, log_state *state) {
    uint8_t y[32], r[32];
    derive(y, r, state);
    sb_fourq_mul_base(slice, y);
    sb_fourq_mul_base(slice + SB_FOURQ_POINT_BYTES, r);
    advance(state);
}

int sb_keygen_slices(const sb_keys *keys, uint8_t *slices, uint64_t first, size_t count) {
    log_state state = *(const log_state *)keys->state;
    if (sb_load_le32(state.index) > first) {
        return SB_ERROR_KEY; /* Those seeds are gone. */
    }
    advance_to(&state, first);
    for (size_t i = 0; i < count; i++) {
        next_slice(slices + i * SB_PUBLIC_SLICE_BYTES, &state);
    }
    return SB_OK;
}

/* A chip has no room for the whole public key, and sends it away slice by slice. */
int sb_keygen_stream(sb_random *random, const sb_keys *keys, sb_sink *public_key,
                     sb_sink *secret_table) {
    (void)secret_table;
    const int status = sb_keygen(random, keys);
    log_state state = *(const log_state *)keys->state;
    for (uint32_t index = 0; index < SB_CAPACITY; index++) {
        uint8_t slice[SB_PUBLIC_SLICE_BYTES];
        next_slice(slice, &state);
        sb_sink_write(public_key, slice, sizeof slice);
    }
    return status;
}

/* ---- The verifier -------------------------------------------------------------------------- */

/* Signatures and aggregates are untrusted, and may have any length. */
static const log_signature *parse(const uint8_t *signature, size_t bytes) {
    const log_signature *in = (const log_signature *)signature;
    return bytes == sizeof *in && sb_fourq_scalar_is_canonical(in->s) ? in : NULL;
}

static int verify_entries(const log_signature *in, const sb_member *entries, size_t count) {
    static const uint8_t zero[32] = {0};
    if (!in || (uint64_t)sb_load_le32(in->index) + count > SB_CAPACITY) {
        return SB_ERROR_INVALID;
    }
    sb_fourq_point left, right;
    sb_fourq_identity(&left);
    sb_fourq_identity(&right);
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = sb_load_le32(in->index) + (uint32_t)i;
        const uint8_t *slice = sb_public_slice(entries[i].verifier, index);
        sb_fourq_point Y, R;
        if (!slice || !sb_fourq_decode_key_vartime(&Y, slice) ||
            !sb_fourq_decode_key_vartime(&R, slice + SB_FOURQ_POINT_BYTES)) {
            return SB_ERROR_INVALID;
        }
        uint8_t e[32];
        hash_entry(e, index, entries[i].message, entries[i].message_bytes);
        sb_fourq_mul_double_vartime(&Y, i == 0 ? in->s : zero, e, &Y);
        sb_fourq_add(&left, &left, &R);
        sb_fourq_add(&right, &right, &Y);
    }
    return sb_fourq_equal(&left, &right) ? SB_OK : SB_ERROR_INVALID;
}

/* A signature is the aggregate of one entry. */
int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    const sb_member entry = {verifier, NULL, 0, message, message_bytes};
    return verify_entries(parse(signature, signature_bytes), &entry, 1);
}

#if SB_AGGREGATES

int sb_verify_aggregate(const uint8_t *aggregate, size_t aggregate_bytes, const sb_member *members,
                        size_t count) {
    return verify_entries(parse(aggregate, aggregate_bytes), members, count);
}

int sb_aggregate(uint8_t *aggregate, size_t *aggregate_bytes, const sb_member *members,
                 size_t count) {
    log_signature *sum = (log_signature *)aggregate;
    for (size_t i = 0; i < count; i++) {
        const log_signature *in = parse(members[i].signature, members[i].signature_bytes);
        if (!in || (i > 0 && sb_load_le32(in->index) != sb_load_le32(sum->index) + i)) {
            return SB_ERROR_INVALID;
        }
        if (i == 0) {
            *sum = *in;
        } else {
            sb_fourq_scalar_add(sum->s, sum->s, in->s);
        }
    }
    *aggregate_bytes = sizeof *sum;
    return SB_OK;
}

#endif
