/* A crypto_sign folder of SUPERCOP, of a NIST submission, of PQClean or of pqm4, as a plugin.
 *
 * Where the folder has only signed messages, the signature is the signed message with the message
 * cut out: from its end, or from the offset SB_IMPORT_MESSAGE_AT. */
#include <stdlib.h>

#include "calls.h"
#include "operation.h"

#if !SB_SIGNER_ONLY
int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_import_begin(random, false);
    return imported_keypair(keys->public_key, keys->secret_key) == 0 ? SB_OK : SB_ERROR_INTERNAL;
}
#endif

#ifdef SB_IMPORT_KEYPAIR_FIRST
#if SB_CHIP
#error "keypair_first is for the host only"
#endif
/* The folder fills its tables only while it makes a key. This one is never used. */
__attribute__((constructor)) static void fill_tables(void) {
    static _Alignas(64) uint8_t public_key[SB_PUBLIC_KEY_BYTES], secret_key[SB_SECRET_KEY_BYTES];
    static const uint8_t seed[48];
    sb_import_seed(seed, NULL);
    imported_keypair(public_key, secret_key);
}
#endif

#if SB_IMPORT_DETACHED

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    sb_import_begin(signer->random, true);
    sb_signed_length written = SB_SIGNATURE_BYTES; /* Some read it as the room that they have. */
    const int status =
        imported_sign(signature, &written, message, message_bytes, CONTEXT signer->secret_key);
    *signature_bytes = (size_t)written;
    return status == 0 ? SB_OK : SB_ERROR_INTERNAL;
}

#if !SB_SIGNER_ONLY
static int verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
                  const uint8_t *message, size_t message_bytes) {
    if (signature_bytes > SB_SIGNATURE_BYTES) {
        return SB_ERROR_INVALID;
    }
    sb_import_begin(verifier->random, false);
    const int status = imported_verify(signature, signature_bytes, message, message_bytes,
                                       CONTEXT verifier->public_key);
    return status == 0 ? SB_OK : SB_ERROR_INVALID;
}
#endif

#else

/* How much of a signature comes before the message. */
static size_t head_bytes(size_t signature_bytes) {
#ifdef SB_IMPORT_MESSAGE_AT
    const size_t offset = SB_IMPORT_MESSAGE_AT;
    return signature_bytes > offset ? offset : signature_bytes;
#else
    return signature_bytes;
#endif
}

#if SB_CHIP
/* A chip has no heap, so the buffers are on the stack, and count as the scheme's. */
#define BUFFER(name, bytes) _Alignas(uint32_t) uint8_t name[(bytes) > 0 ? (bytes) : 1]
#else
typedef struct {
    uint8_t *bytes;
    size_t room;
} buffer;

/* A buffer only grows, so that timed calls allocate nothing. Under ASan it fits exactly, so that
 * an overrun shows. */
static uint8_t *with_room(buffer *kept, size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
    kept->room = 0;
#endif
    if (kept->room == 0 || kept->room < bytes) {
        free(kept->bytes);
        kept->bytes = malloc(bytes > 0 ? bytes : 1);
        kept->room = kept->bytes == NULL ? 0 : bytes;
    }
    return kept->bytes;
}

#define BUFFER(name, bytes)                                                                        \
    static buffer name##_kept;                                                                     \
    uint8_t *const name = with_room(&name##_kept, bytes);                                          \
    if (name == NULL)                                                                              \
    return SB_ERROR_INTERNAL
#endif

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    const size_t room = message_bytes + SB_SIGNATURE_BYTES;
    if (room < message_bytes) {
        return SB_ERROR_MESSAGE;
    }
    BUFFER(signed_message, room);
    sb_import_begin(signer->random, true);
    sb_signed_length written = room;
    const int status =
        imported_sign(signed_message, &written, message, message_bytes, CONTEXT signer->secret_key);
    if (status != 0 || written < message_bytes || written > room) {
        return SB_ERROR_INTERNAL;
    }
    *signature_bytes = (size_t)written - message_bytes;
    const size_t head = head_bytes(*signature_bytes);
    memcpy(signature, signed_message, head);
    memcpy(signature + head, signed_message + head + message_bytes, *signature_bytes - head);
    return SB_OK;
}

#if !SB_SIGNER_ONLY
static int verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
                  const uint8_t *message, size_t message_bytes) {
    if (signature_bytes > SB_SIGNATURE_BYTES) {
        return SB_ERROR_INVALID;
    }
    const size_t signed_bytes = signature_bytes + message_bytes;
    if (signed_bytes < message_bytes) {
        return SB_ERROR_MESSAGE;
    }
    BUFFER(signed_message, signed_bytes);
    /* By SUPERCOP's convention, opening may use as much room as the signed message has. */
    BUFFER(opened, signed_bytes);
    const size_t head = head_bytes(signature_bytes);
    memcpy(signed_message, signature, head);
    memcpy(signed_message + head, message, message_bytes);
    memcpy(signed_message + head + message_bytes, signature + head, signature_bytes - head);

    sb_import_begin(verifier->random, false);
    sb_opened_length opened_bytes = signed_bytes;
    const int status = imported_open(opened, &opened_bytes, signed_message, signed_bytes,
                                     CONTEXT verifier->public_key);
    /* Bytes moved between signature and message can give a valid signed message of another. */
    const bool same = opened_bytes == message_bytes && memcmp(opened, message, message_bytes) == 0;
    return status == 0 && same ? SB_OK : SB_ERROR_INVALID;
}
#endif

#endif

#if !SB_SIGNER_ONLY
int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
#if SB_IMPORT_ABORTS_REJECT
    /* Through a pointer, so that none of its variables lives across the setjmp. */
    __typeof__(verify) *volatile const apart = verify;
    jmp_buf way_out;
    if (setjmp(way_out) != 0) {
        sb_import_way_out = NULL;
        return SB_ERROR_INVALID;
    }
    sb_import_way_out = &way_out;
    const int status = apart(verifier, signature, signature_bytes, message, message_bytes);
    sb_import_way_out = NULL;
    return status;
#else
    return verify(verifier, signature, signature_bytes, message, message_bytes);
#endif
}
#endif
