/* The output is the features for which kernels are chosen. */
#include "tests/support/probe.h"

#include "primitives/cpu/cpu.h"

static size_t probe(uint8_t *out, uint8_t operation, const uint8_t *in, size_t in_bytes) {
    (void)operation, (void)in, (void)in_bytes;
#if SB_X86_64
    out[0] = (uint8_t)sb_cpu_features;
#else
    out[0] = 0;
#endif
    return 1;
}
