/* The end of objects. */
#ifndef FLOW_DESTRUCTION_H
#define FLOW_DESTRUCTION_H

#include "flow/flow.h"

void destroy(struct flow *f, struct operand object);
/* Destroys the locals after the first `kept`, and leaves them listed. */
void destroy_locals(struct flow *f, size_t kept);
/* Destroys and forgets them. */
void close_locals(struct flow *f, size_t kept);

#endif
