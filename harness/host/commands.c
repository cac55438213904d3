#define _FILE_OFFSET_BITS 64
#include "commands.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "elements.h"
#include "input.h"
#include "system.h"

/* Larger public keys are read by slice, and are not brought into memory whole. */
#define POPULATE_LIMIT ((size_t)1 << 28)
#define LONGEST_CONTEXT 65535

static struct {
    void *start;
    size_t bytes;
    bool writable;
} mapping;

sb_result sb_command_role_key(sb_keyring *ring) {
    const uint8_t roles = SB_ROLES;
    uint8_t role = roles;
    sb_frame_read(&role, 1);
    role = role < roles ? role : roles;
    return sb_frame_receive(ring->role_keys[role], sb_role_keys_bytes(role));
}

/* A mapping may reach past the end of its file, but a read there is a crash. */
static bool holds_a_key(const char *path, uint64_t offset) {
    struct stat status;
    if (stat(path, &status) != 0) {
        sb_system_fail(path);
    }
    const uint64_t size = (uint64_t)status.st_size;
    const uint64_t key_bytes = SB_WHOLE_PUBLIC_KEY_BYTES;
    return offset <= size && key_bytes <= size - offset;
}

static bool can_write_key(const sb_keyring *ring) {
    return ring->keys.public_key && mapping.writable;
}

sb_result sb_command_public_key(sb_keyring *ring) {
    uint64_t offset = 0;
    uint8_t writable = 0;
    char path[PATH_MAX] = {0};
    sb_frame_read(&offset, sizeof offset);
    sb_frame_read(&writable, sizeof writable);
    if (!sb_frame_finish(path, sb_frame_left() % sizeof path) || !holds_a_key(path, offset)) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    sb_keyring_unload_verifier(ring);
    sb_forget_elements();
    if (mapping.start) {
        munmap(mapping.start, mapping.bytes);
    }
    const uint64_t bytes = offset + SB_WHOLE_PUBLIC_KEY_BYTES + 1;
    if (bytes > SIZE_MAX / 2) {
        errno = EFBIG;
        sb_system_fail("a 32-bit program cannot map this public key");
    }
    mapping.bytes = (size_t)bytes;
    mapping.writable = writable;
    const int file = open(path, writable ? O_RDWR : O_RDONLY);
    const int populate = !writable && mapping.bytes <= POPULATE_LIMIT ? MAP_POPULATE : 0;
    mapping.start = mmap(NULL, mapping.bytes, PROT_READ | (writable ? PROT_WRITE : 0),
                         MAP_SHARED | populate, file, 0);
    if (file < 0 || mapping.start == MAP_FAILED) {
        sb_system_fail(path);
    }
    close(file);
    ring->keys.public_key = (uint8_t *)mapping.start + offset;
    ring->verifier.public_key = ring->keys.public_key;
    return sb_returned(SB_OK);
}

uint8_t *sb_keep_public_key(const sb_keyring *ring) {
    mapping.start = NULL;
    return ring->keys.public_key;
}

sb_result sb_command_context(sb_keyring *ring) {
    const size_t bytes = sb_frame_left() % (LONGEST_CONTEXT + 1);
    uint8_t *context = sb_allocate(bytes);
    if (!sb_frame_finish(context, bytes)) {
        free(context);
        return sb_faulted(SB_FAULT_FRAME);
    }
    free(ring->context);
    ring->signer.context = ring->verifier.context = ring->context = context;
    ring->signer.context_bytes = ring->verifier.context_bytes = bytes;
    return sb_returned(SB_OK);
}

static void send_parts(const sb_keys *keys) {
    sb_frame_send(SB_REPLY_PART, keys->secret_key, SB_SECRET_KEY_BYTES);
    sb_frame_send(SB_REPLY_PART, keys->secret_table, SB_SECRET_TABLE_BYTES);
    sb_frame_send(SB_REPLY_PART, keys->state, SB_STATE_BYTES);
    sb_frame_send(SB_REPLY_PART, keys->verifier_state, SB_VERIFIER_STATE_BYTES);
    SB_EACH_ROLE(role) {
        sb_frame_send(SB_REPLY_PART, keys->role_key[role], sb_role_keys_bytes(role));
    }
}

sb_result sb_command_keygen(sb_keyring *ring) {
    if (!sb_frame_finish(NULL, 0) || !can_write_key(ring)) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    sb_keyring *fresh =
        sb_keyring_new(ring->signer.random, sb_allocate_guarded(SB_PUBLIC_KEY_BYTES));
    uint8_t *public_key = fresh->keys.public_key;
    sb_result result = sb_returned(sb_keygen(ring->signer.random, &fresh->keys));
    if (!sb_keyring_intact(fresh) || !sb_still_guarded(public_key, SB_PUBLIC_KEY_BYTES)) {
        result = sb_faulted(SB_FAULT_BUFFER);
    }
    if (sb_succeeded(result)) {
        memcpy(ring->keys.public_key, public_key, SB_PUBLIC_KEY_BYTES);
        sb_keyring_copy_secrets(ring, fresh);
        send_parts(&ring->keys);
    }
    sb_keyring_free(fresh);
    free(public_key);
    return result;
}

sb_result sb_command_slices(sb_keyring *ring) {
    uint64_t range[2];
    const uint64_t capacity = SB_CAPACITY;
    if (!sb_frame_finish(range, sizeof range) || !SB_PUBLIC_SLICE_BYTES || !can_write_key(ring) ||
        range[0] > capacity || range[1] > capacity - range[0]) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    uint8_t *slices =
        ring->keys.public_key + SB_PUBLIC_KEY_BYTES + range[0] * SB_PUBLIC_SLICE_BYTES;
    return sb_returned(sb_keygen_slices(&ring->keys, slices, range[0], (size_t)range[1]));
}

static void send_verifier_state(const sb_keyring *ring) {
    sb_frame_send(SB_REPLY_VERIFIER_STATE, ring->verifier.state, SB_VERIFIER_STATE_BYTES);
}

sb_result sb_command_seek(sb_keyring *ring) {
    uint64_t index;
    if (!sb_frame_finish(&index, sizeof index) || !sb_seek) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    const int status = sb_seek(&ring->signer, ring->verifier.state, index);
    if (status == SB_OK && sb_index_or_zero(&ring->signer) != index) {
        return sb_faulted(SB_FAULT_INDEX);
    }
    sb_frame_send(SB_REPLY_STATE, ring->signer.state, SB_STATE_BYTES);
    send_verifier_state(ring);
    return sb_returned(status);
}

static int load_and_weigh(int load(sb_keyring *), sb_keyring *ring) {
    const int64_t before = sb_heap_in_use();
    sb_clock_settle();
    const sb_instant start = sb_clock_start();
    const int status = load(ring);
    struct {
        sb_reading reading;
        int64_t kept;
    } cost;
    cost.reading = sb_clock_since(start);
    cost.kept = sb_heap_in_use() - before;
    sb_frame_send(SB_REPLY_LOADED, &cost, sizeof cost);
    return status;
}

sb_result sb_command_load_signer(sb_keyring *ring) {
    if (!sb_frame_finish(NULL, 0)) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    sb_keyring_unload_signer(ring);
    return sb_returned(load_and_weigh(sb_keyring_load_signer, ring));
}

sb_result sb_command_load_verifier(sb_keyring *ring) {
    if (!sb_frame_finish(NULL, 0) || !ring->keys.public_key) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    sb_keyring_unload_verifier(ring);
    const int status = load_and_weigh(sb_keyring_load_verifier, ring);
    return sb_returned(status == SB_OK ? sb_keyring_load_holders(ring) : status);
}

static int recover_head(const sb_verifier *verifier, const sb_signed_input *input) {
    uint8_t *head = sb_allocate_guarded(SB_RECOVERED_BYTES);
    size_t head_bytes = 0;
    int status = sb_recover(verifier, head, &head_bytes, input->signature, input->signature_bytes,
                            input->message, input->message_bytes);
    if (head_bytes > SB_RECOVERED_BYTES || !sb_still_guarded(head, SB_RECOVERED_BYTES)) {
        status = SB_ERROR_INTERNAL;
    }
    if (status == SB_OK) {
        sb_frame_send(SB_REPLY_HEAD, head, head_bytes);
    }
    free(head);
    return status;
}

static int verify(sb_verifier verifier, const sb_signed_input *input, bool recover) {
    uint8_t *prepared = sb_allocate(SB_PREPARED_BYTES);
    verifier.prepared = prepared;
    int status = sb_provide_elements(&verifier, input->signature, input->signature_bytes,
                                     input->message, input->message_bytes);
    for (unsigned operation = 0; operation != SB_OPERATIONS && status == SB_OK; operation++) {
        status = sb_prepare(&verifier, operation, prepared, input->signature,
                            input->signature_bytes, input->message, input->message_bytes);
    }
    if (status == SB_OK && recover) {
        status = recover_head(&verifier, input);
    } else if (status == SB_OK) {
        status = sb_verify(&verifier, input->signature, input->signature_bytes, input->message,
                           input->message_bytes);
    }
    free(prepared);
    return status;
}

sb_result sb_command_verify(sb_keyring *ring, bool recover) {
    sb_signed_input input;
    sb_result result = sb_faulted(SB_FAULT_FRAME);
    if (sb_read_signed_input(&input) && ring->verifier_loaded &&
        (!recover || SB_RECOVERED_BYTES > 0)) {
        result = sb_returned(verify(ring->verifier, &input, recover));
    }
    if (sb_succeeded(result)) {
        send_verifier_state(ring);
    }
    sb_free_signed_input(&input);
    return result;
}
