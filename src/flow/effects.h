/* What code that is not followed may do: to all that it can reach, and to nothing else. */
#ifndef FLOW_EFFECTS_H
#define FLOW_EFFECTS_H

#include "flow/flow.h"

enum effect {
    EFFECT_READS_INPUT,
    EFFECT_ON_DEVICE,
    EFFECT_OVERWRITES,
    EFFECT_UNKNOWN,
    EFFECT_UNKNOWN_AND_KEEPS
};
/* An input stays one, of the same name: it may or may not be what it was. */
const struct datum *changed_input(struct flow *f, const struct datum *datum,
                                  const struct code_type *type);
/* Something may have written it. What the code in sight had computed is in doubt. */
void change_cell(struct flow *f, struct cell *cell, struct doubt doubt);
/* Has the effect on all that the value points to. With `is_const`, not on the first such object. */
void affect(struct flow *f, const struct datum *datum, bool is_const, enum effect effect,
            struct doubt doubt);
void let_escape(struct flow *f, const struct datum *datum);
/* From now on, any code out of sight may change it. */
void expose(struct flow *f, struct cell *root);
void change_exposed(struct flow *f, struct doubt doubt);

#endif
