/* Checks one file on the portable targets. */
#ifndef FUZZ_CHECKED_FILE_H
#define FUZZ_CHECKED_FILE_H

#include "check/checker.h"
#include "fuzz/fuzz.h"

static inline void check_file(const char *path)
{
    struct resolver resolver = {.options.root = ""};
    struct source_list sources = {0};
    struct sites sites = {0};
    struct error error;
    PUSH(sources.checked, (struct source_entry){path, NULL});
    struct check_request request = {&sources, .resolver = &resolver, .selector.targets = "portable",
                                    .threads = 1};
    REQUIRE(check_sources(&request, &sites, &error));
    for (size_t i = 0; i < sites.all.count; i++)
        REQUIRE(sites.all.all[i]->kernel);
    for (size_t i = 0; i < sites.faults.count; i++)
        REQUIRE(*sites.faults.all[i].path && *sites.faults.all[i].why);
    sites_free(&sites);
    source_list_free(&sources);
    resolver_free(&resolver);
}

#endif
