#include "bgv.h"

#include <cmath>
#include <filesystem>
#include <sched.h>

#include <NTL/BasicThreadPool.h>
#include <helib/log.h>

namespace helib {
std::shared_ptr<GeneralAutomorphPrecon> buildGeneralAutomorphPrecon(const Ctxt &, long dimension,
                                                                    const EncryptedArray &);
}

namespace sb {
namespace {

constexpr long FROBENIUS_DIMENSION = -1;
constexpr uint64_t SWITCHING_SEED_BYTES = 32;
/* A key switch adds about 10 bits more noise than rounding does. Noise that is well above both
 * loses almost no capacity to them. */
constexpr double HEADROOM_BITS = 14;

long usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

uint64_t polynomial_bytes(const helib::Context &context, const helib::IndexSet &primes) {
    return sizeof(uint64_t) * context.getPhiM() * primes.card();
}

/* Loading HElib creates this file in the current folder. */
void remove_empty_log() {
    const char *log = "helib.log";
    std::error_code ignored;
    if (std::filesystem::file_size(log, ignored) == 0) {
        std::filesystem::remove(log, ignored);
    }
}

} // namespace

void start_helib(const std::array<uint8_t, 32> &seed) {
    helib::helog.setLogToStderr();
    remove_empty_log();
    NTL::SetNumThreads(usable_cores());
    NTL::SetSeed(seed.data(), seed.size());
}

void generate_keys(helib::SecKey &key, const Ring &ring, const std::vector<long> &automorphisms) {
    key.GenSecKey(/*ptxtSpace=*/2, /*maxDegKswitch=*/2);
    for (int i = 1; i < CONJUGATES; i++) {
        key.GenKeySWmatrix(1, NTL::PowerMod(2, i, ring.context().getM()));
    }
    for (long automorphism : automorphisms) {
        key.GenKeySWmatrix(1, automorphism);
    }
    key.setKeySwitchMap();
    /* HElib hoists only where it is told that each automorphism has a key of its own. */
    key.setKSStrategy(FROBENIUS_DIMENSION, HELIB_KSS_FULL);
    key.setKSStrategy(ring.column_dimension(), HELIB_KSS_FULL);
}

uint64_t stored_bytes(const Ctxt &ciphertext) {
    return 2 * polynomial_bytes(ciphertext.getContext(), ciphertext.getPrimeSet());
}

uint64_t stored_bytes(const helib::PubKey &key) {
    const helib::Context &context = key.getContext();
    uint64_t bytes = 2 * polynomial_bytes(context, context.getCtxtPrimes());
    for (const helib::KeySwitch &matrix : key.keySWlist()) {
        bytes += SWITCHING_SEED_BYTES;
        for (const helib::DoubleCRT &column : matrix.b) {
            bytes += polynomial_bytes(context, column.getIndexSet());
        }
    }
    return bytes;
}

Ctxt encrypt(const helib::PubKey &key, const helib::EncodedPtxt &plaintext) {
    Ctxt ciphertext(key);
    key.Encrypt(ciphertext, plaintext);
    return ciphertext;
}

void drop_spent_primes(Ctxt &ciphertext) {
    const helib::Context &context = ciphertext.getContext();
    double rounding = NTL::log(ciphertext.modSwitchAddedNoiseBound());
    double needed = (ciphertext.capacity() + HEADROOM_BITS) * std::log(2.0) + rounding;
    helib::IndexSet kept;
    for (long prime : context.getCtxtPrimes()) {
        kept.insert(prime);
        if (context.logOfProduct(kept) >= needed) {
            break;
        }
    }
    ciphertext.bringToSet(kept);
}

Ctxt moved(Ctxt ciphertext, long automorphism) {
    drop_spent_primes(ciphertext);
    ciphertext.smartAutomorph(automorphism);
    return ciphertext;
}

Ctxt product(Ctxt left, const Ctxt &right) {
    left.multiplyBy(right);
    return left;
}

helib::FatEncodedPtxt factor_of(const Ring &ring, const Block &block, int skew) {
    return {ring.encode_everywhere(block, skew), ring.context().fullPrimes()};
}

Hoisted::Hoisted(const Ctxt &ciphertext, long dimension)
    : images_(helib::buildGeneralAutomorphPrecon(ciphertext, dimension,
                                                 ciphertext.getContext().getEA())) {}

Hoisted Hoisted::conjugates(const Ctxt &ciphertext) {
    return {ciphertext, FROBENIUS_DIMENSION};
}

Hoisted Hoisted::rotations(const Ctxt &ciphertext, const Ring &ring) {
    return {ciphertext, ring.column_dimension()};
}

Ctxt Hoisted::operator[](long i) const {
    return *images_->automorph(i);
}

} // namespace sb
