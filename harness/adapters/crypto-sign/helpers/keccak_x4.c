/* Four permutations at once, under the Keccak team's name. Its callers are AVX2 code themselves,
 * so it is there in a portable build too. */
#ifdef __x86_64__
#include <stdint.h>

typedef uint64_t four_lanes __attribute__((vector_size(32), may_alias));

#define KECCAK_LANE four_lanes
#include "primitives/keccak/rounds.h"

__attribute__((weak, target("avx2"))) void KeccakP1600times4_PermuteAll_24rounds(void *states) {
    keccak_permute_portable(states);
}
#endif
