/* Reads source files, one translation unit at a time, and judges their launches. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "check/site.h"
#include "judge/range_memory.h"
#include "judge/resolver.h"
#include "library/library.h"

/* Set what stands before `files`, and any include folders of that. The rest starts as zero. */
struct checker {
    struct resolver *resolver;
    struct selector selector;
    rule_set ignored;
    bool lets_sizes_be_empty;
    /* For a file that cannot be read, or a waiver in it; the rest go on. */
    void (*complain)(void *context, const char *path, const char *why);
    void *context;

    struct source_files files;
    struct library library;
    struct sites sites;
    struct range_memory memory;
    struct map read_templates;
    VECTOR(const char *) definitions; /* of numbers */
    struct source_file *prelude;
    struct arena texts;
};

/* The texts of -D and of -U. */
struct macro_options {
    const char *const *defined, *const *undefined;
    size_t defined_count, undefined_count;
};

/* What -D gives that is no number is a macro. -U stands over -D. */
bool checker_open(struct checker *checker, struct macro_options macros, struct error *error);
/* A header that a unit has included is not read again. False if nothing more can be judged. */
bool checker_read(struct checker *checker, const char *path, struct error *error);
void checker_free(struct checker *checker);

#endif
