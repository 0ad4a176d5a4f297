/* Reads source files, one translation unit at a time, and judges their launches. */
#ifndef CHECK_SURVEY_H
#define CHECK_SURVEY_H

#include "check/site.h"
#include "judge/range_memory.h"
#include "judge/resolver.h"
#include "source/source_files.h"

/* Set the first four, and any include folders of `files`. The rest starts as zero. */
struct survey {
    struct resolver *resolver;
    struct selector selector;
    rule_set ignored;
    /* For a file that cannot be read, or a waiver in it; the rest go on. */
    void (*complain)(void *context, const char *path, const char *why);
    void *context;

    struct source_files files;
    struct sites sites;
    struct range_memory memory;
    VECTOR(const char *) definitions; /* of numbers */
    struct source_file *prelude;
    struct arena texts;
};

/* Takes the texts of -D. What is no number is a macro. */
bool survey_define(struct survey *survey, const char *const *texts, size_t count,
                   struct error *error);
/* A header that a unit has included is not read again. False if nothing more can be judged. */
bool survey_read(struct survey *survey, const char *path, struct error *error);
void survey_free(struct survey *survey);

#endif
