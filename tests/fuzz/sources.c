/* The input is a source file for check. */
#include "check/checker.h"
#include "fuzz/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct resolver resolver = {.options.root = ""};
    struct source_list sources = {0};
    struct sites sites = {0};
    struct error error;
    int file = memfd_create("source", 0);
    REQUIRE(write(file, data, size) == (ssize_t)size);
    struct word path = word_printf("/proc/self/fd/%d", file);
    PUSH(sources.checked, (struct source_entry){path.s, NULL});
    struct check_request request = {&sources, .resolver = &resolver, .selector.targets = "portable",
                                    .threads = 1};
    REQUIRE(check_sources(&request, &sites, &error));
    for (size_t i = 0; i < sites.all.count; i++)
        REQUIRE(sites.all.all[i]->kernel);
    for (size_t i = 0; i < sites.faults.count; i++)
        REQUIRE(*sites.faults.all[i].path && *sites.faults.all[i].why);
    close(file);
    sites_free(&sites);
    source_list_free(&sources);
    resolver_free(&resolver);
    return 0;
}
