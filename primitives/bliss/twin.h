/* For loops that the compiler vectorises well: one body, compiled for AVX2 and for the baseline. */
#ifndef SB_BLISS_TWIN_H
#define SB_BLISS_TWIN_H

#include "primitives/cpu/cpu.h"

#define BODY static inline __attribute__((always_inline))

/* Defines `type name parameters` from name_body. `result` is `return`, or empty for void. */
#if SB_X86_64
#define TWINS(type, result, name, parameters, arguments)                                           \
    __attribute__((target("avx2"))) static type name##_avx2 parameters {                           \
        result name##_body arguments;                                                              \
    }                                                                                              \
    type sb_bliss_##name parameters {                                                              \
        result sb_cpu_has(SB_CPU_AVX2) ? name##_avx2 arguments : name##_body arguments;            \
    }
#else
#define TWINS(type, result, name, parameters, arguments)                                           \
    type sb_bliss_##name parameters {                                                              \
        result name##_body arguments;                                                              \
    }
#endif

#endif
