#include "ring.h"

#include <numeric>
#include <stdexcept>

namespace sb {
namespace {

constexpr long BYTE_BITS = 8;
constexpr unsigned AES_POLYNOMIAL = 0x11b;

/* A subgroup of the units modulo m, which grows by one generator at a time. */
class Subgroup {
  public:
    explicit Subgroup(long m) : m_(m), members_{1}, contains_(m) {
        contains_[1] = true;
    }

    /* The order of a unit in the quotient by this subgroup. */
    long order_of(long unit) const {
        long order = 1;
        for (long power = unit; !contains_[power]; power = power * unit % m_) {
            order++;
        }
        return order;
    }

    void extend(long unit) {
        for (size_t i = 0; i < members_.size(); i++) {
            long product = members_[i] * unit % m_;
            if (!contains_[product]) {
                contains_[product] = true;
                members_.push_back(product);
            }
        }
    }

  private:
    long m_;
    std::vector<long> members_;
    std::vector<bool> contains_;
};

/* A unit that has the order SIDE both outright and in the quotient: it rotates without a twist. */
long side_generator(const Subgroup &known, long m) {
    for (long unit = 2; unit < m; unit++) {
        if (NTL::PowerMod(unit, SIDE, m) == 1 && known.order_of(unit) == SIDE) {
            return unit;
        }
    }
    throw std::invalid_argument("the ring's slots hold no torus of 4 by 4");
}

long longest_generator(const Subgroup &known, long m) {
    long best = 1;
    long best_order = 1;
    for (long unit = 2; unit < m; unit++) {
        long order = std::gcd(unit, m) == 1 ? known.order_of(unit) : 0;
        if (order > best_order) {
            best = unit;
            best_order = order;
        }
    }
    return best;
}

/* The dimensions, from the last and fastest: columns, rows, the longest line of blocks, others. */
helib::Context *new_context(const Parameters &parameters) {
    const long m = parameters.m;
    Subgroup known(m);
    if (m % 2 == 0 || known.order_of(2) % BYTE_BITS != 0) {
        throw std::invalid_argument("the ring's slots do not contain GF(2^8)");
    }
    known.extend(2);
    std::vector<long> generators;
    std::vector<long> orders;
    auto add = [&](long unit) {
        generators.insert(generators.begin(), unit);
        orders.insert(orders.begin(), known.order_of(unit));
        known.extend(unit);
    };
    add(side_generator(known, m));
    add(side_generator(known, m));
    for (long unit = longest_generator(known, m); unit != 1; unit = longest_generator(known, m)) {
        add(unit);
    }
    return helib::ContextBuilder<helib::BGV>()
        .m(m)
        .p(2)
        .r(1)
        .gens(generators)
        .ords(orders)
        .bits(parameters.bits)
        .bitsInSpecialPrimes(parameters.special_bits)
        .c(parameters.digits)
        .buildPtr();
}

NTL::ZZX polynomial_of(unsigned bits) {
    NTL::ZZX polynomial;
    for (long i = 0; bits >> i != 0; i++) {
        NTL::SetCoeff(polynomial, i, bits >> i & 1);
    }
    return polynomial;
}

uint8_t byte_of(const NTL::ZZX &polynomial) {
    uint8_t byte = 0;
    for (long i = 0; i < BYTE_BITS; i++) {
        byte |= NTL::IsOdd(NTL::coeff(polynomial, i)) << i;
    }
    return byte;
}

size_t slot_of(size_t block, int byte, int skew) {
    int row = byte % SIDE;
    int column = byte / SIDE;
    return (block * SIDE + row) * SIDE + (column + skew * row) % SIDE;
}

} // namespace

Ring::Ring(const Parameters &parameters)
    : context_(new_context(parameters)),
      slots_(std::make_unique<helib::EncryptedArray>(*context_, polynomial_of(AES_POLYNOMIAL))) {}

const helib::Context &Ring::context() const {
    return *context_;
}

size_t Ring::blocks() const {
    return slots_->size() / (SIDE * SIDE);
}

long Ring::column_dimension() const {
    return slots_->dimension() - 1;
}

long Ring::step(long dimension, long distance) const {
    return context_->getZMStar().genToPow(dimension, -distance);
}

long Ring::byte_step(long rows, long columns) const {
    long down = step(column_dimension() - 1, rows);
    long across = step(column_dimension(), columns);
    return down * across % context_->getM();
}

long Ring::block_step(long blocks) const {
    return step(column_dimension() - 2, blocks);
}

long Ring::line_length() const {
    return blocks() == 1 ? 1 : slots_->sizeOfDimension(column_dimension() - 2);
}

helib::EncodedPtxt Ring::encode(const Blocks &blocks, int skew) const {
    std::vector<NTL::ZZX> slots(slots_->size());
    for (size_t block = 0; block < blocks.size(); block++) {
        for (int byte = 0; byte < SIDE * SIDE; byte++) {
            slots.at(slot_of(block, byte, skew)) = polynomial_of(blocks[block][byte]);
        }
    }
    helib::EncodedPtxt encoded;
    slots_->encode(encoded, slots);
    return encoded;
}

helib::EncodedPtxt Ring::encode_everywhere(const Block &block, int skew) const {
    return encode(Blocks(blocks(), block), skew);
}

Blocks Ring::decrypt(const helib::SecKey &key, const helib::Ctxt &ciphertext, int skew) const {
    std::vector<NTL::ZZX> slots;
    slots_->decrypt(ciphertext, key, slots);
    Blocks decrypted(blocks());
    for (size_t block = 0; block < decrypted.size(); block++) {
        for (int byte = 0; byte < SIDE * SIDE; byte++) {
            decrypted[block][byte] = byte_of(slots[slot_of(block, byte, skew)]);
        }
    }
    return decrypted;
}

} // namespace sb
