/* A command line, understood. */
#ifndef CLI_INVOCATION_H
#define CLI_INVOCATION_H

#include "cli/arguments.h"
#include "input/typed_launch.h"
#include "judge/resolver.h"
#include "output/records.h"
#include "output/terminal.h"

struct invocation {
    struct arguments arguments;
    const char *operands[2];
    struct launch_texts texts;
    struct typed_launch typed; /* finished; batch and check read the texts themselves */
    struct buffer targets;
    struct selector selector;
    char *kernel; /* that pasted code names */
    struct resolver resolver;
    struct progress progress; /* of reading a compiled file */
    struct records output;
};

/* `call` has its arguments. Free it even if this fails. */
bool invocation_read(struct invocation *call, struct error *error);
void invocation_free(struct invocation *call);

/* For check and run, whose launches come from elsewhere: --strict, --ignore and --sms. */
bool invocation_plain_options(struct invocation *call, struct launch_options *given,
                              struct error *error);
/* Whether the targets and any compiled file can be read. */
bool invocation_check_selector(struct invocation *call, struct error *error);

/* Lets a GPU here be asked for its largest cluster, which takes a moment the first time. */
void invocation_ask_for_clusters(struct invocation *call);

static inline const char *option_text(const struct invocation *call, enum option_id option)
{
    return call->arguments.last[option];
}

/* Each prints its answer and returns the exit status, or sets `error` and returns its status. */
typedef enum status command_runner(struct invocation *call, struct error *error);
command_runner run_grid, run_validate, run_map, run_probe, run_occupancy, run_device, run_kernels,
    run_batch, run_check, run_program, run_explain;

#endif
