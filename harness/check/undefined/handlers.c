/* The run-time half of -fsanitize on a chip: tells sigbench where behaviour was undefined, once
 * for each place, and lets the plugin go on. */
#include <string.h>

#include "check/questions.h"

#define REPORTED 0xFFFF

/* How the compiler's description of every such place starts. */
typedef struct {
    const char *file;
    unsigned line;
    unsigned column;
} place;

static void report(place *where, const char *what) {
    if (where->column != REPORTED) {
        where->column = REPORTED;
        sb_frame_send(SB_REPLY_UNDEFINED, what, strlen(what));
        sb_frame_send(SB_REPLY_UNDEFINED, where->file, strlen(where->file));
        sb_frame_send(SB_REPLY_UNDEFINED, &where->line, sizeof where->line);
    }
}

/* The operands follow the place, and are of no use here. */
#define HANDLER(name, what)                                                                        \
    void handle_##name(place *where) __asm__("__ubsan_handle_" #name);                             \
    void handle_##name(place *where) {                                                             \
        report(where, what);                                                                       \
    }

HANDLER(shift_out_of_bounds, "a shift that its type cannot hold")
HANDLER(add_overflow, "a sum that overflows")
HANDLER(sub_overflow, "a difference that overflows")
HANDLER(mul_overflow, "a product that overflows")
HANDLER(negate_overflow, "a negation that overflows")
HANDLER(divrem_overflow, "a division that overflows")
HANDLER(out_of_bounds, "an index past its array")
