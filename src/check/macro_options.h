/* What -D and -U give to check. */
#ifndef CHECK_MACRO_OPTIONS_H
#define CHECK_MACRO_OPTIONS_H

#include "util/arena.h"
#include "util/buffer.h"
#include "util/text.h"

struct macro_options {
    const char *const *defined, *const *undefined;
    size_t defined_count, undefined_count;
};

/* Zero is empty. */
struct given_macros {
    VECTOR(const char *) numbers; /* NAME=VALUE, for a macro or an input */
    struct buffer prelude;        /* the rest, as directives */
    struct arena texts;
};

/* Of a -D that is no number, shape or range. */
bool is_macro_definition(const char *text);
bool check_undefined_name(const char *name, struct error *error);

/* -U stands over -D. Free the result even on failure. */
bool read_macro_options(struct macro_options macros, struct given_macros *given,
                        struct error *error);
void given_macros_free(struct given_macros *given);

#endif
