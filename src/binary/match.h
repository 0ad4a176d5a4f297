/* Finding kernels by what the user, or the user's code, calls them. */
#ifndef BINARY_MATCH_H
#define BINARY_MATCH_H

#include "binary/choice.h"

enum match { MATCH_EXACT, MATCH_PART, MATCH_WILDCARDS, MATCH_AS_CODE, MATCH_TEMPLATE };

/* A null pattern matches all. Spaces do not count, except among wildcards. */
struct kernel_filter {
    const char *pattern;
    enum match match;
};

/* As binary_next_kernel, for those that match. */
bool next_matching_kernel(const struct binary *binary, const struct kernel_filter *filter,
                          struct copies *copies);

/*
 * Loosens the match until some kernel matches: from MATCH_EXACT to MATCH_WILDCARDS, or from
 * MATCH_AS_CODE to MATCH_TEMPLATE. If none does, the error offers near names.
 */
bool binary_find_match(const struct binary *binary, struct kernel_filter *filter,
                       struct error *error);

#endif
