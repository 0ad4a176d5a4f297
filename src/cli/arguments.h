/* A command line, sorted by option but not yet understood. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "options/options.h"
#include "util/arena.h"

/* What an operand has in place of an option. */
#define OPERAND OPTIONS
#define CONFIG_NAME ".cudacfg"

struct argument {
    enum option_id option;
    const char *text; /* "1" for a flag */
    unsigned line;    /* in .cudacfg; 0 on the command line */
};

struct arguments {
    enum command command;
    struct argument *all; /* in order */
    size_t count;
    char **program;                /* that run is to start, and its arguments; or null */
    const char *last[OPTIONS + 1]; /* null for an option that was not given */
    const char *config_folder;     /* empty, or "../" as often as needed */
    struct arena texts;            /* of what .cudacfg says */
};

static inline bool option_chooses_output(enum option_id option)
{
    return option == OPTION_FORMAT || option == OPTION_JSON || option == OPTION_GET ||
           option == OPTION_QUIET;
}

bool command_find(const char *name, enum command *command, struct error *error);

/* argv[0] is the command's name. Free the arguments even if this fails. */
bool arguments_read(int argc, char **argv, struct arguments *arguments, struct error *error);
void arguments_free(struct arguments *arguments);

/* The text of the next `option` from `*place` on, or null. */
const char *arguments_next(const struct arguments *arguments, enum option_id option, size_t *place);

/* False. If .cudacfg gave the argument, its line is put before the cause. */
bool argument_failed(const struct arguments *arguments, const struct argument *argument,
                     struct error *error);

#endif
