#include "comparison.h"

#include <algorithm>
#include <stdexcept>

namespace sb {
namespace {

void multiply_by_image(Ctxt &value, long automorphism) {
    drop_spent_primes(value);
    value.multiplyBy(moved(value, automorphism));
}

} // namespace

Comparison::Comparison(const Ring &ring, long blocks)
    : ring_(ring), blocks_(blocks), steps_{ring.byte_step(0, 1), ring.byte_step(0, 2),
                                           ring.byte_step(1, 0), ring.byte_step(2, 0)} {
    if (blocks < 1 || blocks > ring.line_length()) {
        throw std::invalid_argument("the ring has no line of that many blocks to compare");
    }
    /* The last step may overlap what is covered: a flag that counts twice does no harm. */
    for (long covered = 1; covered < blocks; covered *= 2) {
        steps_.push_back(ring.block_step(std::min(covered, blocks - covered)));
    }
}

std::vector<long> Comparison::automorphisms() const {
    return steps_;
}

Ctxt Comparison::equal(const Ctxt &left, const Ctxt &right) const {
    Ctxt flags = left;
    flags += right;
    /* A byte's norm x^255, the product of its conjugates, is 1 unless the byte is 0. */
    for (int covered = 1; covered < CONJUGATES; covered *= 2) {
        multiply_by_image(flags, NTL::PowerMod(2, covered, ring_.context().getM()));
    }
    flags += 1L;
    for (long step : steps_) {
        multiply_by_image(flags, step);
    }
    return flags;
}

Blocks Comparison::verdict(bool equal) const {
    Blocks blocks(ring_.blocks());
    /* A line is a cycle, so if all of it is compared, each of its blocks gets the whole product. */
    for (long block = 0; block < (blocks_ == ring_.line_length() ? blocks_ : 1); block++) {
        blocks[block].fill(equal);
    }
    return blocks;
}

} // namespace sb
