#include "primitives/fourq_many/powers.h"

#include "primitives/cpu/cpu.h"

static void square_all(sb_fourq_powers *powers, int squarings) {
    for (int step = 0; step < squarings; step++) {
        for (int i = 0; i < SB_FOURQ_TESTED_TOGETHER; i++) {
            sb_fp_square(&powers->norms[0][i], &powers->norms[0][i]);
            sb_fp_square(&powers->norms[1][i], &powers->norms[1][i]);
            sb_fp_square(&powers->traces[i], &powers->traces[i]);
            sb_fp_sub(&powers->traces[i], &powers->traces[i], &(sb_fp)SB_FP(2, 0));
        }
    }
}

void sb_fourq_raise(sb_fourq_powers *powers) {
#if SB_X86_64
    if (sb_cpu_has(SB_CPU_AVX2)) {
        sb_fourq_raise_avx2(powers);
        return;
    }
#endif
    const sb_fourq_powers first = *powers;
    for (size_t step = 1; step < sizeof SB_FOURQ_OCTAL_ONES; step++) {
        const int more = SB_FOURQ_OCTAL_ONES[step] - SB_FOURQ_OCTAL_ONES[step - 1];
        const sb_fourq_powers factors = more == 1 ? first : *powers;
        square_all(powers, 3 * more);
        for (int i = 0; i < SB_FOURQ_TESTED_TOGETHER; i++) {
            sb_fp_mul(&powers->norms[0][i], &powers->norms[0][i], &factors.norms[0][i]);
            sb_fp_mul(&powers->norms[1][i], &powers->norms[1][i], &factors.norms[1][i]);
        }
    }
    square_all(powers, 1);
}
