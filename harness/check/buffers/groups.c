/* Aggregates and batches, on copies of their arguments. */
#include <stdlib.h>

#include "check/wrap.h"
#include "many.h"
#include "system.h"
#include "verifier.h"

#if SB_AGGREGATES || SB_BATCHES

SB_WRAPS(sb_aggregate);
SB_WRAPS(sb_verify_aggregate);
SB_WRAPS(sb_verify_batch);

typedef struct {
    sb_copy *signature;
    sb_copy *message;
    sb_copy *state;       /* only for the first member under its key */
    sb_verifier verifier; /* likewise */
} member_copies;

typedef struct {
    member_copies *copies;
    sb_member *moved;
    sb_copy *array; /* of `moved` */
    size_t count;
} call;

static call begin(const char *function, const sb_member *members, size_t count) {
    member_copies *copies = sb_allocate(count * sizeof *copies);
    sb_member *moved = sb_allocate(count * sizeof *moved);
    for (size_t i = 0; i < count; i++) {
        const sb_member *own = &members[i];
        size_t first = 0;
        while (members[first].verifier != own->verifier) {
            first++;
        }
        if (first == i) {
            copies[i].state =
                sb_copy_of("a verifier's state", own->verifier->state, SB_VERIFIER_STATE_BYTES);
            copies[i].verifier = sb_moved_verifier(own->verifier, sb_copy_data(copies[i].state));
        }
        copies[i].signature =
            sb_copy_of("a member's signature", own->signature, own->signature_bytes);
        copies[i].message = sb_copy_of("a member's message", own->message, own->message_bytes);
        moved[i] =
            (sb_member){&copies[first].verifier, sb_copy_data(copies[i].signature),
                        own->signature_bytes, sb_copy_data(copies[i].message), own->message_bytes};
    }
    sb_copy_enter(function);
    return (call){copies, moved, sb_copy_of_array("the members", moved, count * sizeof *moved),
                  count};
}

static const sb_member *members_of(const call *moved) {
    return (const void *)sb_copy_data(moved->array);
}

static void end(const call *moved, bool states_may_change) {
    sb_copy_end_input(moved->array);
    for (member_copies *own = moved->copies; own < moved->copies + moved->count; own++) {
        sb_copy_end_input(own->signature);
        sb_copy_end_input(own->message);
        if (own->state) {
            sb_expect_public_key_unchanged(&own->verifier);
            sb_copy_end_state(own->state, states_may_change);
        }
    }
    free(moved->copies);
    free(moved->moved);
}

#endif

#if SB_AGGREGATES
int __wrap_sb_aggregate(uint8_t *aggregate, size_t *aggregate_bytes, const sb_member *members,
                        size_t count) {
    const call moved = begin("sb_aggregate", members, count);
    sb_copy *out = sb_copy_of_junk("the aggregate", aggregate, sb_aggregate_room);
    const int status =
        __real_sb_aggregate(sb_copy_data(out), aggregate_bytes, members_of(&moved), count);
    sb_copy_end_output(out);
    end(&moved, false);
    return status;
}

int __wrap_sb_verify_aggregate(const uint8_t *aggregate, size_t aggregate_bytes,
                               const sb_member *members, size_t count) {
    const call moved = begin("sb_verify_aggregate", members, count);
    sb_copy *in = sb_copy_of("the aggregate", aggregate, aggregate_bytes);
    const int status =
        __real_sb_verify_aggregate(sb_copy_data(in), aggregate_bytes, members_of(&moved), count);
    sb_copy_end_input(in);
    end(&moved, status == SB_OK);
    return status;
}
#endif

#if SB_BATCHES
int __wrap_sb_verify_batch(const sb_member *members, size_t count) {
    const call moved = begin("sb_verify_batch", members, count);
    const int status = __real_sb_verify_batch(members_of(&moved), count);
    end(&moved, status == SB_OK);
    return status;
}
#endif
