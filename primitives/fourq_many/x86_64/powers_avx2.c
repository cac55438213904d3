/* The steps of powers.c, with a point in each lane. */
#include "primitives/fourq_many/powers.h"
#include "primitives/fp127/x86_64/lanes.h"

_Static_assert((int)SB_FOURQ_TESTED_TOGETHER == LANES, "a register holds one value of each point");

typedef struct {
    lanes norms[2], traces;
} powers_in_lanes;

AVX2 static void square_all(powers_in_lanes *powers, int squarings) {
    const lanes two = {{{2, 2, 2, 2}}};
    for (int step = 0; step < squarings; step++) {
        powers->norms[0] = lanes_carry(lanes_square_wide(powers->norms[0]));
        powers->norms[1] = lanes_carry(lanes_square_wide(powers->norms[1]));
        powers->traces =
            lanes_carry(lanes_sub(lanes_square_wide(powers->traces), two, ABOVE_TIGHT));
    }
}

AVX2 void sb_fourq_raise_avx2(sb_fourq_powers *powers) {
    powers_in_lanes first;
    for (int lane = 0; lane < LANES; lane++) {
        lanes_set(&first.norms[0], lane, powers->norms[0][lane]);
        lanes_set(&first.norms[1], lane, powers->norms[1][lane]);
        lanes_set(&first.traces, lane, powers->traces[lane]);
    }
    powers_in_lanes now = first;
    for (size_t step = 1; step < sizeof SB_FOURQ_OCTAL_ONES; step++) {
        const int more = SB_FOURQ_OCTAL_ONES[step] - SB_FOURQ_OCTAL_ONES[step - 1];
        const powers_in_lanes factors = more == 1 ? first : now;
        square_all(&now, 3 * more);
        for (int i = 0; i < 2; i++) {
            now.norms[i] = lanes_mul(now.norms[i], factors.norms[i]);
        }
    }
    square_all(&now, 1);
    for (int lane = 0; lane < LANES; lane++) {
        powers->norms[0][lane] = lanes_get(&now.norms[0], lane);
        powers->norms[1][lane] = lanes_get(&now.norms[1], lane);
        powers->traces[lane] = lanes_get(&now.traces, lane);
    }
}
