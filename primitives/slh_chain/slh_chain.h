/* The hash F of SLH-DSA's SHA-2 sets, iterated along chains (FIPS 205, algorithm 5 and section
 * 11.2). PRF has the same shape, and is one step from SK.seed. Time depends on the numbers of
 * steps, and not on the nodes. */
#ifndef SB_SLH_CHAIN_H
#define SB_SLH_CHAIN_H

#include "primitives/bytes/bytes.h"
#include "primitives/sha256/sha256.h"

/* The compressed address ADRS^c. Its numbers are big-endian. */
typedef struct {
    uint8_t layer;
    uint8_t tree[8];
    uint8_t type;
    uint8_t key_pair[4];
    uint8_t major[4]; /* a chain, or a height in a tree */
    uint8_t minor[4]; /* a step of the chain, or an index at that height */
} sb_slh_address;

/* The second block of F's input, after that of PK.seed. */
typedef struct {
    sb_slh_address address;
    uint8_t node[SB_SHA256_BLOCK_BYTES - sizeof(sb_slh_address)]; /* n bytes, then the padding */
} sb_slh_link;

/* Writes the padding, which no step changes. n is 16, 24 or 32. */
static inline void sb_slh_pad(sb_slh_link *link, size_t n) {
    const unsigned bits = 8 * (SB_SHA256_BLOCK_BYTES + sizeof link->address + n);
    memset(link->node + n, 0, sizeof link->node - n);
    link->node[n] = 0x80;
    link->node[sizeof link->node - 2] = bits >> 8;
    link->node[sizeof link->node - 1] = bits & 0xff;
}

/* Moves each padded link forward by its number of steps, which may be 0. A step replaces the node
 * by F of it, and adds 1 modulo 256 to the address's last byte. `seeded` is SHA-256's state after
 * the block of PK.seed. */
void sb_slh_chains(const uint32_t seeded[8], sb_slh_link *links, const uint8_t *steps, size_t count,
                   size_t n);

#endif
