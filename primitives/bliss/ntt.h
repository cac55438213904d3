/* Arithmetic modulo q in 16 bits. */
#ifndef SB_BLISS_NTT_H
#define SB_BLISS_NTT_H

#include "bliss.h"
#include "tables.h"

/* a b / 2^16 mod q, of a size up to q/2 + |a b| / 2^16. */
static inline int16_t montgomery(int16_t a, int16_t b) {
    const int16_t multiple = (int16_t)((uint16_t)a * (unsigned)(uint16_t)((unsigned)b * Q_INVERSE));
    return (int16_t)(((int32_t)a * b >> 16) - ((int32_t)multiple * SB_BLISS_Q >> 16));
}

/* From (-q, q) to [0, q). */
static inline int16_t canonical(int16_t a) {
    return (int16_t)(a + (a >> 15 & SB_BLISS_Q));
}

#endif
