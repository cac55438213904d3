#include "primitives/members/members.h"

#include <stdlib.h>

static int compare(const void *left, const void *right) {
    const sb_member *a = *(const sb_member *const *)left, *b = *(const sb_member *const *)right;
    if (a->verifier != b->verifier) {
        return (uintptr_t)a->verifier < (uintptr_t)b->verifier ? -1 : 1;
    }
    return (a > b) - (a < b);
}

const sb_member **sb_members_by_key(const sb_member *members, size_t count) {
    const sb_member **list = calloc(count, sizeof *list);
    if (list) {
        for (size_t i = 0; i < count; i++) {
            list[i] = &members[i];
        }
        if (sb_members_under_key(list, 0, count) < count) {
            qsort(list, count, sizeof *list, compare);
        }
    }
    return list;
}

size_t sb_members_under_key(const sb_member *const *list, size_t first, size_t count) {
    size_t end = first;
    while (end < count && list[end]->verifier == list[first]->verifier) {
        end++;
    }
    return end - first;
}
