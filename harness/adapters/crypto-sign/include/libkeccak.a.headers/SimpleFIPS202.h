/* The Keccak team's functions for one string at a time. They return 0. */
#ifndef SB_SIMPLE_FIPS202_H
#define SB_SIMPLE_FIPS202_H

#include "primitives/keccak/keccak.h"

#define SHAKE128(out, out_bytes, in, bytes) (sb_shake128(out, out_bytes, in, bytes), 0)
#define SHAKE256(out, out_bytes, in, bytes) (sb_shake256(out, out_bytes, in, bytes), 0)
#define SHA3_256(out, in, bytes) (sb_sha3_256(out, in, bytes), 0)
#define SHA3_384(out, in, bytes) (sb_sha3_384(out, in, bytes), 0)
#define SHA3_512(out, in, bytes) (sb_sha3_512(out, in, bytes), 0)

#endif
