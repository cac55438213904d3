/* A loaded verifier, on the copy of its public key. */
#ifndef SB_CHECK_VERIFIER_H
#define SB_CHECK_VERIFIER_H

#include "copy.h"
#include "sigbench.h"

sb_verifier sb_moved_verifier(const sb_verifier *verifier, uint8_t *state);
void sb_expect_public_key_unchanged(const sb_verifier *verifier);

#endif
