/* Runs the BGV circuits in a small, insecure ring. Blocks are read and printed in hexadecimal.
 *
 *   circuits aes M             reads keys and inputs; prints each round's keys, then the outputs
 *   circuits compare M COUNT   reads a left operand and right ones; prints a verdict for each
 */
#include <cstdio>
#include <iostream>

#include "aes_circuit.h"
#include "comparison.h"

namespace {

sb::Blocks read_blocks(const sb::Ring &ring) {
    sb::Blocks blocks(ring.blocks());
    for (sb::Block &block : blocks) {
        for (uint8_t &byte : block) {
            if (std::scanf("%2hhx", &byte) != 1) {
                return {};
            }
        }
    }
    return blocks;
}

void print(const sb::Blocks &blocks) {
    for (const sb::Block &block : blocks) {
        for (uint8_t byte : block) {
            std::printf("%02x", byte);
        }
    }
    std::printf("\n");
}

void run_aes(long m) {
    const sb::Ring ring({m, 590, 179, 4});
    const sb::AesCircuit aes(ring);
    helib::SecKey key(ring.context());
    sb::generate_keys(key, ring, aes.automorphisms());
    const auto round_keys = aes.expand(sb::encrypt(key, ring.encode(read_blocks(ring), 0)), [] {});
    for (int round = 0; round <= aes.ROUNDS; round++) {
        print(ring.decrypt(key, round_keys[round], round));
    }
    print(ring.decrypt(key, aes.encrypt(round_keys, read_blocks(ring), [] {}), aes.OUTPUT_SKEW));
}

void run_comparisons(long m, long count) {
    const sb::Ring ring({m, 230, 119, 2});
    const sb::Comparison comparison(ring, count);
    helib::SecKey key(ring.context());
    sb::generate_keys(key, ring, comparison.automorphisms());
    const sb::Ctxt left = sb::encrypt(key, ring.encode(read_blocks(ring), 2));
    for (sb::Blocks right = read_blocks(ring); !right.empty(); right = read_blocks(ring)) {
        print(
            ring.decrypt(key, comparison.equal(left, sb::encrypt(key, ring.encode(right, 2))), 0));
    }
}

} // namespace

int main(int, char **arguments) {
    sb::start_helib({});
    try {
        if (std::string(arguments[1]) == "aes") {
            run_aes(std::stol(arguments[2]));
        } else {
            run_comparisons(std::stol(arguments[2]), std::stol(arguments[3]));
        }
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
