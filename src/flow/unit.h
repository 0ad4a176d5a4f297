/* One translation unit, read for its launches. */
#ifndef FLOW_UNIT_H
#define FLOW_UNIT_H

#include "flow/flow.h"

/* Set `source`, and any `architecture`. The rest starts as zero. Close it even on failure. */
struct unit {
    struct unit_source source;
    unsigned architecture;     /* __CUDA_ARCH__, or 0 for the host */
    struct map *shared_inputs; /* of the host's unit, or null */

    struct translation translation;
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

#endif
