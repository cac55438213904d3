/* Which x86-64 kernels this CPU can run. */
#ifndef SB_CPU_H
#define SB_CPU_H

#include <stdbool.h>

#if defined(__x86_64__) && !defined(SB_PORTABLE)
#define SB_X86_64 1

enum {
    SB_CPU_AVX2 = 1 << 0,   /* with SSSE3 and SSE4.1 */
    SB_CPU_ADX = 1 << 1,    /* with BMI2 */
    SB_CPU_AES = 1 << 2,    /* AES-NI, with SSSE3 and SSE4.1 */
    SB_CPU_VAES = 1 << 3,   /* with AVX2 */
    SB_CPU_SHA = 1 << 4,    /* SHA-NI, with SSSE3 and SSE4.1 */
    SB_CPU_AVX512 = 1 << 5, /* F, VL and BW */
    SB_CPU_IFMA = 1 << 6,   /* with SB_CPU_AVX512 */
};

/* Set before main. The environment variable SIGBENCH_CPU_MASK, a number, keeps only the features
 * whose bits it has, so that one machine can test every path that it is able to run. An empty
 * one counts as unset. */
extern unsigned sb_cpu_features;

static inline bool sb_cpu_has(unsigned features) {
    return (sb_cpu_features & features) == features;
}
#else
#define SB_X86_64 0
#endif

#endif
