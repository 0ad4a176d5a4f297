/* One translation unit, read for its launches. */
#ifndef FLOW_UNIT_H
#define FLOW_UNIT_H

#include "flow/flow.h"
#include "library/library.h"

/* What a unit is read from. */
struct unit_source {
    struct library *library;
    struct source_files *files;
    struct source_file *prelude; /* which defines macros, or null */
    struct source_file *file;
    struct formulas *pool;
    const struct names *given;
    const struct device *device; /* for pasted code */
    bool is_pasted, lets_sizes_be_empty;
};

/* Set `source`, and any `architecture`. The rest starts as zero. Close it even on failure. */
struct unit {
    struct unit_source source;
    unsigned architecture;     /* __CUDA_ARCH__, or 0 for the host */
    struct map *shared_inputs; /* of the host's unit, or null */

    struct tokens tokens;
    struct omissions omissions;
    struct parser parser;
    struct entities entities;
    struct flow flow; /* it has the visits */
    struct map own_inputs;
};

/* Preprocesses it. */
bool unit_open(struct unit *unit, struct error *error);
/* Parses its declarations. */
void unit_declare(struct unit *unit);
/* Runs tokens that are statements. */
void unit_run_statements(struct unit *unit);
void unit_close(struct unit *unit);

static inline const struct token *unit_first_token(const struct unit *unit)
{
    return unit->tokens.all + END_PADDING;
}

static inline const struct token *unit_end(const struct unit *unit)
{
    return unit->tokens.all + unit->tokens.count;
}

#endif
