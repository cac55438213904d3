#include "params.h"

#define CRYPTO_PUBLICKEYBYTES (2 * HALF)
#define CRYPTO_SECRETKEYBYTES sizeof(char[2][HALF])
#define CRYPTO_BYTES (HALF + TAG)
#define CRYPTO_ALGNAME "Toy-NIST"

#define crypto_sign_keypair toy_ref_keypair
#define crypto_sign toy_ref
#define crypto_sign_open toy_ref_open
