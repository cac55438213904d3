#include "session.h"

#include "platform.h"

int sb_session_load(const sb_signer *signer) {
#if SB_SIGNER_CACHE_BYTES
    memset(signer->cache, 0, SB_SIGNER_CACHE_BYTES);
#endif
    if (!sb_load_signer) {
        return SB_OK;
    }
    sb_signer stateless = *signer;
    stateless.state = NULL;
    return SB_TIMED(sb_load_signer)(&stateless);
}

static bool has_advanced(const sb_signer *signer, uint64_t index) {
    return !SB_CAPACITY || sb_index_or_zero(signer) == index + !SB_UPDATES_KEY;
}

/* The state goes out ahead of the signature, so that it can be stored first. */
static void send_state(const sb_signer *signer) {
    if (SB_CAPACITY) {
        sb_frame_send(SB_REPLY_STATE, signer->state, SB_STATE_BYTES);
    }
}

#if SB_UPDATES_KEY
static sb_result update_key(const sb_signer *signer) {
    const uint64_t index = sb_index(signer);
    const int status = index < SB_CAPACITY ? SB_TIMED(sb_update_key)(signer) : SB_ERROR_EXHAUSTED;
    if (status == SB_OK && sb_index(signer) != index + 1) {
        return sb_faulted(SB_FAULT_INDEX);
    }
    send_state(signer);
    return sb_returned(status);
}
#endif

static sb_result send_index(const sb_signer *signer) {
    const uint64_t index = sb_index_or_zero(signer);
    sb_frame_send(SB_REPLY_INDEX, &index, sizeof index);
    return sb_returned(SB_OK);
}

sb_result sb_session_command(sb_session *session, uint8_t command) {
    switch (command) {
    case SB_COMMAND_SEED:
        return sb_receive_seed(session->signer.random);
    case SB_COMMAND_SECRET_KEY:
        return sb_frame_receive(session->secret_key, SB_SECRET_KEY_BYTES);
    case SB_COMMAND_STATE:
        return sb_frame_receive(session->signer.state, SB_STATE_BYTES);
    }
    const bool sound = sb_frame_finish(NULL, 0);
    if (sound && command == SB_COMMAND_LOAD_SIGNER) {
        return sb_returned(sb_session_load(&session->signer));
    }
    if (sound && command == SB_COMMAND_INDEX) {
        return send_index(&session->signer);
    }
#if SB_UPDATES_KEY
    if (sound && command == SB_COMMAND_UPDATE_KEY) {
        return update_key(&session->signer);
    }
#endif
    return sb_faulted(SB_FAULT_FRAME);
}

#if SB_STREAMS

static void pass_on(sb_sink *sink, const uint8_t *data, size_t bytes) {
    if (sink->bytes == 0 && !has_advanced(sink->signer, sink->index)) {
        sink->fault = SB_FAULT_LATE;
        return;
    }
    if (sink->bytes == 0) {
        send_state(sink->signer);
    }
    sb_frame_send(SB_REPLY_SIGNATURE, data, bytes);
}

void SB_UNTIMED(sb_sink_write)(sb_sink *sink, const uint8_t *data, size_t bytes) {
    if (bytes > (uint32_t)SB_SIGNATURE_BYTES - sink->bytes) {
        sink->fault = SB_FAULT_LENGTH;
    }
    if (sink->fault == SB_FAULT_NONE && bytes > 0) {
        if (sink->buffer) {
            memcpy(sink->buffer + sink->bytes, data, bytes);
        } else {
            pass_on(sink, data, bytes);
        }
        sink->bytes += bytes;
    }
}

static sb_result sign(sb_session *session, const uint8_t *message, size_t message_bytes) {
    const sb_signer *signer = &session->signer;
    sb_sink sink = {.signer = signer, .index = sb_index_or_zero(signer)};
    const int status = SB_TIMED(sb_sign_stream)(signer, &sink, message, message_bytes);
    if (status == SB_OK && sink.fault == SB_FAULT_NONE && !has_advanced(signer, sink.index)) {
        return sb_faulted(SB_FAULT_INDEX);
    }
    return (sb_result){status, sink.fault};
}

#else

static sb_result sign(sb_session *session, const uint8_t *message, size_t message_bytes) {
    const sb_signer *signer = &session->signer;
    const uint64_t index = sb_index_or_zero(signer);
    uint8_t *guard = session->signature + SB_SIGNATURE_BYTES;
    size_t signature_bytes = 0;
    sb_guard_set(guard, ++session->salt);

    const int status =
        SB_TIMED(sb_sign)(signer, session->signature, &signature_bytes, message, message_bytes);

    if (!sb_guard_intact(guard, session->salt)) {
        return sb_faulted(SB_FAULT_OVERRUN);
    }
    if (status != SB_OK) {
        return sb_returned(status);
    }
    if (signature_bytes > SB_SIGNATURE_BYTES) {
        return sb_faulted(SB_FAULT_LENGTH);
    }
    if (!has_advanced(signer, index)) {
        return sb_faulted(SB_FAULT_INDEX);
    }
    send_state(signer);
    sb_frame_send(SB_REPLY_SIGNATURE, session->signature, signature_bytes);
    return sb_returned(SB_OK);
}

#endif

sb_result sb_session_sign(sb_session *session, uint8_t *message) {
    const size_t message_bytes = (size_t)sb_frame_left();
    if (!sb_frame_finish(message, message_bytes)) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    return sign(session, message, message_bytes);
}
