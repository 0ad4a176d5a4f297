/* The input is a source file for check. */
#include "check/survey.h"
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
    struct survey survey = {
        .resolver = &resolver, .selector.targets = "portable", .complain = complain};
    struct error error;
    int file = memfd_create("source", 0);
    REQUIRE(write(file, data, size) == (ssize_t)size);
    REQUIRE(survey_define(&survey, NULL, 0, &error));
    REQUIRE(survey_read(&survey, word_printf("/proc/self/fd/%d", file).s, &error));
    for (size_t i = 0; i < survey.sites.all.count; i++)
        REQUIRE(survey.sites.all.all[i]->kernel);
    close(file);
    survey_free(&survey);
    resolver_free(&resolver);
    return 0;
}
