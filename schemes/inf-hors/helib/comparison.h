/* Equality of the first blocks of two ciphertexts, down to one encrypted bit. */
#ifndef SB_HELIB_COMPARISON_H
#define SB_HELIB_COMPARISON_H

#include "bgv.h"

namespace sb {

class Comparison {
  public:
    /* Throws std::invalid_argument if the ring has no line of so many blocks. */
    Comparison(const Ring &ring, long blocks);

    /* Those that need a switching key. */
    std::vector<long> automorphisms() const;

    /* The operands have the same skew. The first byte of the result is 1 if they are equal and 0
     * if not, and all its other bytes are 0. */
    Ctxt equal(const Ctxt &left, const Ctxt &right) const;

    /* What that result decrypts to. */
    Blocks verdict(bool equal) const;

  private:
    const Ring &ring_;
    std::vector<long> steps_; /* each brings in flags that the product does not yet cover */
    helib::FatEncodedPtxt first_byte_;
};

} // namespace sb

#endif
