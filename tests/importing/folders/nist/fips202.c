#include "fips202.h"

#include "primitives/keccak/keccak.h"

void shake256(const unsigned char *prefix, const unsigned char *in, size_t bytes,
              unsigned char out[TAG]) {
    sb_keccak sponge;
    sb_shake256_init(&sponge);
    sb_keccak_absorb(&sponge, prefix, 48);
    sb_keccak_absorb(&sponge, in, bytes);
    sb_keccak_finish(&sponge);
    sb_keccak_squeeze(&sponge, out, TAG);
}
