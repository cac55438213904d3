/* The host's untimed commands. Each carries out the open command of its name. */
#ifndef SB_COMMANDS_H
#define SB_COMMANDS_H

#include "keyring.h"

sb_result sb_command_role_key(sb_keyring *ring);
sb_result sb_command_public_key(sb_keyring *ring);
sb_result sb_command_context(sb_keyring *ring);
sb_result sb_command_keygen(sb_keyring *ring);
sb_result sb_command_slices(sb_keyring *ring);
sb_result sb_command_seek(sb_keyring *ring);
sb_result sb_command_load_signer(sb_keyring *ring);
sb_result sb_command_load_verifier(sb_keyring *ring);
sb_result sb_command_verify(sb_keyring *ring, bool recover);

/* The open public key, which now stays mapped when another is opened. */
uint8_t *sb_keep_public_key(const sb_keyring *ring);

#endif
