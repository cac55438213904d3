/* The timing commands. One process signs and another verifies, so that nothing which a signer
 * keeps can serve the verifier. A signer's samples count only once its signatures are verified. */
#ifndef SB_TIMING_H
#define SB_TIMING_H

#include "keyring.h"

/* `calls` different messages under the ring's key. A stateful signer makes `run` signatures from a
 * copy of one station, and then moves on to the next station. The verifier gets the signer's plan,
 * followed by its signatures. */
typedef struct {
    uint32_t message_bytes;
    uint32_t calls; /* a multiple of `batch` */
    uint32_t batch;
    uint32_t first_station;
    uint32_t run;
    uint32_t recover;     /* for the verifier: whether to time sb_recover in place of sb_verify */
    uint8_t messages[32]; /* the key of the random stream that gives them */
    uint32_t abreast;     /* how many such copies sign in turns; `batch` if the key is updated */
} sb_signing_plan;

/* Loads `keys` keys, which are new if `generate` is set and otherwise copies of the ring's, and
 * signs and verifies one message with each. */
typedef struct {
    uint32_t message_bytes;
    uint32_t keys;
    uint32_t generate;
} sb_keys_plan;

/* Each carries out the open command of its name. */
sb_result sb_add_station(void);
sb_result sb_time_signing(sb_keyring *ring);
sb_result sb_time_verifying(sb_keyring *ring);
sb_result sb_time_keys(const sb_keyring *ring);

#endif
