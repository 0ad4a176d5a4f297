/* The commands, as --help and the completions describe them. */
#ifndef OPTIONS_COMMAND_TABLE_H
#define OPTIONS_COMMAND_TABLE_H

#include "output/format.h"

#include <stddef.h>

enum command {
    GRID,
    VALIDATE,
    MAP,
    PROBE,
    OCCUPANCY,
    DEVICE,
    KERNELS,
    BATCH,
    CHECK,
    RUN,
    EXPLAIN,
    COMMANDS
};

#define BIT(number) (1U << (number))

struct command_info {
    const char *name, *operands, *summary, *examples;
    size_t most_operands; /* 0: any number */
    unsigned formats;     /* a BIT for each that --format takes */
};

extern const struct command_info commands[COMMANDS];
extern const char format_names[NAMED_FORMATS][6];

#endif
