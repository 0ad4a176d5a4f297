/* The launch that options describe: a pure function of their texts, so it can be asked again. */
#ifndef INPUT_TYPED_LAUNCH_H
#define INPUT_TYPED_LAUNCH_H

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
    const char *line; /* a launch, or null */
};

struct typed_launch {
    struct launch_options options; /* not finished, as a table's row may add to them */
    VECTOR(struct shape) blocks;
    struct name *definitions;
    struct names names;
};

/* Free the launch even on failure. */
bool typed_launch_read(const struct launch_texts *texts, struct typed_launch *typed,
                       struct error *error);
void typed_launch_free(struct typed_launch *typed);

#endif
