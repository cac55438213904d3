#include "trial.h"

#include <stdlib.h>

#include "system.h"

void sb_trial_open(sb_call *call, const sb_signer *signer, const sb_verifier *verifier,
                   sb_random *messages, size_t message_bytes) {
    sb_trial *trial = sb_allocate(sizeof *trial);
    *trial = (sb_trial){
        .signer = signer,
        .verifier = *verifier,
        .message = sb_allocate(message_bytes),
        .original = sb_allocate(message_bytes),
        .message_bytes = message_bytes,
        .signature = sb_allocate_guarded(SB_SIGNATURE_BYTES),
        .prepared = SB_OPERATIONS ? sb_allocate_guarded(SB_PREPARED_BYTES) : NULL,
        .head = SB_RECOVERED_BYTES ? sb_allocate_guarded(SB_RECOVERED_BYTES) : NULL,
    };
    trial->verifier.prepared = trial->prepared;
    sb_random_bytes(messages, trial->original, message_bytes);
    memcpy(trial->message, trial->original, message_bytes);
    call->subject = trial;
}

void sb_trial_close(sb_call *call) {
    sb_trial *trial = call->subject;
    free(trial->message);
    free(trial->original);
    free(trial->signature);
    free(trial->prepared);
    free(trial->head);
    free(trial);
}

static size_t carried_bytes(const sb_trial *trial) {
    const size_t most = SB_RECOVERED_BYTES;
    return trial->message_bytes < most ? trial->message_bytes : most;
}

static void sign_step(sb_call *call) {
    sb_trial *trial = call->subject;
#if SB_STREAMS
    sb_sink sink = {.signer = trial->signer, .buffer = trial->signature};
    call->status = sb_sign_stream(trial->signer, &sink, trial->message, trial->message_bytes);
    call->signature_bytes = sink.bytes;
    trial->fault = sink.fault;
#else
    call->status = sb_sign(trial->signer, trial->signature, &call->signature_bytes, trial->message,
                           trial->message_bytes);
#endif
}

#if SB_UPDATES_KEY
static void update_step(sb_call *call) {
    const sb_trial *trial = call->subject;
    call->status = sb_update_key(trial->signer);
}
#endif

static void prepare_step(sb_call *call) {
    sb_trial *trial = call->subject;
    call->status =
        sb_prepare(&trial->verifier, trial->operation++, trial->prepared, trial->signature,
                   call->signature_bytes, trial->message, trial->message_bytes);
}

static void verify_step(sb_call *call) {
    const sb_trial *trial = call->subject;
    call->status = sb_verify(&trial->verifier, trial->signature, call->signature_bytes,
                             trial->message, trial->message_bytes);
}

static void recover_step(sb_call *call) {
    sb_trial *trial = call->subject;
    const size_t carried = carried_bytes(trial);
    call->status =
        sb_recover(&trial->verifier, trial->head, &trial->head_bytes, trial->signature,
                   call->signature_bytes, trial->message + carried, trial->message_bytes - carried);
}

static uint8_t find_fault(uint32_t operation, const sb_call *call) {
    const sb_trial *trial = call->subject;
    if (!sb_still_guarded(trial->signature, SB_SIGNATURE_BYTES)) {
        return SB_FAULT_OVERRUN;
    }
    if (call->signature_bytes > SB_SIGNATURE_BYTES) {
        return SB_FAULT_LENGTH;
    }
    if ((trial->prepared && !sb_still_guarded(trial->prepared, SB_PREPARED_BYTES)) ||
        (trial->head && !sb_still_guarded(trial->head, SB_RECOVERED_BYTES))) {
        return SB_FAULT_BUFFER;
    }
    if (memcmp(trial->message, trial->original, trial->message_bytes) != 0) {
        return SB_FAULT_MESSAGE;
    }
    if (operation == SB_TIMED_RECOVER &&
        (trial->head_bytes != carried_bytes(trial) ||
         memcmp(trial->head, trial->original, trial->head_bytes) != 0)) {
        return SB_FAULT_RECOVERY;
    }
    return trial->fault;
}

static sb_result checked(sb_result result, uint32_t operation, const sb_call *calls, size_t count) {
    for (size_t i = 0; i < count && sb_succeeded(result); i++) {
        const uint8_t fault = find_fault(operation, &calls[i]);
        if (fault != SB_FAULT_NONE) {
            return sb_stopwatch_fault(operation, calls, count, i, sb_faulted(fault));
        }
    }
    return result;
}

static sb_result run(uint32_t operation, sb_step *step, sb_call *calls, size_t count,
                     size_t batch) {
    return checked(sb_stopwatch_run(operation, step, calls, count, batch), operation, calls, count);
}

sb_result sb_trials_sign(sb_call *calls, size_t count, size_t batch) {
    static const sb_stage stages[] = {
        {SB_TIMED_SIGN, sign_step},
#if SB_UPDATES_KEY
        {SB_TIMED_UPDATE_KEY, update_step},
#endif
    };
    const sb_result result = sb_stopwatch_stages(stages, 1 + SB_UPDATES_KEY, calls, count, batch);
    return checked(result, SB_TIMED_SIGN, calls, count);
}

sb_result sb_trials_verify(sb_call *calls, size_t count, size_t batch) {
    for (unsigned operation = 0; operation != SB_OPERATIONS; operation++) {
        const sb_result result = run(SB_TIMED_EXTRA + operation, prepare_step, calls, count, batch);
        if (!sb_succeeded(result)) {
            return result;
        }
    }
    return run(SB_TIMED_VERIFY, verify_step, calls, count, batch);
}

sb_result sb_trials_recover(sb_call *calls, size_t count, size_t batch) {
    return run(SB_TIMED_RECOVER, recover_step, calls, count, batch);
}
