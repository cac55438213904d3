/* The host worker: one plugin in a process of its own, driven over standard input and output.
 * With a CPU number as its argument it pins itself there and opens the clocks. */
#include <stdlib.h>

#include "commands.h"
#include "elements.h"
#include "many.h"
#include "meter.h"
#include "parties.h"
#include "primitives/count/count.h"
#include "signers.h"
#include "spans.h"
#include "stack.h"
#include "system.h"
#include "timing.h"

static sb_random random_stream;
static sb_keyring *ring;
static sb_session session;

void sb_progress(uint64_t done, uint64_t total) {
    const uint64_t payload[2] = {done, total};
    sb_frame_send(SB_REPLY_PROGRESS, payload, sizeof payload);
}

static sb_result sign(void) {
    uint8_t *message = sb_allocate(sb_frame_left());
    const sb_result result = sb_session_sign(&session, message);
    free(message);
    return result;
}

static sb_result set_context(void) {
    const sb_result result = sb_command_context(ring);
    session.signer = ring->signer;
    return result;
}

static sb_result send_counts(void) {
    const sb_counts counts = sb_counts_take();
    sb_frame_send(SB_REPLY_COUNTS, &counts, sizeof counts);
    return sb_frame_receive(NULL, 0);
}

static sb_result carry_out(uint8_t command) {
    switch (command) {
    case SB_COMMAND_SIGN:
        return sign();
    case SB_COMMAND_LOAD_SIGNER:
        return sb_command_load_signer(ring);
    case SB_COMMAND_SECRET_TABLE:
        return sb_frame_receive(ring->keys.secret_table, SB_SECRET_TABLE_BYTES);
    case SB_COMMAND_VERIFIER_STATE:
        return sb_frame_receive(ring->keys.verifier_state, SB_VERIFIER_STATE_BYTES);
    case SB_COMMAND_ROLE_KEY:
        return sb_command_role_key(ring);
    case SB_COMMAND_PUBLIC_KEY:
        return sb_command_public_key(ring);
    case SB_COMMAND_KEYGEN:
        return sb_command_keygen(ring);
    case SB_COMMAND_SLICES:
        return sb_command_slices(ring);
    case SB_COMMAND_SEEK:
        return sb_command_seek(ring);
    case SB_COMMAND_LOAD_VERIFIER:
        return sb_command_load_verifier(ring);
    case SB_COMMAND_VERIFY:
    case SB_COMMAND_RECOVER:
        return sb_command_verify(ring, command == SB_COMMAND_RECOVER);
    case SB_COMMAND_STATION:
        return sb_add_station();
    case SB_COMMAND_TIME_SIGNING:
        return sb_time_signing(ring);
    case SB_COMMAND_TIME_VERIFYING:
        return sb_time_verifying(ring);
    case SB_COMMAND_TIME_KEYS:
        return sb_time_keys(ring);
    case SB_COMMAND_COUNTS:
        return send_counts();
    case SB_COMMAND_RELAY_ROLE:
        return sb_command_relay_role(ring);
    case SB_COMMAND_LOAD_HOLDER:
        return sb_command_load_holder(ring);
    case SB_COMMAND_SERVE:
        return sb_command_serve();
    case SB_COMMAND_ENROL:
        return sb_command_enrol(ring);
    case SB_COMMAND_SIGNER_OF:
        return sb_command_signer_of();
    case SB_COMMAND_SELECT:
        return sb_command_select();
    case SB_COMMAND_BUILD:
        return sb_command_build(ring);
    case SB_COMMAND_ELEMENT:
        return sb_command_element();
    case SB_COMMAND_TIME_COMMANDS:
        return sb_command_time_commands();
    case SB_COMMAND_RUN_PARTS:
        return sb_command_run_parts(ring);
    case SB_COMMAND_CONTEXT:
        return set_context();
    case SB_COMMAND_METER:
        return sb_command_meter();
    case SB_COMMAND_HEAP:
        return sb_command_heap();
    case SB_COMMAND_KEEP_VERIFIER:
        return sb_command_keep_verifier(ring);
    case SB_COMMAND_TIME_MANY:
        return sb_time_many();
    default:
        return sb_session_command(&session, command);
    }
}

static uint8_t features;

static void start(int argument_count, char **arguments) {
    sb_system_start();
    sb_stack_enlarge();
    if (argument_count > 1) {
        sb_system_pin(atoi(arguments[1]));
        features = sb_clock_open();
    }
}

/* Ahead of every constructor of the plugin and its libraries, which may print or start threads. */
#ifndef SB_FUZZING
__attribute__((used, section(".preinit_array")))
#else
__attribute__((unused))
#endif
static void (*const at_start)(int, char **) = start;

int main(void) {
    features |= (sb_load_signer ? SB_HAS_LOAD_SIGNER : 0) |
                (sb_load_verifier ? SB_HAS_LOAD_VERIFIER : 0) | (sb_seek ? SB_HAS_SEEK : 0);
    sb_stack_watch();
    ring = sb_keyring_new(&random_stream, NULL);
    session.signer = ring->signer;
    session.secret_key = ring->keys.secret_key;
    session.signature = sb_allocate(SB_SIGNATURE_ROOM);

    sb_frame_send_ready(features);
    for (;;) {
        const uint8_t command = sb_frame_open();
        sb_command_begins();
        const sb_result result = carry_out(command);
        sb_command_ends();
        sb_frame_send_done(sb_keyring_intact(ring) ? result : sb_faulted(SB_FAULT_BUFFER));
    }
}
