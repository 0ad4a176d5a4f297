/* What a build tells the compiler of one file. */
#ifndef SOURCE_COMPILE_FLAGS_H
#define SOURCE_COMPILE_FLAGS_H

#include <stddef.h>

struct path_list {
    const char *const *all;
    size_t count;
};

/* Paths are absolute, or start from the current folder. */
struct compile_flags {
    struct path_list quote_folders, include_folders, system_folders; /* searched in this order */
    struct path_list forced_includes;
    const char *macros;  /* lines of #define and #undef */
    const char *targets; /* as -d takes them, or null */
};

#endif
