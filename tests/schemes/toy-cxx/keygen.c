#include "sigbench.h"

int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_random_bytes(random, keys->secret_key, SB_SECRET_KEY_BYTES);
    memcpy(keys->public_key, keys->secret_key, SB_PUBLIC_KEY_BYTES);
    return SB_OK;
}
