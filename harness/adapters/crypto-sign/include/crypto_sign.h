/* SUPERCOP's interface. The sizes and CRYPTO_NAMESPACE come from the command line. */
#ifndef crypto_sign_H
#define crypto_sign_H

#define crypto_sign_PUBLICKEYBYTES SB_PUBLIC_KEY_BYTES
#define crypto_sign_SECRETKEYBYTES SB_SECRET_KEY_BYTES
#define crypto_sign_BYTES SB_SIGNATURE_BYTES

int crypto_sign_keypair(unsigned char *, unsigned char *);
int crypto_sign(unsigned char *, unsigned long long *, const unsigned char *, unsigned long long,
                const unsigned char *);
int crypto_sign_open(unsigned char *, unsigned long long *, const unsigned char *,
                     unsigned long long, const unsigned char *);

#endif
