/* The portable rounds again, with BMI's ANDN for chi and RORX for rho. */
#include "primitives/cpu/cpu.h"
#include "primitives/keccak/rounds.h"

__attribute__((target("bmi,bmi2"))) static void permute_bmi(uint64_t lanes[SB_KECCAK_LANES]) {
    keccak_permute_portable(lanes);
}

void sb_keccak_permute(uint64_t lanes[SB_KECCAK_LANES]) {
    if (sb_cpu_has(SB_CPU_ADX)) {
        permute_bmi(lanes);
    } else {
        keccak_permute_portable(lanes);
    }
}
