/* Leaves each draw of randomness to sigbench. NIST's generator changes its state after every
 * call, so its bytes cannot be sent ahead as a tape. */
#include "check/questions.h"
#include "check/wrap.h"

SB_WRAPS(sb_random_bytes);

void __wrap_sb_random_bytes(sb_random *random, uint8_t *out, size_t bytes) {
    (void)random;
    const uint32_t wanted = (uint32_t)bytes;
    sb_frame_send(SB_REPLY_DRAW, &wanted, sizeof wanted);
    sb_await_bytes(out, bytes);
}
