/* The commands of a scheme with many signers under one public key. */
#ifndef SB_SIGNERS_H
#define SB_SIGNERS_H

#include "keyring.h"

sb_result sb_command_enrol(const sb_keyring *ring);
sb_result sb_command_signer_of(void);

#endif
