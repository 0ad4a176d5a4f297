/* The launch that options describe: a pure function of their texts, so it can be asked again. */
#ifndef INPUT_TYPED_LAUNCH_H
#define INPUT_TYPED_LAUNCH_H

#include "formula/launch_formula.h"
#include "formula/triton_limits.h"
#include "judge/launch_record.h"
#include "parse/launch_options.h"
#include "util/xalloc.h"

struct option_text {
    enum option_id option;
    const char *text;
    const char *dashes; /* before the option's name in a message; none for an operand */
};

struct launch_texts {
    VECTOR(const char *) definitions; /* NAME=VALUE */
    VECTOR(struct option_text) options;
    const char *line;            /* a launch, or null */
    const struct device *device; /* whose properties the line may use; null until it is known */
    const uint64_t *point;       /* at a range's place among the definitions, its value; or null */
    size_t block;                /* of several, the one whose formulas are wanted */
};

struct typed_launch {
    struct launch_options options; /* not finished, as a table's row may add to them */
    VECTOR(struct shape) blocks;
    struct name *definitions;
    struct names names;
    struct formulas *pool;          /* null where all is plain numbers */
    struct launch_formula formulas; /* without a point, they have the ranges as inputs */
    struct triton_parts triton;
    const char *kernel, *assumptions;
    const struct launch *corrected; /* the line without its pitfalls, or null */
    bool has_range, uses_device;
};

/* Whether it is <<<...>>> or code, and so more than a block. */
bool is_whole_launch(const char *text);
/* Free the launch even on failure. */
bool typed_launch_read(const struct launch_texts *texts, struct typed_launch *typed,
                       struct error *error);
/* Adds what the line tells to a record that has its launch. It may point to `intended`. */
void typed_launch_describe(const struct typed_launch *typed, struct launch_record *record,
                           struct launch *intended);
void typed_launch_free(struct typed_launch *typed);

#endif
