/*
 * The calls that lead to launches. Any code may import a function, so its callers are all in sight
 * only if its name starts with an underscore.
 */
#ifndef PYTHON_CALLERS_H
#define PYTHON_CALLERS_H

#include "python/python.h"

enum following {
    IS_HELPER, /* it has few steps */
    IS_LAUNCHING,
    IS_ASIDE, /* it is read by itself, and its launches have nothing to learn here */
};

/* `values` are those of its parameters. Sets what the callee's visits say of the call. */
enum following enter_callee(struct python *p, const struct python_function *function,
                            const struct python_call *call, const struct object *const *values,
                            struct activation *callee);
/* After the last reading. */
void note_open_functions(struct python *p);

#endif
