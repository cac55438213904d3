/* On a chip, which has no room for copies: ends a signature with SB_CHANGED_* in place of the
 * plugin's status if a checksum of its inputs has changed. */
#include "check/wrap.h"

/* As in sigbench/conformance/memory.py. */
#define SB_CHANGED_MESSAGE (-100)
#define SB_CHANGED_KEY (-101)

SB_WRAPS(sb_sign);
SB_WRAPS(sb_sign_stream);
SB_WRAPS(sb_update_key);

static uint32_t checksum(const uint8_t *data, size_t bytes) {
    uint32_t sum = 2166136261u; /* FNV-1a */
    for (size_t i = 0; i < bytes; i++) {
        sum = (sum ^ data[i]) * 16777619u;
    }
    return sum;
}

#if SB_UPDATES_KEY
int __wrap_sb_update_key(const sb_signer *signer) {
    const uint32_t of_key = checksum(signer->secret_key, SB_SECRET_KEY_BYTES);
    const int status = __real_sb_update_key(signer);
    return checksum(signer->secret_key, SB_SECRET_KEY_BYTES) == of_key ? status : SB_CHANGED_KEY;
}
#endif

#if SB_STREAMS
int __wrap_sb_sign_stream(const sb_signer *signer, sb_sink *sink, const uint8_t *message,
                          size_t message_bytes) {
#else
int __wrap_sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
                   const uint8_t *message, size_t message_bytes) {
#endif
    const uint32_t of_message = checksum(message, message_bytes);
    const uint32_t of_key = checksum(signer->secret_key, SB_SECRET_KEY_BYTES);
#if SB_STREAMS
    const int status = __real_sb_sign_stream(signer, sink, message, message_bytes);
#else
    const int status = __real_sb_sign(signer, signature, signature_bytes, message, message_bytes);
#endif
    if (checksum(message, message_bytes) != of_message) {
        return SB_CHANGED_MESSAGE;
    }
    return checksum(signer->secret_key, SB_SECRET_KEY_BYTES) == of_key ? status : SB_CHANGED_KEY;
}
