/* BGV keys, and the operations on ciphertexts that the circuits share. */
#ifndef SB_HELIB_BGV_H
#define SB_HELIB_BGV_H

#include <functional>

#include "ring.h"

namespace helib {

/* HElib exports its hoisted automorphisms, but declares them in none of its headers. */
class GeneralAutomorphPrecon {
  public:
    virtual ~GeneralAutomorphPrecon() {}
    virtual std::shared_ptr<Ctxt> automorph(long i) const = 0;
};

} // namespace helib

namespace sb {

using helib::Ctxt;

/* Called after each step of a long computation. */
using Progress = std::function<void()>;

/* The conjugates of a byte: its powers 1, 2, 4, ..., 128. */
constexpr int CONJUGATES = 8;

/* Sets HElib up for this thread: all cores, and randomness from the seed alone. */
void start_helib(const std::array<uint8_t, 32> &seed);

/* Makes the secret key, and switching keys for products, conjugates and these automorphisms. */
void generate_keys(helib::SecKey &key, const Ring &ring, const std::vector<long> &automorphisms);

/* Sizes at 8 bytes a residue, as HElib stores them. Half of a switching key comes from a seed. */
uint64_t stored_bytes(const Ctxt &ciphertext);
uint64_t stored_bytes(const helib::PubKey &key);

Ctxt encrypt(const helib::PubKey &key, const helib::EncodedPtxt &plaintext);

/* Drops every prime that holds only noise. HElib does so before a product, but not before an
 * automorphism, whose cost grows with the square of the number of primes. */
void drop_spent_primes(Ctxt &ciphertext);

Ctxt moved(Ctxt ciphertext, long automorphism);
Ctxt product(Ctxt left, const Ctxt &right);

/* A constant in the form that multiplies a ciphertext of any level without a transform. */
helib::FatEncodedPtxt factor_of(const Ring &ring, const Block &block, int skew);

/* Several automorphisms of one ciphertext, for one decomposition into digits. */
class Hoisted {
  public:
    /* Image i is the ciphertext to the power 2^i. */
    static Hoisted conjugates(const Ctxt &ciphertext);
    /* Image i has every byte i columns further on. */
    static Hoisted rotations(const Ctxt &ciphertext, const Ring &ring);

    Ctxt operator[](long i) const;

  private:
    Hoisted(const Ctxt &ciphertext, long dimension);

    std::shared_ptr<helib::GeneralAutomorphPrecon> images_;
};

} // namespace sb

#endif
