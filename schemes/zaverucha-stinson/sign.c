#include "zaverucha_stinson.h"

#include "primitives/fourq_scalar/sum.h"
#include "primitives/index_state/plugin.h"

int sb_load_signer(const sb_signer *signer) {
    zs_identify(signer->cache, signer->secret_key);
    sb_declassify(signer->cache, SB_SIGNER_CACHE_BYTES); /* It is the head of the public key. */
    return SB_OK;
}

/* Adds the chosen openings of the span that starts at `first`. */
static void add_span(sb_fourq_sum *sigma, sb_fourq_sum *rho, const uint8_t seed[SEED_BYTES],
                     uint32_t j, const bool chosen[SB_PARAM_m], unsigned first) {
    uint32_t positions[SPAN];
    size_t count = 0;
    for (unsigned i = first; i < first + SPAN && i < SB_PARAM_m; i++) {
        positions[count] = i;
        count += chosen[i];
    }
    uint8_t s[SPAN * SCALAR_BYTES];
    uint8_t r[SPAN * SCALAR_BYTES];
    zs_openings(s, r, seed, j, positions, count);
    sb_fourq_sum_add(sigma, s, count);
    sb_fourq_sum_add(rho, r, count);
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    uint32_t j;
    if (!sb_take_index(signer, &j)) {
        return SB_ERROR_EXHAUSTED;
    }

    /* sigma is the sum of the chosen s mod q, and rho that of the chosen r. */
    bool chosen[SB_PARAM_m];
    sb_fourq_sum sigma = {{0}};
    sb_fourq_sum rho = {{0}};
    zs_select(chosen, signer->cache, j, message, message_bytes);
    for (unsigned first = 0; first < SB_PARAM_m; first += SPAN) {
        add_span(&sigma, &rho, signer->secret_key, j, chosen, first);
    }

    uint8_t whole_rho[SB_FOURQ_SUM_BYTES];
    sb_fourq_sum_store(whole_rho, &rho);
    sb_fourq_sum_reduce(signature, &sigma);
    memcpy(signature + RHO_OFFSET, whole_rho, SB_PARAM_rho_bytes);
    sb_store_le32(signature + INDEX_OFFSET, j);
    *signature_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}
