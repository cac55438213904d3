/* Fuzzes a plugin. It makes a key and a signature, and an input then replaces one part of them:
 * its first byte says which, and the rest is the content. A part of fixed size keeps its genuine
 * end if the content is shorter. In aggregates and batches that signature is the first member, and
 * the key's next one follows it. */
#include "entry.h"
#include "host/roles.h"
#include "optional.h"
#include "random.h"

/* The parts before PUBLIC_KEY may have any length. */
enum {
    SIGNATURE,
    MESSAGE,
    REQUEST,
    REPLY,
    AGGREGATE,
    PUBLIC_KEY,
    VERIFIER_STATE,
    HOLDER_KEY,
    SECRET_KEY,
    SECRET_TABLE,
    STATE,
    PARTS,
};
static const char *const NAMES[PARTS] = {
    "signature",      "message",    "request",    "reply",        "aggregate", "public-key",
    "verifier-state", "holder-key", "secret-key", "secret-table", "state",
};

#define BATCH_MEMBERS 9

typedef struct {
    uint8_t *data;
    size_t bytes;
} part;

struct sb_sink {
    uint8_t *signature;
    size_t bytes;
};

static part genuine[PARTS];
static part current[PARTS];
static uint8_t *role_keys[SB_ROLES + 1];
static sb_holder *holders[SB_ROLES + 1];
static sb_holder *subject; /* the holder whose key, requests and replies are fuzzed */
static unsigned fuzzed_parts;
static sb_random stream;
static sb_verifier verifier;
static part next_signature, next_message;

static part part_of(const void *content, size_t bytes) {
    return (part){exact(content, bytes), bytes};
}

static bool same(part first, part second) {
    return first.bytes == second.bytes && memcmp(first.data, second.data, first.bytes) == 0;
}

static size_t least(size_t first, size_t second) {
    return first < second ? first : second;
}

/* ---- What the harness gives to a plugin ---------------------------------------------------- */

void sb_sink_write(sb_sink *sink, const uint8_t *data, size_t bytes) {
    memcpy(sink->signature + sink->bytes, data, bytes);
    sink->bytes += bytes;
}

const uint8_t *sb_public_slice(const sb_verifier *asking, uint64_t index) {
    const uint64_t slices = SB_PUBLIC_SLICE_BYTES ? SB_CAPACITY : 0;
    return index < slices ? asking->public_key + SB_PUBLIC_KEY_BYTES + index * SB_PUBLIC_SLICE_BYTES
                          : NULL;
}

int sb_blame(const sb_verifier *asking, unsigned role, unsigned number) {
    (void)asking, (void)role, (void)number;
    return SB_ERROR_ROLE;
}

static int serve(const sb_holder *holder, sb_exchange *exchange) {
    const int status = sb_serve(holder, exchange->reply, &exchange->reply_bytes, exchange->request,
                                exchange->request_bytes);
    require(status != SB_OK || exchange->reply_bytes <= sb_role_shapes[holder->role].reply_bytes,
            "a reply is longer than declared");
    return status;
}

static void intercept(sb_exchange *exchange) {
    if (!genuine[REPLY].data) {
        genuine[REQUEST] = part_of(exchange->request, exchange->request_bytes);
        genuine[REPLY] = part_of(exchange->reply, exchange->reply_bytes);
    } else if (current[REPLY].data != genuine[REPLY].data) {
        const size_t room = sb_role_shapes[subject->role].reply_bytes;
        exchange->reply_bytes = least(current[REPLY].bytes, room);
        memcpy(exchange->reply, current[REPLY].data, exchange->reply_bytes);
    }
}

int sb_ask(const sb_verifier *asking, unsigned role, sb_exchange *exchanges) {
    SB_EACH_HOLDER(holder, holders, role) {
        if (serve(holder, &exchanges[holder->number]) != SB_OK) {
            return sb_blame(asking, role, holder->number);
        }
        if (holder == subject) {
            intercept(&exchanges[holder->number]);
        }
    }
    return SB_OK;
}

/* ---- The plugin's work on the current parts ------------------------------------------------ */

static int sign_loaded(const sb_signer *signer, sb_sink *sink) {
    const part message = current[MESSAGE];
#if SB_CAPACITY
    const uint64_t index = sb_index(signer);
#endif
#if SB_STREAMS
    const int status = sb_sign_stream(signer, sink, message.data, message.bytes);
#else
    const int status = sb_sign(signer, sink->signature, &sink->bytes, message.data, message.bytes);
#endif
    if (status != SB_OK) {
        require(same((part){signer->state, SB_STATE_BYTES}, current[STATE]),
                "a signer failed, but changed its state");
        return status;
    }
    require(sink->bytes <= SB_SIGNATURE_BYTES, "a signature is longer than declared");
#if SB_CAPACITY
    require(index < SB_CAPACITY, "a signer signed past its capacity");
#if SB_UPDATES_KEY
    require(sb_index(signer) == index, "signing moved the index of a key that is updated apart");
    const part before = part_of(signer->state, SB_STATE_BYTES);
    const int updated = sb_update_key(signer);
    require(updated == SB_OK || same((part){signer->state, SB_STATE_BYTES}, before),
            "an update failed, but changed the state");
    free(before.data);
    if (updated != SB_OK) {
        return updated;
    }
#endif
    require(sb_index(signer) == index + 1, "the index did not advance by one");
#endif
    return status;
}

/* The signature is empty if the signer refuses. `new_state` may be NULL. */
static part sign(uint8_t *new_state) {
    sb_sink sink = {exact(NULL, SB_SIGNATURE_BYTES), 0};
    sb_signer signer = {.secret_key = current[SECRET_KEY].data,
                        .secret_table = (sb_flash)current[SECRET_TABLE].data,
                        .cache = exact(NULL, SB_SIGNER_CACHE_BYTES),
                        .random = &stream,
                        .context = (const uint8_t *)""};
    int status = sb_load_signer ? sb_load_signer(&signer) : SB_OK;
    if (status == SB_OK) {
        signer.state = exact(current[STATE].data, SB_STATE_BYTES);
        status = sign_loaded(&signer, &sink);
        if (new_state) {
            memcpy(new_state, signer.state, SB_STATE_BYTES);
        }
        if (sb_unload_signer) {
            sb_unload_signer(&signer);
        }
    }
    const part signature = part_of(sink.signature, status == SB_OK ? sink.bytes : 0);
    free(sink.signature);
    free(signer.state);
    free(signer.cache);
    return signature;
}

static void try_recovery(const sb_verifier *loaded, part signature, part message) {
    const size_t carried = least(message.bytes, SB_RECOVERED_BYTES);
    part head = part_of(NULL, SB_RECOVERED_BYTES);
    const int status = sb_recover(loaded, head.data, &head.bytes, signature.data, signature.bytes,
                                  message.data + carried, message.bytes - carried);
    require(status != SB_OK || same(signature, genuine[SIGNATURE]),
            "a changed signature gave a message");
    free(head.data);
}

static bool accepts(sb_verifier loaded) {
    const part signature = current[SIGNATURE];
    const part message = current[MESSAGE];
    uint8_t *prepared = exact(NULL, SB_PREPARED_BYTES);
    loaded.prepared = prepared;
    loaded.state = exact(current[VERIFIER_STATE].data, SB_VERIFIER_STATE_BYTES);
    int status = SB_OK;
    for (unsigned operation = 0; operation != SB_OPERATIONS && status == SB_OK; operation++) {
        status = sb_prepare(&loaded, operation, prepared, signature.data, signature.bytes,
                            message.data, message.bytes);
    }
    if (status == SB_OK) {
        status = sb_verify(&loaded, signature.data, signature.bytes, message.data, message.bytes);
    }
    const part state = {loaded.state, SB_VERIFIER_STATE_BYTES};
    require(status == SB_OK || same(state, current[VERIFIER_STATE]),
            "a verifier rejected, but changed its state");
    if (SB_RECOVERED_BYTES) {
        try_recovery(&loaded, signature, message);
    }
    if (SB_SIGNERS > 1) {
        sb_signer_of(&(uint64_t){0}, signature.data, signature.bytes);
    }
    free(loaded.state);
    free(prepared);
    return status == SB_OK;
}

/* Only a verifier without state is sure to take one member many times. Returns their number. */
static size_t fill_group(sb_member *members, const sb_verifier *loaded, size_t most,
                         bool with_signatures) {
    const size_t count = least(most, SB_CAPACITY == 1 ? 1 : SB_VERIFIER_STATE_BYTES ? 2 : most);
    for (size_t i = 0; i < count; i++) {
        const part signature = i ? next_signature : current[SIGNATURE];
        const part message = i ? next_message : current[MESSAGE];
        members[i] = (sb_member){loaded, signature.data, with_signatures ? signature.bytes : 0,
                                 message.data, message.bytes};
    }
    return count;
}

/* Verifies the group as a batch, or else with this aggregate. */
static bool accepts_group(sb_verifier loaded, const part *aggregate) {
    sb_member members[BATCH_MEMBERS];
    const size_t count = fill_group(members, &loaded, aggregate ? 2 : BATCH_MEMBERS, !aggregate);
    loaded.state = exact(current[VERIFIER_STATE].data, SB_VERIFIER_STATE_BYTES);
    const int status = aggregate
                           ? sb_verify_aggregate(aggregate->data, aggregate->bytes, members, count)
                           : sb_verify_batch(members, count);
    require(status == SB_OK ||
                same((part){loaded.state, SB_VERIFIER_STATE_BYTES}, current[VERIFIER_STATE]),
            "a verifier rejected a group, but changed its state");
    free(loaded.state);
    return status == SB_OK;
}

/* Its data is NULL if a member is refused. */
static part aggregate_group(sb_verifier loaded) {
    sb_member members[2];
    const size_t count = fill_group(members, &loaded, 2, true);
    loaded.state = current[VERIFIER_STATE].data;
    part room = part_of(NULL, SB_FUZZ_AGGREGATE_BYTES), made = {NULL, 0};
    if (sb_aggregate(room.data, &room.bytes, members, count) == SB_OK) {
        require(room.bytes <= SB_FUZZ_AGGREGATE_BYTES, "an aggregate is longer than declared");
        made = part_of(room.data, room.bytes);
    }
    free(room.data);
    return made;
}

/* With `is_judged`, the key and its state are genuine, and so the right verdicts are known. */
static void try_groups(sb_verifier loaded, bool is_judged) {
    const bool has_message = same(current[MESSAGE], genuine[MESSAGE]);
    const bool is_genuine = has_message && same(current[SIGNATURE], genuine[SIGNATURE]);
    if (SB_BATCHES) {
        require(accepts_group(loaded, NULL) == is_genuine || !is_judged,
                "a batch with a changed member was accepted, or the genuine one was not");
    }
    if (SB_AGGREGATES) {
        memset(&stream, 0, sizeof stream);
        const part made = aggregate_group(loaded);
        const bool accepted = made.data && accepts_group(loaded, &made);
        require(accepted == (has_message && made.data && same(made, genuine[AGGREGATE])) ||
                    !is_judged,
                "the aggregate of a changed member was accepted, or the genuine one was not");
        free(made.data);
    }
}

static int load_verifier(sb_verifier *fresh) {
    *fresh = (sb_verifier){.public_key = current[PUBLIC_KEY].data,
                           .cache = exact(NULL, SB_VERIFIER_CACHE_BYTES),
                           .random = &stream,
                           .context = (const uint8_t *)""};
    return sb_load_verifier ? sb_load_verifier(fresh) : SB_OK;
}

static int load_holder(sb_holder *fresh, unsigned role, unsigned number, const uint8_t *key) {
    *fresh = (sb_holder){role, number, key, exact(NULL, sb_role_shapes[role].cache_bytes), &stream};
    return sb_load_holder && sb_role_shapes[role].request_bytes ? sb_load_holder(fresh) : SB_OK;
}

static void try_public_key(void) {
    sb_verifier fresh;
    if (load_verifier(&fresh) == SB_OK) {
        accepts(fresh);
        try_groups(fresh, false);
        if (sb_unload_verifier) {
            sb_unload_verifier(&fresh);
        }
    }
    free(fresh.cache);
}

static void try_request(const sb_holder *holder) {
    const sb_role_shape *shape = &sb_role_shapes[holder->role];
    const part request = current[REQUEST];
    sb_exchange exchange = {request.data, request.bytes, exact(NULL, shape->reply_bytes), 0};
    if (request.bytes <= shape->request_bytes) {
        serve(holder, &exchange);
    }
    free(exchange.reply);
}

static void try_holder_key(void) {
    sb_holder fresh;
    if (load_holder(&fresh, subject->role, subject->number, current[HOLDER_KEY].data) == SB_OK) {
        try_request(&fresh);
        if (sb_unload_holder) {
            sb_unload_holder(&fresh);
        }
    }
    free(fresh.cache);
}

static void try_part(unsigned which) {
    if (which == SIGNATURE || which == MESSAGE) {
        require(accepts(verifier) == same(current[which], genuine[which]),
                "a changed signature or message was accepted, or the genuine one was not");
        try_groups(verifier, true);
    } else if (which == AGGREGATE) {
        require(accepts_group(verifier, &current[which]) == same(current[which], genuine[which]),
                "a changed aggregate was accepted, or the genuine one was not");
    } else if (which == REPLY || which == VERIFIER_STATE) {
        accepts(verifier);
        try_groups(verifier, false);
    } else if (which == REQUEST) {
        try_request(subject);
    } else if (which == PUBLIC_KEY) {
        try_public_key();
    } else if (which == HOLDER_KEY) {
        try_holder_key();
    } else {
        free(sign(NULL).data);
    }
}

/* ---- The entry ----------------------------------------------------------------------------- */

static void make_keys(void) {
    const size_t slices = (size_t)SB_PUBLIC_SLICE_BYTES * SB_CAPACITY;
    genuine[PUBLIC_KEY] = part_of(NULL, SB_PUBLIC_KEY_BYTES + slices);
    genuine[SECRET_KEY] = part_of(NULL, SB_SECRET_KEY_BYTES);
    genuine[SECRET_TABLE] = part_of(NULL, SB_SECRET_TABLE_BYTES);
    genuine[STATE] = part_of(NULL, SB_STATE_BYTES);
    genuine[VERIFIER_STATE] = part_of(NULL, SB_VERIFIER_STATE_BYTES);
    SB_EACH_ROLE(role) {
        role_keys[role] = exact(NULL, sb_role_keys_bytes(role));
    }
    const sb_keys keys = {genuine[PUBLIC_KEY].data,     genuine[SECRET_KEY].data,
                          genuine[SECRET_TABLE].data,   genuine[STATE].data,
                          genuine[VERIFIER_STATE].data, role_keys};
    require(sb_keygen(&stream, &keys) == SB_OK, "keygen failed");
#if SB_PUBLIC_SLICE_BYTES
    require(sb_keygen_slices(&keys, keys.public_key + SB_PUBLIC_KEY_BYTES, 0, SB_CAPACITY) == SB_OK,
            "keygen failed");
#endif
}

static void load_holders(unsigned role) {
    const sb_role_shape *shape = &sb_role_shapes[role];
    holders[role] = (sb_holder *)exact(NULL, shape->holders * sizeof(sb_holder));
    for (unsigned number = 0; number < shape->holders; number++) {
        const uint8_t *key = role_keys[role] + number * shape->key_bytes;
        require(load_holder(&holders[role][number], role, number, key) == SB_OK,
                "a genuine holder's key was refused");
    }
    if (sb_serve && shape->request_bytes && !subject) {
        subject = holders[role];
        genuine[HOLDER_KEY] = part_of(subject->key, shape->key_bytes);
    }
}

static void make_group(uint8_t *next_state) {
    current[MESSAGE] = next_message = part_of("next", 4);
    current[STATE].data = next_state;
    next_signature = sign(NULL);
    memcpy(current, genuine, sizeof current);
    if (SB_AGGREGATES) {
        memset(&stream, 0, sizeof stream);
        genuine[AGGREGATE] = aggregate_group(verifier);
        require(genuine[AGGREGATE].data, "genuine signatures were not aggregated");
    }
    try_groups(verifier, true);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    (void)argument_count, (void)arguments;
    static const char message[] = "longer than any head that a signature carries";
    fuzzed_parts = getenv("SB_FUZZ_NO_SIGNER") ? SECRET_KEY : PARTS;
    make_keys();
    SB_EACH_ROLE(role) {
        load_holders(role);
    }
    genuine[MESSAGE] = part_of(message, sizeof message);
    memcpy(current, genuine, sizeof current);
    uint8_t *next_state = exact(NULL, SB_STATE_BYTES);
    current[SIGNATURE] = genuine[SIGNATURE] = sign(next_state);
    require(load_verifier(&verifier) == SB_OK && accepts(verifier),
            "the genuine signature was rejected");
    if (SB_AGGREGATES || SB_BATCHES) {
        make_group(next_state);
    }
    free(next_state);
    for (uint8_t which = 0; which < PARTS; which++) {
        if (genuine[which].bytes) {
            write_seed(NAMES[which], which, genuine[which].data, genuine[which].bytes);
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t bytes) {
    if (bytes == 0 || input[0] >= fuzzed_parts || !genuine[input[0]].bytes) {
        return 0;
    }
    const unsigned which = input[0];
    const part content = {(uint8_t *)input + 1, bytes - 1};
    const part base = which < PUBLIC_KEY ? content : genuine[which];
    memcpy(current, genuine, sizeof current);
    current[which] = part_of(base.data, base.bytes);
    memcpy(current[which].data, content.data, least(content.bytes, base.bytes));
    memset(&stream, 0, sizeof stream);
    try_part(which);
    free(current[which].data);
    return 0;
}
