/* The input is a source file for check. */
#include "check/checker.h"
#include "fuzz/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

static void complain(void *context, const char *path, const char *why)
{
    (void)context;
    REQUIRE(*path && *why);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct resolver resolver = {.options.root = ""};
    struct checker checker = {
        .resolver = &resolver, .selector.targets = "portable", .complain = complain};
    struct error error;
    int file = memfd_create("source", 0);
    REQUIRE(write(file, data, size) == (ssize_t)size);
    REQUIRE(checker_open(&checker, (struct macro_options){0}, &error));
    REQUIRE(checker_read(&checker, word_printf("/proc/self/fd/%d", file).s, &error));
    sites_finish(&checker.sites);
    for (size_t i = 0; i < checker.sites.all.count; i++)
        REQUIRE(checker.sites.all.all[i]->kernel);
    close(file);
    checker_free(&checker);
    resolver_free(&resolver);
    return 0;
}
