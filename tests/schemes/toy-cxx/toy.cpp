/* It needs C++17, a static constructor, exceptions and the C++ library. */
#include <stdexcept>
#include <vector>

#include "sigbench.h"

static_assert(__cplusplus >= 201703L);

static const std::vector<uint8_t> weights = {3, 5, 7};

static std::vector<uint8_t> checksum(const uint8_t *key, const uint8_t *message, size_t bytes) {
    std::vector<uint8_t> sum(key, key + SB_SIGNATURE_BYTES);
    for (size_t i = 0; i < bytes; i++) {
        sum[i % sum.size()] += weights.at(i % weights.size()) * message[i];
    }
    return sum;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    *signature_bytes = SB_SIGNATURE_BYTES;
    memcpy(signature, checksum(signer->secret_key, message, message_bytes).data(),
           *signature_bytes);
    return SB_OK;
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    try {
        const std::vector<uint8_t> given(signature, signature + signature_bytes);
        if (given != checksum(verifier->public_key, message, message_bytes)) {
            throw std::invalid_argument("another checksum");
        }
    } catch (const std::invalid_argument &) {
        return SB_ERROR_INVALID;
    }
    return SB_OK;
}
