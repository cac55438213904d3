/* Each kernel moves one link in each of its lanes by the same number of steps, at least 1. Two
 * lanes may have the same link. */
#ifndef SB_SLH_CHAIN_KERNELS_H
#define SB_SLH_CHAIN_KERNELS_H

#include "primitives/slh_chain/slh_chain.h"

/* Two lanes fill the SHA unit, and more no longer fit the registers. */
#define SLH_SHA_NI_LANES 2
#define SLH_AVX2_LANES 8

/* `mask` is a link with ones in the n bytes of its node, and zeros elsewhere. */
typedef void slh_kernel(const uint32_t seeded[8], sb_slh_link *const *links, unsigned steps,
                        const sb_slh_link *mask);

slh_kernel sb_slh_walk_sha_ni;
slh_kernel sb_slh_walk_avx2;

#endif
