/* Words for code that compiles, and does not do what its author meant. */
#ifndef FLOW_PITFALLS_H
#define FLOW_PITFALLS_H

#include "flow/visit.h"

/* `outcome` is that of the step at which the host parts from exact arithmetic. */
void describe_overflow(const char *type, const struct outcome *outcome, const char *code,
                       struct text *text);
/* "an int" */
const char *type_in_words(enum value_type type);
void describe_pitfall(const struct pitfall *pitfall, struct text *text);

#endif
