#include "signers.h"

#include "input.h"

/* The worker is not told which role enrols, so the key gets room for that of any. */
static size_t room_for_key(size_t key_bytes) {
    size_t room = key_bytes;
    SB_EACH_ROLE(role) {
        room = sb_role_shapes[role].key_bytes > room ? sb_role_shapes[role].key_bytes : room;
    }
    return room;
}

static bool is_a_key_length(size_t bytes) {
    bool found = false;
    SB_EACH_ROLE(role) {
        found |= bytes == sb_role_shapes[role].key_bytes;
    }
    return found;
}

sb_result sb_command_enrol(const sb_keyring *ring) {
    uint64_t signer = 0;
    sb_frame_read(&signer, sizeof signer);
    const size_t key_bytes = sb_frame_left();
    uint8_t *role_key = sb_allocate(room_for_key(key_bytes));
    sb_keyring *fresh = sb_keyring_new(ring->signer.random, NULL);
    sb_result result = sb_faulted(SB_FAULT_FRAME);
    if (sb_frame_finish(role_key, key_bytes) && SB_SIGNERS > 1 && is_a_key_length(key_bytes)) {
        result = sb_returned(sb_enrol(&fresh->keys, role_key, signer));
    }
    if (!sb_keyring_intact(fresh)) {
        result = sb_faulted(SB_FAULT_BUFFER);
    }
    if (sb_succeeded(result)) {
        sb_frame_send(SB_REPLY_PART, fresh->keys.secret_key, SB_SECRET_KEY_BYTES);
        sb_frame_send(SB_REPLY_PART, fresh->keys.secret_table, SB_SECRET_TABLE_BYTES);
        sb_frame_send(SB_REPLY_PART, fresh->keys.state, SB_STATE_BYTES);
    }
    sb_keyring_free(fresh);
    free(role_key);
    return result;
}

sb_result sb_command_signer_of(void) {
    sb_signed_input input;
    uint64_t signer = 0;
    sb_result result = sb_faulted(SB_FAULT_FRAME);
    if (sb_read_signed_input(&input) && SB_SIGNERS > 1) {
        result = sb_returned(sb_signer_of(&signer, input.signature, input.signature_bytes));
    }
    sb_frame_send(SB_REPLY_ORIGIN, &signer, sizeof signer);
    sb_free_signed_input(&input);
    return result;
}
