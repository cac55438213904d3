/* What imported code asks of the running operation: random bytes, and that a value be public. */
#include "operation.h"

#include "helpers/drbg.h"

static sb_random *current_random;
static bool is_signing;

/* Some submissions seed NIST's generator themselves, to expand a key. It then serves the rest of
 * the operation. Through a pointer, code that never does so links no AES. */
static void (*own_generator)(uint8_t *out, size_t bytes);

void sb_import_begin(sb_random *random, bool signing) {
    current_random = random;
    is_signing = signing;
    own_generator = NULL;
}

int imported_randombytes(uint8_t *out, SB_IMPORT_RANDOM_LENGTH bytes) __asm__(SB_IMPORT_RANDOM);

int imported_randombytes(uint8_t *out, SB_IMPORT_RANDOM_LENGTH bytes) {
    if (own_generator != NULL) {
        own_generator(out, (size_t)bytes);
    } else {
        sb_random_bytes(current_random, out, (size_t)bytes);
    }
    return 0;
}

__attribute__((weak)) void randombytes_init(unsigned char *entropy, unsigned char *personalization,
                                            int strength) {
    (void)strength;
    sb_drbg_seed(entropy, personalization);
    own_generator = sb_drbg_draw;
}

__attribute__((weak)) void crypto_declassify(const void *data, unsigned long long bytes) {
    if (is_signing) {
        sb_declassify(data, (size_t)bytes);
    }
}
