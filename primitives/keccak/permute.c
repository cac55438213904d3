#include "primitives/count/count.h"
#include "rounds.h"

void sb_keccak_permute(uint64_t lanes[SB_KECCAK_LANES]) {
    SB_COUNT(.hash = 1);
    keccak_permute_portable(lanes);
}
