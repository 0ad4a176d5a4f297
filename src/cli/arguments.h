/* A command line, sorted by option but not yet understood. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "options/options.h"
#include "util/text.h"

/* What an operand has in place of an option. */
#define OPERAND OPTIONS

struct argument {
    enum option_id option;
    const char *text; /* "1" for a flag */
};

struct arguments {
    enum command command;
    struct argument *all; /* in order; the caller frees it */
    size_t count;
    char **program;                /* that run is to start, and its arguments; or null */
    const char *last[OPTIONS + 1]; /* null for an option that was not given */
};

bool command_find(const char *name, enum command *command, struct error *error);

/* argv[0] is the command's name. */
bool arguments_read(int argc, char **argv, struct arguments *arguments, struct error *error);

/* The text of the next `option` from `*place` on, or null. */
const char *arguments_next(const struct arguments *arguments, enum option_id option, size_t *place);

#endif
