/* For the functions on many signatures at once. Host only. */
#ifndef SB_MEMBERS_H
#define SB_MEMBERS_H

#include "sigbench.h"

/* Pointers to the members, with those under one key adjacent and in their own order. The caller
 * frees the list. Returns NULL if the heap is full. */
const sb_member **sb_members_by_key(const sb_member *members, size_t count);

/* How many members from list[first] on are under its key. */
size_t sb_members_under_key(const sb_member *const *list, size_t first, size_t count);

#endif
