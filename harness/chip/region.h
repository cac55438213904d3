/* Timed calls go through the trampolines of the platform, so that no code of the compiler's
 * choosing falls between the marks. */
#ifndef SB_REGION_H
#define SB_REGION_H

#include "sigbench.h"

#define SB_TIMED(function) function##_timed
#define SB_UNTIMED(function) function##_untimed

__typeof__(sb_load_signer) sb_load_signer_timed;
__typeof__(sb_sign) sb_sign_timed;
__typeof__(sb_sign_stream) sb_sign_stream_timed;
__typeof__(sb_update_key) sb_update_key_timed;
__typeof__(sb_load_verifier) sb_load_verifier_timed;
__typeof__(sb_prepare) sb_prepare_timed;
__typeof__(sb_verify) sb_verify_timed;
__typeof__(sb_verify_flash) sb_verify_flash_timed;
__typeof__(sb_keygen) sb_keygen_timed;
__typeof__(sb_keygen_slices) sb_keygen_slices_timed;
__typeof__(sb_keygen_stream) sb_keygen_stream_timed;
__typeof__(sb_sink_write) sb_sink_write_untimed;

/* Times nothing at all, which gives the cost of the marks. */
void sb_time_nothing(void);

#endif
