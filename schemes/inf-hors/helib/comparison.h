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

    /* Each byte of the result's first block is 1 if the operands are equal and 0 if not. They have
     * the same skew, and differ in every block that is not compared: that clears the rest of the
     * result, which would otherwise tell the decryptor where they differ. */
    Ctxt equal(const Ctxt &left, const Ctxt &right) const;

    /* What that result decrypts to. */
    Blocks verdict(bool equal) const;

  private:
    const Ring &ring_;
    long blocks_;
    std::vector<long> steps_; /* each brings in flags that the product does not yet cover */
};

} // namespace sb

#endif
