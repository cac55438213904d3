/* A checking build stands between the harness and the plugin, by the linker's --wrap: a call of
 * `function` from another file reaches __wrap_function, and __real_function is the original. */
#ifndef SB_WRAP_H
#define SB_WRAP_H

#include "sigbench.h"

#define SB_WRAPS(function) __typeof__(function) __wrap_##function, __real_##function

#endif
