#include "primitives/slh_chain/serial.h"

void sb_slh_chains(const uint32_t seeded[8], sb_slh_link *links, const uint8_t *steps, size_t count,
                   size_t n) {
    slh_chains_serial(seeded, links, steps, count, n);
}
