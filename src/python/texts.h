/* Strings, which know where their text stands in the file, as a kernel's source must. */
#ifndef PYTHON_TEXTS_H
#define PYTHON_TEXTS_H

#include "python/python.h"

/* From this offset on, the text is as the file has it there. */
struct string_run {
    uint32_t offset, file, line, column;
};

struct string {
    const char *text;
    const struct string_run *runs;
    size_t length, run_count;
};

const struct object *string_value(struct python *p, const char *text);
/* An f-string's fields must be names of constants; else it is lost. */
const struct object *string_literal(struct python *p, const struct node *node);
/* These give null for what they cannot follow. */
const struct object *joined_strings(struct python *p, const struct object *a,
                                    const struct object *b);
const struct object *percent_format(struct python *p, const struct object *format,
                                    const struct object *values);
const struct object *string_method(struct python *p, const struct object *string, const char *name,
                                   const struct python_call *call);

/* Null unless it is a string. */
static inline const char *text_of_value(const struct object *value)
{
    return value && value->kind == PY_STRING ? value->string->text : NULL;
}

#endif
