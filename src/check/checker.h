/* Reads the source files of a project, and judges their launches. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "check/macro_options.h"
#include "check/site.h"
#include "judge/resolver.h"
#include "project/source_list.h"

struct check_request {
    const struct source_list *sources;
    struct path_list include_folders;
    struct macro_options macros;
    struct resolver *resolver;
    struct selector selector;
    rule_set ignored;
    bool lets_sizes_be_empty;
    size_t threads; /* the answer does not turn on them */
    /* Before a file is read, from one thread at a time. May be null. */
    void (*progress)(void *context, size_t done, size_t total, const char *path);
    void *context;
};

/* A file that cannot be read is among the faults, and the rest go on. Free the sites in any case.
 */
bool check_sources(const struct check_request *request, struct sites *sites, struct error *error);

#endif
