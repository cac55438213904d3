/* SHA-224 and SHA-384: other initial values (FIPS 180-4, section 5.3), and shorter digests. */
#include "../include/sha2.h"

#include "../include/sb_supercop.h"
#include "sigbench.h"

/* Those of SHA-224 are their low halves. */
static const uint64_t sha384_initial_state[8] SB_FLASH = {
    0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17, 0x152fecd8f70e5939,
    0x67332667ffc00b31, 0x8eb44a8768581511, 0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4,
};

void sb_import_sha224_init(sb_sha256 *context) {
    sb_sha256_init(context);
    for (unsigned i = 0; i < 8; i++) {
        sb_flash_read(context->state + i, SB_FLASH_ADDRESS(sha384_initial_state) + 8 * i, 4);
    }
}

void sb_import_sha384_init(sb_sha512 *context) {
    sb_sha512_init(context);
    sb_flash_read(context->state, SB_FLASH_ADDRESS(sha384_initial_state), sizeof context->state);
}

void sb_import_sha224(uint8_t digest[28], const uint8_t *data, size_t bytes) {
    sha224(digest, data, bytes);
}

void sb_import_sha384(uint8_t digest[48], const uint8_t *data, size_t bytes) {
    sha384(digest, data, bytes);
}
