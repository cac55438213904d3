/* A signature is two numbers modulo a prime. One build serves every planted fault. */
#include <stdlib.h>

#include "sigbench.h"

#include "primitives/blake2s/blake2s.h"

#define N 16
#define PRIME 0xFFFFFFFFFFFFFFC5u
#define EACH(member) for (const sb_member *member = members; member < members + count; member++)

static const sb_blake2s_domain KEY = {"key", N}, TAG = {"tag", N};
static void *volatile lost;

static bool is(const char *fault) {
    static const char *planted;
    if (!planted) {
        planted = getenv("PLANTED") ? getenv("PLANTED") : "";
    }
    return strcmp(planted, fault) == 0;
}

static void tag_of(uint8_t *tag, const uint8_t *key, const uint8_t *context, size_t context_bytes,
                   const uint8_t *message, size_t message_bytes) {
    sb_blake2s_hash_joined(tag, &KEY, key, N, context, context_bytes);
    sb_blake2s_hash_joined(tag, &TAG, tag, N, message, message_bytes);
}

int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_random_bytes(random, keys->secret_key, N);
    memcpy(keys->public_key, keys->secret_key, N);
    return SB_OK;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    if (is("no empty message") && message_bytes == 0) {
        return SB_ERROR_MESSAGE;
    }
    tag_of(signature, signer->secret_key, signer->context, signer->context_bytes, message,
           message_bytes);
    *signature_bytes = N;
    return SB_OK;
}

static void count_one(const sb_verifier *verifier) {
    sb_store_le32(verifier->state, sb_load_le32(verifier->state) + 1);
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    uint8_t tag[N];
    tag_of(tag, verifier->public_key, verifier->context, verifier->context_bytes, message,
           message_bytes);
    if (signature_bytes != N || !sb_equal(tag, signature, N)) {
        return SB_ERROR_INVALID;
    }
    count_one(verifier);
    return SB_OK;
}

static void add(uint8_t sum[N], const uint8_t term[N], uint64_t weight) {
    for (size_t at = 0; at < N; at += 8) {
        const uint64_t old = sb_load_le64(sum + at), word = sb_load_le64(term + at);
        const uint64_t total = (uint64_t)(((__uint128_t)word * weight + old) % PRIME);
        sb_store_le64(sum + at, is("xor") ? old ^ word : total);
    }
}

static void add_expected(uint8_t sum[N], const sb_member *member, uint64_t weight) {
    const sb_verifier *verifier = member->verifier;
    uint8_t tag[N];
    if (is("over-read")) {
        (void)((const volatile uint8_t *)member->message)[member->message_bytes];
    }
    tag_of(tag, verifier->public_key, verifier->context,
           is("no context") ? 0 : verifier->context_bytes, member->message, member->message_bytes);
    add(sum, tag, weight);
}

static int conclude(bool valid, const sb_member *members, size_t count) {
    if (is("past the members")) {
        (void)((const volatile sb_member *)members)[count].message_bytes;
    }
    const sb_member *last = &members[count - 1];
    const bool one_message = last->verifier != members->verifier && last->message_bytes > 1 &&
                             last->message_bytes == members->message_bytes &&
                             sb_equal(last->message, members->message, last->message_bytes);
    valid = one_message && is("short cut") ? true : valid && !(one_message && is("distinct"));
    valid &= !(is("at most 64") && count > 64);
    lost = is("leaks") && !valid && count > 64 ? malloc(104) : NULL;
    EACH(member) {
        if ((valid || is("eager state")) && !is("idle state")) {
            count_one(member->verifier);
        }
    }
    return valid ? SB_OK : SB_ERROR_INVALID;
}

/* ---- Aggregates ---------------------------------------------------------------------------- */

static uint64_t weight_at(size_t place) {
#ifdef OTHER
    if (is("another format")) {
        return 2;
    }
#endif
    return is("keeps order") ? place + 1 : !(is("skips the middle") && place == 33);
}

int sb_aggregate(uint8_t *aggregate, size_t *aggregate_bytes, const sb_member *members,
                 size_t count) {
    if (!is("unwritten")) {
        memset(aggregate, 0, N + is("overruns"));
    }
    EACH(member) {
        if (is("signs anew")) {
            add_expected(aggregate, member, 1);
        } else if (is("reads a prefix") && member->signature_bytes > N) {
            add(aggregate, member->signature, 1);
        } else if (member->signature_bytes == N) {
            add(aggregate, member->signature, weight_at((size_t)(member - members)));
        } else {
            return SB_ERROR_INVALID;
        }
    }
    if (is("aggregating counts")) {
        count_one(members->verifier);
    }
    *aggregate_bytes = N + is("too long");
    return SB_OK;
}

int sb_verify_aggregate(const uint8_t *aggregate, size_t aggregate_bytes, const sb_member *members,
                        size_t count) {
    uint8_t sum[N] = {0};
    if (is("loose length") ? aggregate_bytes < N : aggregate_bytes != N) {
        return SB_ERROR_INVALID;
    }
    EACH(member) {
        add_expected(sum, member, weight_at((size_t)(member - members)));
    }
    return conclude(sb_equal(sum, aggregate, N - is("loose end")), members, count);
}

/* ---- Batches ------------------------------------------------------------------------------- */

static uint64_t coefficient(sb_random *random, size_t place, size_t count) {
    static uint64_t drawn[64];
    if (is("plain sum") || (is("plain sum when large") && count > 64)) {
        return 1;
    }
    if (is("counted coefficients")) {
        return place + 1;
    }
    if (is("fixed coefficients")) {
        return 0x9E3779B97F4A7C15u * (place + 1) * (place + 1) * (place + 1) % 0x7FFFFFFFFFFFFFE7u;
    }
    if (place < 64 || !is("repeated coefficients")) {
        sb_random_bytes(random, (uint8_t *)&drawn[place % 64], 8);
    }
    return drawn[place % 64];
}

int sb_verify_batch(const sb_member *members, size_t count) {
    uint8_t given[N] = {0}, expected[N] = {0};
    uint8_t *volatile seen = (uint8_t[64]){0};
    const size_t whole = is("drops the last chunk") && count > 64 ? 64 : count;
    for (size_t i = 0; i < whole; i++) {
        const uint64_t weight = coefficient(members->verifier->random, i, count);
        seen[is("small array") ? i : 0] = 1;
        if (is("loose length") ? members[i].signature_bytes < N : members[i].signature_bytes != N) {
            return SB_ERROR_INVALID;
        }
        if (is("no repeats") && i > 0 &&
            sb_equal(members[i - 1].signature, members[i].signature, N)) {
            return SB_ERROR_INVALID;
        }
        add(given, members[i].signature, weight);
        add_expected(expected, &members[i], weight);
    }
    return conclude(sb_equal(given, expected, N), members, count);
}
