/* The values that the source leaves open, and the inputs that they become. */
#ifndef PYTHON_OPENS_H
#define PYTHON_OPENS_H

#include "python/python.h"

extern const char too_many_steps[];

const struct object *open_value(struct python *p, struct open open);
/* `node` may be null. */
const struct object *lost_value(struct python *p, const struct node *node, const char *why);
/* Something that the expression gives, and that is an input. */
const struct object *open_result(struct python *p, const struct node *node);
/* The same one for the same key. It has the doubt of the whole. */
const struct object *open_part(struct python *p, struct open *whole, const void *key,
                               const char *name);
/* For a whole that has just been made, as a part is the same on all paths. */
void set_open_part(struct python *p, struct open *whole, const void *key,
                   const struct object *part);
/* What -D gives for the name, or null. */
const struct object *given_value(struct python *p, const char *name);

/* Fills the slot with an input, unless it has one. A variable may yet give that its name. */
const struct formula *input_in(struct python *p, const struct formula **slot, struct input traits);
const struct formula *open_as_number(struct python *p, struct open *open);
/* An input that is true or false; the same one for the same two keys. */
const struct formula *open_flag(struct python *p, const struct open *open, const void *key,
                                const char *name);
/* The value that a variable of the reading's own function gets, which then goes by its name. */
const struct object *named_by(struct python *p, const struct object *value, const char *name);

/* Code out of sight has the value, and may change what it holds. */
void forget_contents(struct python *p, const struct object *value, const struct node *node);
/* Whether a tuner or heuristic that is out of sight has a say in it. */
bool turns_on_config(const struct formula *formula);

static inline const char *source_text(struct python *p, const struct node *node)
{
    return node ? spelling(&p->flow, node->first, node->end) : "?";
}

#endif
