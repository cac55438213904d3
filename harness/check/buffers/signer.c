/* Key generation and signing, on copies of their arguments. */
#include "check/wrap.h"
#include "copy.h"
#include "roles.h"

SB_WRAPS(sb_keygen);
SB_WRAPS(sb_keygen_slices);
SB_WRAPS(sb_load_signer);
SB_WRAPS(sb_sign);
SB_WRAPS(sb_sign_stream);
SB_WRAPS(sb_update_key);
SB_WRAPS(sb_sink_write);
#pragma weak __real_sb_load_signer

static sb_copy *secret_key;
static sb_copy *secret_table;

int __wrap_sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_copy *parts[5 + SB_ROLES] = {
        sb_copy_of("the public key", keys->public_key, SB_PUBLIC_KEY_BYTES),
        sb_copy_of("the secret key", keys->secret_key, SB_SECRET_KEY_BYTES),
        sb_copy_of("the secret table", keys->secret_table, SB_SECRET_TABLE_BYTES),
        sb_copy_of("the state", keys->state, SB_STATE_BYTES),
        sb_copy_of("the verifier's state", keys->verifier_state, SB_VERIFIER_STATE_BYTES),
    };
    uint8_t *role_keys[SB_ROLES + 1] = {0};
    SB_EACH_ROLE(role) {
        parts[5 + role] =
            sb_copy_of("a role's keys", keys->role_key[role], sb_role_keys_bytes(role));
        role_keys[role] = sb_copy_data(parts[5 + role]);
    }
    const sb_keys moved = {sb_copy_data(parts[0]), sb_copy_data(parts[1]), sb_copy_data(parts[2]),
                           sb_copy_data(parts[3]), sb_copy_data(parts[4]), role_keys};
    sb_copy_enter("sb_keygen");
    const int status = __real_sb_keygen(random, &moved);
    for (size_t i = 0; i < 5 + SB_ROLES; i++) {
        sb_copy_end_output(parts[i]);
    }
    return status;
}

#if SB_PUBLIC_SLICE_BYTES
int __wrap_sb_keygen_slices(const sb_keys *keys, uint8_t *slices, uint64_t first, size_t count) {
    sb_copy *out = sb_copy_of("the slices", slices, count * SB_PUBLIC_SLICE_BYTES);
    sb_copy_enter("sb_keygen_slices");
    const int status = __real_sb_keygen_slices(keys, sb_copy_data(out), first, count);
    sb_copy_end_output(out);
    return status;
}
#endif

static sb_signer moved_signer(const sb_signer *signer, uint8_t *state) {
    sb_signer moved = *signer;
    moved.secret_key = sb_copy_data(secret_key);
    moved.secret_table = (sb_flash)sb_copy_data(secret_table);
    moved.state = state;
    return moved;
}

static void expect_key_unchanged(void) {
    sb_copy_expect_unchanged(secret_key);
    sb_copy_expect_unchanged(secret_table);
}

int __wrap_sb_load_signer(const sb_signer *signer) {
    sb_copy_replace(&secret_key, "the secret key", signer->secret_key, SB_SECRET_KEY_BYTES);
    sb_copy_replace(&secret_table, "the secret table", (const void *)signer->secret_table,
                    SB_SECRET_TABLE_BYTES);
    const sb_signer moved = moved_signer(signer, NULL);
    sb_copy_enter("sb_load_signer");
    const int status = __real_sb_load_signer ? __real_sb_load_signer(&moved) : SB_OK;
    expect_key_unchanged();
    return status;
}

#if SB_UPDATES_KEY
int __wrap_sb_update_key(const sb_signer *signer) {
    sb_copy *state = sb_copy_of("the state", signer->state, SB_STATE_BYTES);
    const sb_signer moved = moved_signer(signer, sb_copy_data(state));
    sb_copy_enter("sb_update_key");
    const int status = __real_sb_update_key(&moved);
    expect_key_unchanged();
    sb_copy_end_state(state, status == SB_OK);
    return status;
}
#endif

#if SB_STREAMS

static sb_copy *state;

/* The harness reads the state from its own buffer at the first write. */
void __wrap_sb_sink_write(sb_sink *sink, const uint8_t *data, size_t bytes) {
    sb_copy_write_back(state);
    __real_sb_sink_write(sink, data, bytes);
}

int __wrap_sb_sign_stream(const sb_signer *signer, sb_sink *sink, const uint8_t *message,
                          size_t message_bytes) {
    state = sb_copy_of("the state", signer->state, SB_STATE_BYTES);
    sb_copy *text = sb_copy_of("the message", message, message_bytes);
    const sb_signer moved = moved_signer(signer, sb_copy_data(state));
    sb_copy_enter("sb_sign_stream");
    const int status = __real_sb_sign_stream(&moved, sink, sb_copy_data(text), message_bytes);
    expect_key_unchanged();
    sb_copy_end_input(text);
    sb_copy_end_state(state, status == SB_OK);
    return status;
}

#else

int __wrap_sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
                   const uint8_t *message, size_t message_bytes) {
    sb_copy *state = sb_copy_of("the state", signer->state, SB_STATE_BYTES);
    sb_copy *out = sb_copy_of_junk("the signature", signature, SB_SIGNATURE_BYTES);
    sb_copy *text = sb_copy_of("the message", message, message_bytes);
    const sb_signer moved = moved_signer(signer, sb_copy_data(state));
    sb_copy_enter("sb_sign");
    const int status = __real_sb_sign(&moved, sb_copy_data(out), signature_bytes,
                                      sb_copy_data(text), message_bytes);
    expect_key_unchanged();
    sb_copy_end_input(text);
    sb_copy_end_output(out);
    sb_copy_end_state(state, status == SB_OK);
    return status;
}

#endif
