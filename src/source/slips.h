/* Words for code that compiles, and does not do what its author meant. */
#ifndef SOURCE_SLIPS_H
#define SOURCE_SLIPS_H

#include "source/visit.h"

/* `outcome` is that of `culprit`, the step at which the host parts from exact arithmetic. */
void describe_overflow(const struct formula *culprit, const struct outcome *outcome,
                       const char *code, struct text *text);
void describe_slip(const struct slip *slip, struct text *text);

#endif
