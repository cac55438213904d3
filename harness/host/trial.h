/* One message on its way through signing and verification, as steps that a stopwatch can time. */
#ifndef SB_TRIAL_H
#define SB_TRIAL_H

#include "session.h"
#include "stopwatch.h"

typedef struct {
    const sb_signer *signer;
    sb_verifier verifier;
    uint8_t *message;
    uint8_t *original; /* the message as it was before the plugin saw it */
    size_t message_bytes;
    uint8_t *signature;
    uint8_t *prepared;
    uint8_t *head;
    size_t head_bytes;
    unsigned operation; /* the extra operation that runs next */
    uint8_t fault;
} sb_trial;

/* Gives the call a trial with the next message of a random stream. */
void sb_trial_open(sb_call *call, const sb_signer *signer, const sb_verifier *verifier,
                   sb_random *messages, size_t message_bytes);
void sb_trial_close(sb_call *call);

/* Each times its operation over all the calls, and then checks what every call did. Where
 * the key is updated, signing times that too, and the calls of a batch need a signer each. */
sb_result sb_trials_sign(sb_call *calls, size_t count, size_t batch);
sb_result sb_trials_verify(sb_call *calls, size_t count, size_t batch);
sb_result sb_trials_recover(sb_call *calls, size_t count, size_t batch);

#endif
