#include "primitives/cpu/cpu.h"

#include <cpuid.h>
#include <stdlib.h>

#define HAS(feature) __builtin_cpu_supports(feature)

unsigned sb_cpu_features;

/* The priority puts this ahead of the primitives' own constructors. */
__attribute__((constructor(101))) static void detect_features(void) {
    __builtin_cpu_init();
    /* Clang 14 has no names for ADX, VAES and SHA, so their bits are read here. */
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx);
    const bool sse = HAS("ssse3") && HAS("sse4.1");
    const bool avx2 = sse && HAS("avx2");
    const bool avx512 = avx2 && HAS("avx512f") && HAS("avx512vl") && HAS("avx512bw");
    unsigned features = 0;
    features |= avx2 ? SB_CPU_AVX2 : 0;
    features |= (ebx & bit_ADX) && HAS("bmi2") ? SB_CPU_ADX : 0;
    features |= sse && HAS("aes") ? SB_CPU_AES : 0;
    features |= avx2 && HAS("aes") && (ecx & bit_VAES) ? SB_CPU_VAES : 0;
    features |= sse && (ebx & bit_SHA) ? SB_CPU_SHA : 0;
    features |= avx512 ? SB_CPU_AVX512 : 0;
    features |= avx512 && HAS("avx512ifma") ? SB_CPU_IFMA : 0;

    const char *mask = getenv("SIGBENCH_CPU_MASK");
    const bool is_masked = mask != NULL && *mask != '\0';
    sb_cpu_features = is_masked ? features & (unsigned)strtoul(mask, NULL, 0) : features;
}
