/* Python's functions: their values, their parameters, and their runs. */
#ifndef PYTHON_FUNCTIONS_H
#define PYTHON_FUNCTIONS_H

#include "python/python.h"

/* Of a def or a lambda, in the running scope. */
const struct object *function_value(struct python *p, const struct node *node);
/* Follows the tests under which a module's own code has defined it. */
void assume_defined(struct python *p, const struct node *function);
/* With its decorators applied, as far as they make a kernel of it. Any other value stays. */
const struct object *decorated(struct python *p, const struct object *value);
bool has_decorator(const struct node *function, const char *names);

const struct object *evaluate_in_scope(struct python *p, struct python_scope *scope,
                                       const struct node *node);
/* For each parameter its argument, or null. Defaults are not filled in. */
const struct object **match_arguments(struct python *p, const struct node *function,
                                      const struct python_call *call);
/* Null if it has none. */
const struct object *default_of(struct python *p, const struct python_function *function,
                                const struct node *parameter);
const struct object *open_parameter(struct python *p, const struct python_function *function,
                                    const struct node *parameter);
/* `values` are as match_arguments gives them; a null one is an input. */
const struct object *run_python_function(struct python *p, struct python_function *function,
                                         const struct object *const *values, struct activation own);
const struct object *call_python_function(struct python *p, const struct object *value,
                                          const struct python_call *call);
/* Code out of sight may call it. */
void run_if_launching(struct python *p, const struct object *value);
/* The same for those that were made since there were so many, and have not been called. */
void run_unused_closures(struct python *p, size_t since);

code_id python_code_id(const struct python *p, const struct token *place);

/* For a parameter or a variable. */
static inline bool is_constexpr(const struct node *variable)
{
    for (const struct token *at = variable->a ? variable->a->first : NULL;
         at && at < variable->a->end; at++)
        if (strstr(at->symbol->text, "constexpr"))
            return true;
    return false;
}

#endif
