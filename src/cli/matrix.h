/* Judges each block for each subject, and reports the results in the format that was asked for. */
#ifndef CLI_MATRIX_H
#define CLI_MATRIX_H

#include "cli/invocation.h"
#include "judge/judge.h"
#include "output/columns.h"

/* How a command shows a result. */
struct view {
    void (*record)(struct record *record, const struct result *result);
    void (*print)(const struct result *result);
    const char *headings; /* of the columns that add_cells fills, when there are several results */
    void (*add_cells)(struct columns *columns, const struct result *result);
    /* For FORMAT_CUDA or FORMAT_SVG. */
    bool (*print_special)(const struct result *result, struct error *error);
    rule_set shown_unchecked; /* RULE_BITs */
    bool needs_block;         /* none was given, so each kernel must require its own */
    bool is_sweep;            /* the blocks were not the user's, so one that fits is success */
};

/* With no block in the call, one is picked for each subject. */
enum status matrix_report(struct invocation *call, const struct view *view, struct error *error);

#endif
