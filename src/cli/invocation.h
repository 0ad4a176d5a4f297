/* A command line, understood. */
#ifndef CLI_INVOCATION_H
#define CLI_INVOCATION_H

#include "cli/arguments.h"
#include "device/target.h"
#include "output/records.h"
#include "parse/launch_options.h"

struct invocation {
    struct arguments arguments;
    const char *operands[2];
    struct name *definitions;
    struct names names;
    struct launch_options settings; /* finished, except for batch, whose rows may add to them */
    struct shape *blocks;
    size_t block_count;
    char *targets; /* joined by commas; null for the default */
    struct target_options target_options;
    struct records output;
};

/* `call` has its arguments. Free it even if this fails. */
bool invocation_read(struct invocation *call, struct error *error);
void invocation_free(struct invocation *call);

static inline const char *option_text(const struct invocation *call, enum option_id option)
{
    return call->arguments.last[option];
}

/* Each prints its answer and returns the exit status, or sets `error` and returns its status. */
typedef enum status command_runner(struct invocation *call, struct error *error);
command_runner run_grid, run_validate, run_map, run_probe, run_occupancy, run_device, run_kernels,
    run_batch;

#endif
