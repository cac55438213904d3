#include "aes_circuit.h"

namespace sb {
namespace {

/* S(x) = SBOX_CONSTANT + the sum of SBOX_COEFFICIENTS[i] * y^(2^i), where y = x^127 is the square
 * root of 1/x. The linear map takes all conjugates anyway, so the root spares an automorphism. */
constexpr uint8_t SBOX_COEFFICIENTS[CONJUGATES] = {0x8f, 0x05, 0x09, 0xf9, 0x25, 0xf4, 0x01, 0xb5};
constexpr uint8_t SBOX_CONSTANT = 0x63;

uint8_t doubled(uint8_t byte) {
    return byte << 1 ^ (byte >> 7) * 0x1b;
}

template <typename Function> Block block_of(Function byte_at) {
    Block block;
    for (int byte = 0; byte < SIDE * SIDE; byte++) {
        block[byte] = byte_at(byte % SIDE, byte / SIDE);
    }
    return block;
}

Block filled(uint8_t value) {
    return block_of([&](int, int) { return value; });
}

Block in_last_column(uint8_t value) {
    return block_of([&](int, int column) { return column == SIDE - 1 ? value : 0; });
}

/* Column c of a round key sums the old key's columns up to c. In a row r, the new skew and the
 * rotation bring the old column c + r - rotation to it: the mask keeps those that are wanted. */
Block column_sum_mask(int rotation) {
    return block_of(
        [&](int row, int column) { return (column + row + SIDE - rotation) % SIDE <= column; });
}

/* The conjugates of x^127, in four products of depth three. x has no spent primes. */
Hoisted inverse_conjugates(const Ctxt &x) {
    Hoisted of_x = Hoisted::conjugates(x);
    Ctxt x3 = product(of_x[1], x);
    drop_spent_primes(x3);
    Hoisted of_x3 = Hoisted::conjugates(x3);
    Ctxt x15 = product(of_x3[2], x3);
    Ctxt x112 = product(of_x3[4], of_x[6]);
    Ctxt x127 = product(x15, x112);
    drop_spent_primes(x127);
    return Hoisted::conjugates(x127);
}

/* Images keep the special primes of their key switch, so a sum drops them only once. */
void add_multiple(Ctxt &sum, Ctxt image, const helib::FatEncodedPtxt &factor) {
    image *= factor;
    sum += image;
}

Ctxt combination(const Hoisted &images, const std::vector<helib::FatEncodedPtxt> &factors) {
    Ctxt sum = images[0];
    sum *= factors[0];
    for (size_t i = 1; i < factors.size(); i++) {
        add_multiple(sum, images[i], factors[i]);
    }
    return sum;
}

} // namespace

AesCircuit::AesCircuit(const Ring &ring)
    : ring_(ring), sbox_constant_(factor_of(ring, filled(SBOX_CONSTANT), 0)) {
    for (uint8_t coefficient : SBOX_COEFFICIENTS) {
        substitute_.push_back(factor_of(ring, filled(coefficient), 0));
        substitute_tripled_.push_back(
            factor_of(ring, filled(doubled(coefficient) ^ coefficient), 0));
    }
    for (int skew = 0; skew < SIDE; skew++) {
        for (uint8_t coefficient : SBOX_COEFFICIENTS) {
            substitute_last_column_[skew].push_back(
                factor_of(ring, in_last_column(coefficient), skew));
        }
        for (int rotation = 0; rotation < SIDE; rotation++) {
            sum_columns_[skew].push_back(factor_of(ring, column_sum_mask(rotation), skew + 1));
        }
    }
    uint8_t rcon = 1;
    for (int round = 1; round <= ROUNDS; round++) {
        Block constant = block_of([&](int row, int) { return SBOX_CONSTANT ^ (row ? 0 : rcon); });
        round_constants_.push_back(ring.encode_everywhere(constant, 0));
        rcon = doubled(rcon);
    }
}

std::vector<long> AesCircuit::automorphisms() const {
    std::vector<long> steps;
    for (int skew = 0; skew < SIDE; skew++) {
        steps.push_back(ring_.byte_step(0, skew));
        steps.push_back(ring_.byte_step(1, skew));
        steps.push_back(ring_.byte_step(2, 2 * skew));
    }
    return steps;
}

/* FIPS 197, section 5.2, for all four words at once: each is the sum of the old words up to its
 * own, plus SubWord(RotWord(last word)) + Rcon. That term is alike in all columns, for any skew. */
Ctxt AesCircuit::next_round_key(const Ctxt &key, int round) const {
    const int skew = (round - 1) % SIDE;
    Ctxt word = combination(inverse_conjugates(key), substitute_last_column_[skew]);
    word = moved(word, ring_.byte_step(1, 0));
    drop_spent_primes(word);
    Hoisted copies = Hoisted::rotations(word, ring_);

    Ctxt next = combination(Hoisted::rotations(key, ring_), sum_columns_[skew]);
    for (int rotation = 0; rotation < SIDE; rotation++) {
        next += copies[rotation];
    }
    drop_spent_primes(next);
    next += round_constants_[round - 1];
    return next;
}

std::vector<Ctxt> AesCircuit::expand(const Ctxt &keys, const Progress &progress) const {
    std::vector<Ctxt> round_keys{keys};
    for (int round = 1; round <= ROUNDS; round++) {
        round_keys.push_back(next_round_key(round_keys.back(), round));
        progress();
    }
    return round_keys;
}

/* SubBytes, ShiftRows and MixColumns, less the S-box's constant, which MixColumns leaves as it is.
 * With D a step down a skewed column, MixColumns is 2 + 3D + D^2 + D^3 = (1 + D)(3 + D^2) + 1. */
Ctxt AesCircuit::mixed_round(const Ctxt &state, int round) const {
    Hoisted conjugates = inverse_conjugates(state);
    Ctxt once(state.getPubKey());
    Ctxt mixed(state.getPubKey());
    for (int i = 0; i < CONJUGATES; i++) {
        Ctxt conjugate = conjugates[i];
        add_multiple(once, conjugate, substitute_[i]);
        add_multiple(mixed, conjugate, substitute_tripled_[i]);
    }
    mixed += moved(once, ring_.byte_step(2, 2 * round));
    mixed += moved(mixed, ring_.byte_step(1, round));
    mixed += once;
    return mixed;
}

Ctxt AesCircuit::encrypt(const std::vector<Ctxt> &round_keys, const Blocks &inputs,
                         const Progress &progress) const {
    Ctxt state = round_keys[0];
    state += ring_.encode(inputs, 0);
    for (int round = 1; round <= ROUNDS; round++) {
        state = round < ROUNDS ? mixed_round(state, round)
                               : combination(inverse_conjugates(state), substitute_);
        state += sbox_constant_;
        state += round_keys[round];
        drop_spent_primes(state);
        progress();
    }
    return state;
}

} // namespace sb
