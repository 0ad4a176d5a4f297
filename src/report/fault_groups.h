/* The faults of many results, each printed once with who has it. Zero is empty. */
#ifndef REPORT_FAULT_GROUPS_H
#define REPORT_FAULT_GROUPS_H

#include "judge/judge.h"
#include "util/buffer.h"
#include "util/map.h"

struct fault_groups {
    struct map faults; /* by their text */
};

/* The results of one kernel must come together. */
void fault_groups_add(struct fault_groups *groups, const struct result *result);
/* `place` goes before each heading. The groups are then empty. */
void fault_groups_print(struct fault_groups *groups, FILE *out, const char *place);

#endif
