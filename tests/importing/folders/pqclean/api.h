#include <stddef.h>
#include <stdint.h>

#define PQCLEAN_TOY_CLEAN_CRYPTO_PUBLICKEYBYTES 32
#define PQCLEAN_TOY_CLEAN_CRYPTO_SECRETKEYBYTES 32
#define PQCLEAN_TOY_CLEAN_CRYPTO_BYTES 40
#define PQCLEAN_TOY_CLEAN_CRYPTO_ALGNAME "Toy-PQClean"

int PQCLEAN_TOY_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
