/* Keeps every lane of a kernel busy, though chains differ in length. */
#include "kernels.h"
#include "primitives/cpu/cpu.h"
#include "primitives/slh_chain/serial.h"

#define MOST_LANES SLH_AVX2_LANES

typedef struct {
    sb_slh_link *links[MOST_LANES];
    unsigned steps[MOST_LANES]; /* still to go */
    unsigned busy;              /* the first lanes */
} lanes;

/* Runs until a chain ends, and frees the lanes of those that did. */
static inline void run(lanes *work, slh_kernel *kernel, unsigned width, const uint32_t seeded[8],
                       const sb_slh_link *mask) {
    unsigned fewest = work->steps[0];
    for (unsigned lane = 1; lane < width; lane++) {
        if (lane >= work->busy) {
            work->links[lane] = work->links[0];
        } else if (work->steps[lane] < fewest) {
            fewest = work->steps[lane];
        }
    }
    kernel(seeded, work->links, fewest, mask);
    unsigned kept = 0;
    for (unsigned lane = 0; lane < work->busy; lane++) {
        work->links[kept] = work->links[lane];
        work->steps[kept] = work->steps[lane] - fewest;
        kept += work->steps[kept] > 0;
    }
    work->busy = kept;
}

static inline void schedule(slh_kernel *kernel, unsigned width, const uint32_t seeded[8],
                            sb_slh_link *links, const uint8_t *steps, size_t count, size_t n) {
    sb_slh_link mask = {0};
    memset(mask.node, 0xff, n);
    lanes work = {.busy = 0};
    for (size_t i = 0; i < count; i++) {
        work.links[work.busy] = &links[i];
        work.steps[work.busy] = steps[i];
        work.busy += steps[i] > 0;
        if (work.busy == width) {
            run(&work, kernel, width, seeded, &mask);
        }
    }
    while (work.busy > 0) {
        run(&work, kernel, width, seeded, &mask);
    }
}

void sb_slh_chains(const uint32_t seeded[8], sb_slh_link *links, const uint8_t *steps, size_t count,
                   size_t n) {
    if (sb_cpu_has(SB_CPU_SHA)) {
        schedule(sb_slh_walk_sha_ni, SLH_SHA_NI_LANES, seeded, links, steps, count, n);
    } else if (sb_cpu_has(SB_CPU_AVX2)) {
        schedule(sb_slh_walk_avx2, SLH_AVX2_LANES, seeded, links, steps, count, n);
    } else {
        slh_chains_serial(seeded, links, steps, count, n);
    }
}
