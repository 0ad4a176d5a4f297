/* Finding kernels by what the user calls them. */
#ifndef BINARY_MATCH_H
#define BINARY_MATCH_H

#include "binary/binary.h"

enum match { MATCH_EXACT, MATCH_PART, MATCH_WILDCARDS };

/* `pattern` may be null, which matches all. Spaces do not count, except among wildcards. */
bool kernel_matches(const struct binary_kernel *kernel, const char *pattern, enum match match);

/* Loosens `match` until some kernel matches. If none does, the error offers near names. */
bool binary_find_match(const struct binary *binary, const char *pattern, enum match *match,
                       struct error *error);

#endif
