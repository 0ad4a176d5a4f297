/* Numbers, characters and strings as C++ reads them. */
#ifndef FLOW_LITERALS_H
#define FLOW_LITERALS_H

#include "flow/flow.h"

struct operand evaluate_literal(struct flow *f, const struct node *node);
/* In pasted code, what is no C++ at all may still be the calculator's. */
struct operand as_calculated(struct flow *f, struct operand operand, bool is_bytes);

#endif
