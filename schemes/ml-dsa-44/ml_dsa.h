/* ML-DSA-44's encodings and internal functions (FIPS 204, sections 6 and 7.2). */
#ifndef ML_DSA_H
#define ML_DSA_H

#include "primitives/keccak/keccak.h"
#include "primitives/mldsa/mldsa.h"

#define K 4 /* rows of A */
#define L 4 /* columns of A */
#define OMEGA 80

#define S_BYTES SB_MLDSA_PACKED_BYTES(SB_MLDSA_S_BITS)
#define T0_BYTES SB_MLDSA_PACKED_BYTES(SB_MLDSA_T0_BITS)
#define T1_BYTES SB_MLDSA_PACKED_BYTES(SB_MLDSA_T1_BITS)
#define W1_BYTES SB_MLDSA_PACKED_BYTES(SB_MLDSA_W1_BITS)
#define Z_BYTES SB_MLDSA_PACKED_BYTES(SB_MLDSA_Z_BITS)

typedef struct {
    uint8_t rho[32];
    uint8_t t1[K][T1_BYTES];
} ml_dsa_public_key;

typedef struct {
    uint8_t rho[32];
    uint8_t key[32];
    uint8_t tr[64];
    uint8_t s1[L][S_BYTES];
    uint8_t s2[K][S_BYTES];
    uint8_t t0[K][T0_BYTES];
} ml_dsa_secret_key;

typedef struct {
    uint8_t c_tilde[32];
    uint8_t z[L][Z_BYTES];
    uint8_t positions[OMEGA];
    uint8_t ends[K];
} ml_dsa_signature;

/* The secret table is the standard's secret key. Entries of A, row by row, fill what room the
 * manifest leaves after it, and the signer's cache. */
#define SECRET(signer, member) ((signer)->secret_table + offsetof(ml_dsa_secret_key, member))
enum {
    STORED_ENTRIES = (SB_SECRET_TABLE_BYTES - sizeof(ml_dsa_secret_key)) / SB_MLDSA_ENTRY_BYTES,
    CACHED_ENTRIES = SB_SIGNER_CACHE_BYTES / SB_MLDSA_ENTRY_BYTES,
};

/* M', in two pieces so that the message is not copied. */
typedef struct {
    const uint8_t *prefix;
    size_t prefix_bytes;
    const uint8_t *message;
    size_t message_bytes;
} ml_dsa_message;

/* mu = H(tr || M'), which may overwrite tr. */
void ml_dsa_hash_message(uint8_t mu[64], const uint8_t tr[64], const ml_dsa_message *message);

/* Algorithms 7 and 8. */
void ml_dsa_sign_internal(const sb_signer *signer, sb_sink *sink, const ml_dsa_message *message,
                          const uint8_t rnd[32]);
bool ml_dsa_verify_internal(const ml_dsa_public_key *key, const uint8_t *signature,
                            size_t signature_bytes, const ml_dsa_message *message);

#endif
