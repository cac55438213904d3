/* A probe for functions on 32-byte operands whose output may be one of them. The top two bits of
 * the operation say which operand, counted from 1, is first moved to the output. */
#ifndef SB_OPERANDS_H
#define SB_OPERANDS_H

#include "tests/support/probe.h"

#define OPERAND_BYTES 32

/* A case of compute's switch, whose call writes an output of `bytes`. */
#define CASE(function, bytes, call)                                                                \
    case function:                                                                                 \
        call;                                                                                      \
        return bytes

/* Returns the length of the output. */
static size_t compute(void *out, uint8_t function, const void *a, const void *b, const void *c);

static size_t probe(uint8_t *out, uint8_t operation, const uint8_t *in, size_t in_bytes) {
    const uint8_t *operands[3] = {in, in + OPERAND_BYTES, in + 2 * OPERAND_BYTES};
    const uint8_t aliased = operation >> 6;
    (void)in_bytes;
    if (aliased) {
        operands[aliased - 1] = memcpy(out, operands[aliased - 1], OPERAND_BYTES);
    }
    return compute(out, operation & 63, operands[0], operands[1], operands[2]);
}

#endif
