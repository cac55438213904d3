/* Copies of a plugin's arguments, placed so that a wrong access shows.
 *
 * SIGBENCH_PLACEMENT says where: "end" or "start" puts that edge against a page that cannot be
 * touched, and a number is an offset from an aligned address. With SIGBENCH_COMPARE set, inputs
 * must come back as they went. A finding ends the process, with a last line on standard error. */
#ifndef SB_COPY_H
#define SB_COPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sb_copy sb_copy;

/* Names the plugin's function in findings from now on. */
void sb_copy_enter(const char *function);

sb_copy *sb_copy_of(const char *name, const void *origin, size_t bytes);
uint8_t *sb_copy_data(const sb_copy *copy);

/* For an output that need not start as zeros. Its first contents differ from call to call. */
sb_copy *sb_copy_of_junk(const char *name, void *origin, size_t bytes);

/* For an array of structures, which stays aligned wherever other copies are placed. */
sb_copy *sb_copy_of_array(const char *name, const void *origin, size_t bytes);

/* For a key, which must stay where it was loaded, since a cache may point into it. */
void sb_copy_replace(sb_copy **kept, const char *name, const void *origin, size_t bytes);

void sb_copy_expect_unchanged(const sb_copy *copy);
void sb_copy_write_back(const sb_copy *copy);

/* Each checks the bytes around the copy, and frees it. */
void sb_copy_end(sb_copy *copy);
void sb_copy_end_input(sb_copy *copy);
void sb_copy_end_output(sb_copy *copy);
void sb_copy_end_state(sb_copy *copy, bool may_change);

#endif
