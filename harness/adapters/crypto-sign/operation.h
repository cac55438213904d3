/* The imported functions take no context, so each operation leaves its own here first. */
#ifndef SB_CRYPTO_SIGN_OPERATION_H
#define SB_CRYPTO_SIGN_OPERATION_H

#include <stdbool.h>

#include "sigbench.h"

void sb_import_begin(sb_random *random, bool signing);

#endif
