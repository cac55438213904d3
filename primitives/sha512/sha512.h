/* SHA-512 (FIPS 180-4). Its time depends on lengths only. */
#ifndef SB_SHA512_H
#define SB_SHA512_H

#include <stddef.h>
#include <stdint.h>

#define SB_SHA512_BYTES 64
#define SB_SHA512_BLOCK_BYTES 128

typedef struct {
    uint64_t state[8];
    uint8_t block[SB_SHA512_BLOCK_BYTES];
    uint64_t blocks; /* compressed so far */
    size_t buffered; /* bytes in block, always less than a whole one */
} sb_sha512;

void sb_sha512_init(sb_sha512 *context);

/* Continues from the state that one whole block has left, such as a padded key. */
void sb_sha512_resume(sb_sha512 *context, const uint64_t state[8]);

void sb_sha512_update(sb_sha512 *context, const uint8_t *data, size_t bytes);

/* The context must be initialised again before further use. */
void sb_sha512_final(sb_sha512 *context, uint8_t digest[SB_SHA512_BYTES]);

/* The three calls above in one. The digest may overlap the data. */
void sb_sha512_hash(uint8_t digest[SB_SHA512_BYTES], const uint8_t *data, size_t bytes);

/* The compression function, for constructions that do their own padding. */
void sb_sha512_compress(uint64_t state[8], const uint8_t block[SB_SHA512_BLOCK_BYTES]);

#endif
