/* The size of a kernel's data, where it has the textbook index and guard. */
#ifndef FLOW_TEXTBOOK_H
#define FLOW_TEXTBOOK_H

#include "flow/flow.h"

/* Sets the visit's sizes, if the kernel has the textbook index and guard. */
void read_textbook_guard(struct flow *f, const struct instance *instance, const struct call *call,
                         struct visit *visit);

#endif
