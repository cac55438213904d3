#include <stddef.h>

/* Not PQClean's: the folder's own header must be the one that is found. */
void shake256(const unsigned char *prefix, const unsigned char *in, size_t bytes,
              unsigned char out[TAG]);
