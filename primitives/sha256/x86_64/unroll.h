#ifndef SB_SHA256_UNROLL_H
#define SB_SHA256_UNROLL_H

#define INLINE static inline __attribute__((always_inline))

#ifdef __SANITIZE_ADDRESS__
#define UNROLL /* It would take long to compile. */
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif

#endif
