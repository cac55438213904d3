/* The BGV ring, and where the bytes of packed AES blocks lie in its slots. */
#ifndef SB_HELIB_RING_H
#define SB_HELIB_RING_H

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

/* As HElib is built by default. Its headers do not record that. */
#define HELIB_THREADS 1
#include <helib/helib.h>

namespace sb {

/* Rows of an AES state, and also its columns. */
constexpr int SIDE = 4;

/* In the order of FIPS 197: the byte of a row and column is at SIDE * column + row. */
using Block = std::array<uint8_t, SIDE * SIDE>;
using Blocks = std::vector<Block>;

struct Parameters {
    long m;            /* of the cyclotomic ring */
    long bits;         /* of a fresh ciphertext's modulus */
    long special_bits; /* by which a key switch extends it */
    long digits;       /* of a key switch */
};

/* The slots of a block form a torus of rows and columns, so that one automorphism moves every
 * byte of every block by the same step, with no mask. Blocks are stored with a skew: the byte of
 * (row, column) lies at (row, column + skew * row). Raising the skew by one is ShiftRows. */
class Ring {
  public:
    /* Throws std::invalid_argument if the ring's slots cannot be arranged so. */
    explicit Ring(const Parameters &parameters);

    const helib::Context &context() const;
    size_t blocks() const;
    long column_dimension() const;

    /* The automorphism after which each slot holds what lay so many rows and columns further. */
    long byte_step(long rows, long columns) const;
    /* The same for blocks. It holds only within the first line_length() blocks. */
    long block_step(long blocks) const;
    long line_length() const;

    /* Blocks that are not given are zero. */
    helib::EncodedPtxt encode(const Blocks &blocks, int skew) const;
    helib::EncodedPtxt encode_everywhere(const Block &block, int skew) const;
    Blocks decrypt(const helib::SecKey &key, const helib::Ctxt &ciphertext, int skew) const;

  private:
    long step(long dimension, long distance) const;

    std::unique_ptr<helib::Context> context_;
    std::unique_ptr<helib::EncryptedArray> slots_;
};

} // namespace sb

#endif
