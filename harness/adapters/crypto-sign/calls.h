/* The functions of an imported folder, as [implementations.NAME.crypto_sign] describes them. They
 * are declared by their symbols, so the folder's own headers and macros stay out of the adapter. */
#ifndef SB_CRYPTO_SIGN_CALLS_H
#define SB_CRYPTO_SIGN_CALLS_H

#include <stddef.h>
#include <stdint.h>

typedef SB_IMPORT_LENGTH sb_length;

/* Where the functions take a context string, it is empty. */
#if SB_IMPORT_CONTEXT
#define CONTEXT_PARAMETERS const uint8_t *context, sb_length context_bytes,
#define CONTEXT (const uint8_t *)"", 0,
#else
#define CONTEXT_PARAMETERS
#define CONTEXT
#endif

int imported_keypair(uint8_t *public_key, uint8_t *secret_key) __asm__(SB_IMPORT_KEYPAIR);

/* Writes a signature, or a signed message. */
int imported_sign(uint8_t *out, sb_length *out_bytes, const uint8_t *message,
                  sb_length message_bytes,
                  CONTEXT_PARAMETERS const uint8_t *secret_key) __asm__(SB_IMPORT_SIGN);

#if SB_IMPORT_DETACHED
int imported_verify(const uint8_t *signature, sb_length signature_bytes, const uint8_t *message,
                    sb_length message_bytes,
                    CONTEXT_PARAMETERS const uint8_t *public_key) __asm__(SB_IMPORT_VERIFY);
#else
int imported_open(uint8_t *message, sb_length *message_bytes, const uint8_t *signed_message,
                  sb_length signed_bytes,
                  CONTEXT_PARAMETERS const uint8_t *public_key) __asm__(SB_IMPORT_VERIFY);
#endif

#endif
