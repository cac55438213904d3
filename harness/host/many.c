#include "many.h"

#include <stdlib.h>

#include "commands.h"
#include "stopwatch.h"
#include "system.h"

#define MOST_KEYS 4096
#define MOST_ROOM ((uint32_t)1 << 28)

static sb_keyring *keys[MOST_KEYS];
static size_t key_count;
size_t sb_aggregate_room;

sb_result sb_command_keep_verifier(const sb_keyring *ring) {
    uint32_t number;
    if (!sb_frame_finish(&number, sizeof number) || !ring->verifier_loaded || number > key_count ||
        number >= MOST_KEYS) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    while (key_count > number) {
        sb_keyring_free(keys[--key_count]);
    }
    sb_keyring *kept = sb_keyring_new(ring->signer.random, sb_keep_public_key(ring));
    sb_keyring_copy_secrets(kept, ring);
    kept->context = sb_allocate(ring->verifier.context_bytes);
    kept->verifier.context =
        memcpy(kept->context, ring->verifier.context, ring->verifier.context_bytes);
    kept->verifier.context_bytes = ring->verifier.context_bytes;
    int status = sb_keyring_load_verifier(kept);
    status = status == SB_OK ? sb_keyring_load_holders(kept) : status;
    if (status == SB_OK) {
        keys[key_count++] = kept;
    } else {
        sb_keyring_free(kept);
    }
    return sb_returned(status);
}

/* A byte string of exactly its length, so that a sanitizer sees any read past it. */
typedef struct {
    uint8_t *data;
    uint8_t *original; /* as it was before the plugin saw it */
    size_t bytes;
} input;

/* What one call works on. */
typedef struct {
    sb_verifier *verifiers; /* by key */
    sb_member *members;
    size_t count;
    input *inputs; /* the aggregate, then each member's signature and message */
    uint8_t *made; /* by sb_aggregate */
    uint8_t *prepared;
} group;

static input read_input(void) {
    uint32_t bytes = 0;
    sb_frame_read(&bytes, sizeof bytes);
    /* A length past the frame's end spoils the frame, and then nothing is read. */
    const size_t held = bytes <= sb_frame_left() ? bytes : 0;
    const input read = {sb_allocate(held), sb_allocate(held), held};
    sb_frame_read(read.original, bytes);
    memcpy(read.data, read.original, held);
    return read;
}

/* Returns whether all its keys exist. The group must be closed either way. */
static bool open_group(sb_call *call, const sb_many_plan *plan) {
    group *opened = call->subject = sb_allocate(sizeof *opened);
    *opened = (group){
        .verifiers = sb_allocate(key_count * sizeof(sb_verifier)),
        .members = sb_allocate(plan->members * sizeof(sb_member)),
        .count = plan->members,
        .inputs = sb_allocate((1 + 2 * (size_t)plan->members) * sizeof(input)),
        .made = sb_allocate_guarded(plan->room),
        .prepared = sb_allocate_guarded(SB_PREPARED_BYTES),
    };
    for (size_t key = 0; key < key_count; key++) {
        sb_verifier *verifier = &opened->verifiers[key];
        *verifier = keys[key]->verifier;
        verifier->state = sb_allocate_guarded(SB_VERIFIER_STATE_BYTES);
        memcpy(verifier->state, keys[key]->verifier.state, SB_VERIFIER_STATE_BYTES);
        verifier->prepared = opened->prepared;
    }
    input *next = opened->inputs;
    *next++ = read_input();
    call->signature_bytes = opened->inputs[0].bytes;
    bool known = true;
    for (sb_member *member = opened->members; member < opened->members + plan->members; member++) {
        uint32_t key = 0;
        sb_frame_read(&key, sizeof key);
        known &= key < key_count;
        const input signature = *next++ = read_input();
        const input message = *next++ = read_input();
        *member = (sb_member){&opened->verifiers[known ? key : 0], signature.data, signature.bytes,
                              message.data, message.bytes};
        call->signature_bytes += signature.bytes;
    }
    return known;
}

/* Returns what the plugin did wrong to it. */
static uint8_t close_group(group *closed, const sb_many_plan *plan) {
    bool intact = sb_still_guarded(closed->prepared, SB_PREPARED_BYTES), unchanged = true;
    for (size_t key = 0; key < key_count; key++) {
        intact &= sb_still_guarded(closed->verifiers[key].state, SB_VERIFIER_STATE_BYTES) &&
                  sb_keyring_intact(keys[key]);
        free(closed->verifiers[key].state);
    }
    for (input *one = closed->inputs; one <= closed->inputs + 2 * closed->count; one++) {
        unchanged &= memcmp(one->data, one->original, one->bytes) == 0;
        free(one->data);
        free(one->original);
    }
    const bool overran = !sb_still_guarded(closed->made, plan->room);
    free(closed->verifiers);
    free(closed->members);
    free(closed->inputs);
    free(closed->made);
    free(closed->prepared);
    free(closed);
    if (overran) {
        return SB_FAULT_OVERRUN;
    }
    return !intact ? SB_FAULT_BUFFER : !unchanged ? SB_FAULT_MESSAGE : SB_FAULT_NONE;
}

static void aggregate_step(sb_call *call) {
    const group *all = call->subject;
    call->status = sb_aggregate(all->made, &call->signature_bytes, all->members, all->count);
}

static void verify_aggregate_step(sb_call *call) {
    const group *all = call->subject;
    call->status =
        sb_verify_aggregate(all->inputs[0].data, all->inputs[0].bytes, all->members, all->count);
}

static void verify_batch_step(sb_call *call) {
    const group *all = call->subject;
    call->status = sb_verify_batch(all->members, all->count);
}

static void verify_each_step(sb_call *call) {
    const group *all = call->subject;
    int status = SB_OK;
    for (const sb_member *one = all->members; one < all->members + all->count; one++) {
        memset(all->prepared, 0, SB_PREPARED_BYTES);
        for (unsigned operation = 0; operation != SB_OPERATIONS && status == SB_OK; operation++) {
            status = sb_prepare(one->verifier, operation, all->prepared, one->signature,
                                one->signature_bytes, one->message, one->message_bytes);
        }
        if (status == SB_OK) {
            status = sb_verify(one->verifier, one->signature, one->signature_bytes, one->message,
                               one->message_bytes);
        }
    }
    call->status = status;
}

/* NULL if the plugin has no such operation. No elements are built for a verifier here. */
static sb_step *step_of(uint32_t operation) {
    switch (operation) {
    case SB_TIMED_AGGREGATE:
        return SB_AGGREGATES ? aggregate_step : NULL;
    case SB_TIMED_VERIFY_AGGREGATE:
        return SB_AGGREGATES ? verify_aggregate_step : NULL;
    case SB_TIMED_VERIFY_BATCH:
        return SB_BATCHES ? verify_batch_step : NULL;
    case SB_TIMED_VERIFY_EACH:
        return SB_ELEMENT_BYTES ? NULL : verify_each_step;
    default:
        return NULL;
    }
}

static bool can_run(const sb_many_plan *plan) {
    const uint64_t least_bytes = 3 * sizeof(uint32_t);
    return step_of(plan->operation) && key_count > 0 && plan->calls > 0 && plan->batch > 0 &&
           plan->calls % plan->batch == 0 && plan->members > 0 &&
           (uint64_t)plan->calls * plan->room <= MOST_ROOM &&
           (uint64_t)plan->calls * plan->members <= sb_frame_left() / least_bytes;
}

static sb_result send_aggregates(const sb_call *calls, const sb_many_plan *plan) {
    for (const sb_call *call = calls; call < calls + plan->calls; call++) {
        if (call->signature_bytes > plan->room) {
            return sb_faulted(SB_FAULT_LENGTH);
        }
        sb_frame_send(SB_REPLY_SIGNATURE, ((group *)call->subject)->made, call->signature_bytes);
    }
    return sb_returned(SB_OK);
}

static sb_result run(sb_call *calls, const sb_many_plan *plan) {
    const sb_result result = sb_stopwatch_run(plan->operation, step_of(plan->operation), calls,
                                              plan->calls, plan->batch);
    if (plan->operation == SB_TIMED_AGGREGATE) {
        return sb_succeeded(result) ? send_aggregates(calls, plan) : result;
    }
    const group *last = calls[plan->calls - 1].subject;
    for (size_t key = 0; SB_VERIFIER_STATE_BYTES > 0 && key < key_count; key++) {
        sb_frame_send(SB_REPLY_VERIFIER_STATE, last->verifiers[key].state, SB_VERIFIER_STATE_BYTES);
    }
    return result;
}

sb_result sb_time_many(void) {
    sb_many_plan plan = {0};
    sb_frame_read(&plan, sizeof plan);
    if (!can_run(&plan)) {
        sb_frame_finish(NULL, 0);
        return sb_faulted(SB_FAULT_FRAME);
    }
    sb_aggregate_room = plan.room;
    sb_call *calls = sb_allocate(plan.calls * sizeof *calls);
    bool known = true;
    for (size_t i = 0; i < plan.calls; i++) {
        known &= open_group(&calls[i], &plan);
    }
    sb_result result =
        sb_frame_finish(NULL, 0) && known ? run(calls, &plan) : sb_faulted(SB_FAULT_FRAME);
    for (size_t i = 0; i < plan.calls; i++) {
        const uint8_t fault = close_group(calls[i].subject, &plan);
        result = fault == SB_FAULT_NONE ? result : sb_faulted(fault);
    }
    free(calls);
    return sb_stopwatch_finish(result);
}
