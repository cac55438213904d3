/* The operations on many signatures at once, whose members' keys the worker holds all together.
 *
 * TIME_MANY takes an sb_many_plan and then, for each call, an aggregate and its members. A member
 * is the u32 number of its key, a signature and a message. Each byte string follows its u32 length.
 * Every call starts from the states with which the verifiers were kept.
 *
 * It is answered by SAMPLES. "aggregate" also gives a SIGNATURE for each call, and the others a
 * VERIFIER_STATE for each key, as the last call left it, even if that rejected its members. */
#ifndef SB_MANY_H
#define SB_MANY_H

#include "keyring.h"

typedef struct {
    uint32_t operation; /* SB_TIMED_AGGREGATE to SB_TIMED_VERIFY_EACH */
    uint32_t calls;     /* a multiple of `batch` */
    uint32_t batch;
    uint32_t members; /* of each call */
    uint32_t room;    /* for the aggregate that "aggregate" makes */
} sb_many_plan;

/* The plan's room, for a checking build that stands in front of sb_aggregate. */
extern size_t sb_aggregate_room;

/* Each carries out the open command of its name. */
sb_result sb_command_keep_verifier(const sb_keyring *ring);
sb_result sb_time_many(void);

#endif
