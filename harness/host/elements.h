/* The elements of one signer's index that the verifier has built or been given. */
#ifndef SB_ELEMENTS_H
#define SB_ELEMENTS_H

#include "keyring.h"

sb_result sb_command_select(void);
sb_result sb_command_build(const sb_keyring *ring);
sb_result sb_command_element(void);

/* Builds those that a signature needs and the verifier lacks. */
int sb_provide_elements(const sb_verifier *verifier, const uint8_t *signature,
                        size_t signature_bytes, const uint8_t *message, size_t message_bytes);

/* They belong to one public key. */
void sb_forget_elements(void);

#endif
