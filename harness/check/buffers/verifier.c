/* Verification and the roles' answers, on copies of their arguments. */
#include "verifier.h"

#include "check/wrap.h"
#include "roles.h"
#include "system.h"

SB_WRAPS(sb_load_verifier);
SB_WRAPS(sb_verify);
SB_WRAPS(sb_recover);
SB_WRAPS(sb_prepare);
SB_WRAPS(sb_serve);
#pragma weak __real_sb_load_verifier
#pragma weak __real_sb_serve

/* The public key of each loaded verifier. Its cache tells one verifier from another. */
typedef struct loaded_key {
    struct loaded_key *next;
    const void *cache;
    sb_copy *copy;
} loaded_key;

static loaded_key *key_of(const sb_verifier *verifier) {
    static loaded_key *keys;
    for (loaded_key *key = keys; key; key = key->next) {
        if (key->cache == verifier->cache) {
            return key;
        }
    }
    loaded_key *added = sb_allocate(sizeof *added);
    *added = (loaded_key){keys, verifier->cache, NULL};
    return keys = added;
}

void sb_expect_public_key_unchanged(const sb_verifier *verifier) {
    const sb_copy *key = key_of(verifier)->copy;
    if (key) {
        sb_copy_expect_unchanged(key);
    }
}

typedef struct {
    sb_verifier verifier;
    sb_copy *state;
    sb_copy *signature;
    sb_copy *message;
} call;

/* A key with slices stays in its file, which is mapped for reading only. A verifier that the
 * plugin has made itself has no copy. */
sb_verifier sb_moved_verifier(const sb_verifier *verifier, uint8_t *state) {
    const sb_copy *key = key_of(verifier)->copy;
    sb_verifier moved = *verifier;
    moved.public_key = SB_PUBLIC_SLICE_BYTES || !key ? verifier->public_key : sb_copy_data(key);
    moved.state = state;
    return moved;
}

static call begin(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
                  const uint8_t *message, size_t message_bytes) {
    sb_copy *state = sb_copy_of("the verifier's state", verifier->state, SB_VERIFIER_STATE_BYTES);
    return (call){sb_moved_verifier(verifier, sb_copy_data(state)), state,
                  sb_copy_of("the signature", signature, signature_bytes),
                  sb_copy_of("the message", message, message_bytes)};
}

static void end(const call *moved, bool state_may_change) {
    sb_expect_public_key_unchanged(&moved->verifier);
    sb_copy_end_input(moved->signature);
    sb_copy_end_input(moved->message);
    sb_copy_end_state(moved->state, state_may_change);
}

int __wrap_sb_load_verifier(const sb_verifier *verifier) {
    sb_copy_replace(&key_of(verifier)->copy, "the public key", verifier->public_key,
                    SB_PUBLIC_KEY_BYTES);
    const sb_verifier moved = sb_moved_verifier(verifier, NULL);
    sb_copy_enter("sb_load_verifier");
    const int status = __real_sb_load_verifier ? __real_sb_load_verifier(&moved) : SB_OK;
    sb_expect_public_key_unchanged(verifier);
    return status;
}

int __wrap_sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
                     const uint8_t *message, size_t message_bytes) {
    const call moved = begin(verifier, signature, signature_bytes, message, message_bytes);
    sb_copy_enter("sb_verify");
    const int status =
        __real_sb_verify(&moved.verifier, sb_copy_data(moved.signature), signature_bytes,
                         sb_copy_data(moved.message), message_bytes);
    end(&moved, status == SB_OK);
    return status;
}

#if SB_RECOVERED_BYTES
int __wrap_sb_recover(const sb_verifier *verifier, uint8_t *head, size_t *head_bytes,
                      const uint8_t *signature, size_t signature_bytes, const uint8_t *rest,
                      size_t rest_bytes) {
    const call moved = begin(verifier, signature, signature_bytes, rest, rest_bytes);
    sb_copy *out = sb_copy_of_junk("the recovered head", head, SB_RECOVERED_BYTES);
    sb_copy_enter("sb_recover");
    const int status = __real_sb_recover(&moved.verifier, sb_copy_data(out), head_bytes,
                                         sb_copy_data(moved.signature), signature_bytes,
                                         sb_copy_data(moved.message), rest_bytes);
    sb_copy_end_output(out);
    end(&moved, status == SB_OK);
    return status;
}
#endif

#if SB_OPERATIONS
int __wrap_sb_prepare(const sb_verifier *verifier, unsigned operation, uint8_t *prepared,
                      const uint8_t *signature, size_t signature_bytes, const uint8_t *message,
                      size_t message_bytes) {
    call moved = begin(verifier, signature, signature_bytes, message, message_bytes);
    sb_copy *out = sb_copy_of("the prepared bytes", prepared, SB_PREPARED_BYTES);
    moved.verifier.prepared = sb_copy_data(out);
    sb_copy_enter("sb_prepare");
    const int status = __real_sb_prepare(&moved.verifier, operation, sb_copy_data(out),
                                         sb_copy_data(moved.signature), signature_bytes,
                                         sb_copy_data(moved.message), message_bytes);
    sb_copy_end_output(out);
    end(&moved, false);
    return status;
}
#endif

int __wrap_sb_serve(const sb_holder *holder, uint8_t *reply, size_t *reply_bytes,
                    const uint8_t *request, size_t request_bytes) {
    if (!__real_sb_serve) {
        return SB_ERROR_ROLE;
    }
    sb_copy *out = sb_copy_of_junk("the reply", reply, sb_role_shapes[holder->role].reply_bytes);
    sb_copy *in = sb_copy_of("the request", request, request_bytes);
    sb_copy_enter("sb_serve");
    const int status =
        __real_sb_serve(holder, sb_copy_data(out), reply_bytes, sb_copy_data(in), request_bytes);
    sb_copy_end_input(in);
    sb_copy_end_output(out);
    sb_copy_enter("the verifier");
    return status;
}
