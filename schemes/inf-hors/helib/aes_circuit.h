/* AES-128 under BGV, on packed blocks that each have an encrypted key of their own. */
#ifndef SB_HELIB_AES_CIRCUIT_H
#define SB_HELIB_AES_CIRCUIT_H

#include "bgv.h"

namespace sb {

class AesCircuit {
  public:
    static constexpr int ROUNDS = 10;
    /* Keys and inputs have the skew 0, and each round raises it by one. */
    static constexpr int OUTPUT_SKEW = ROUNDS % SIDE;

    /* Prepares the constants, which depend on no key. */
    explicit AesCircuit(const Ring &ring);

    /* Those that need a switching key. */
    std::vector<long> automorphisms() const;

    /* The ROUNDS + 1 round keys. Both functions report progress once a round. */
    std::vector<Ctxt> expand(const Ctxt &keys, const Progress &progress) const;
    Ctxt encrypt(const std::vector<Ctxt> &round_keys, const Blocks &inputs,
                 const Progress &progress) const;

  private:
    using Factors = std::vector<helib::FatEncodedPtxt>;

    Ctxt next_round_key(const Ctxt &key, int round) const;
    Ctxt mixed_round(const Ctxt &state, int round) const;

    const Ring &ring_;
    /* The S-box's linear map, by conjugate: as it is, and times 3. */
    Factors substitute_;
    Factors substitute_tripled_;
    /* By the skew of the old round key: that map on its last column alone, and the masks that
     * sum its columns, by rotation. */
    std::array<Factors, SIDE> substitute_last_column_;
    std::array<Factors, SIDE> sum_columns_;
    helib::FatEncodedPtxt sbox_constant_;
    std::vector<helib::EncodedPtxt> round_constants_;
};

} // namespace sb

#endif
