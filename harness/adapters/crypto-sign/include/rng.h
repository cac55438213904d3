/* NIST's rng.h: the harness's random stream, and the seed expander. */
#ifndef SB_RNG_H
#define SB_RNG_H

#include <stdio.h>

#include "randombytes.h"

#define RNG_SUCCESS 0
#define RNG_BAD_MAXLEN -1
#define RNG_BAD_OUTBUF -2
#define RNG_BAD_REQ_LEN -3

/* A folder's own rng.h has this layout too. */
typedef struct {
    unsigned char buffer[16];
    int buffer_pos;
    unsigned long length_remaining;
    unsigned char key[32];
    unsigned char ctr[16];
} AES_XOF_struct;

void randombytes_init(unsigned char *entropy, unsigned char *personalization, int strength);
int seedexpander_init(AES_XOF_struct *expander, unsigned char *seed, unsigned char *diversifier,
                      unsigned long most_bytes);
int seedexpander(AES_XOF_struct *expander, unsigned char *out, unsigned long bytes);
void AES256_ECB(unsigned char *key, unsigned char *in, unsigned char *out);

#endif
