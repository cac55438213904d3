/* The exponentiations that end the Tate pairings of subgroup.c. */
#ifndef SB_FOURQ_MANY_POWERS_H
#define SB_FOURQ_MANY_POWERS_H

#include "primitives/fp127/field.h"

enum { SB_FOURQ_TESTED_TOGETHER = 4 };

typedef struct {
    sb_fp norms[2][SB_FOURQ_TESTED_TOGETHER];
    sb_fp traces[SB_FOURQ_TESTED_TOGETHER];
} sb_fourq_powers;

/* (p - 1)/7 is twice the number with 42 octal ones. Each step from one such number to the next
 * either doubles its ones or adds one more. */
static const uint8_t SB_FOURQ_OCTAL_ONES[] = {1, 2, 4, 5, 10, 20, 21, 42};

/* Raises each norm to (p - 1)/7, and takes each trace g + 1/g to that of g^(2^124). Both need 124
 * squarings, which run side by side. */
void sb_fourq_raise(sb_fourq_powers *powers);

/* The same, for CPUs with AVX2. */
void sb_fourq_raise_avx2(sb_fourq_powers *powers);

#endif
