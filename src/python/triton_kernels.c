/* What the module triton offers on the host: kernels, their tuners and configs, and rounding. */
#include "flow/arithmetic_calls.h"
#include "python/calls.h"
#include "python/functions.h"
#include "python/launches.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/scopes.h"

static const struct object *last_argument(const struct python_call *call)
{
    return call->count ? call->arguments[call->count - 1] : &none_value;
}

static const struct object *with_layer(struct python *p, const struct object *value,
                                       struct layer layer)
{
    struct python_kernel kernel = *value->kernel;
    layer.inner = kernel.layers;
    kernel.layers = python_copy(p, &layer, sizeof layer);
    return kernel_value(p, kernel);
}

static const struct object *jit(struct python *p, const struct python_call *call, const char *name)
{
    const struct object *function = last_argument(call);
    if (function->kind != PY_FUNCTION)
        return call->count
                   ? NULL
                   : partial_value(p, library_named(p, word_printf("triton.%s", name).s), call);
    struct object *plain = python_copy(p, function, sizeof *function);
    plain->is_plain = true;
    return kernel_value(p, (struct python_kernel){DIALECT_TRITON, .function = plain});
}

static const struct object *layering(struct python *p, const struct python_call *call,
                                     const char *name)
{
    const struct object *kernel = decorated(p, last_argument(call));
    bool tunes = strcmp(name, "autotune") == 0;
    if (kernel->kind != PY_KERNEL)
        return partial_value(p, library_named(p, word_printf("triton.%s", name).s), call);
    const struct object *values =
        call->count > 1 ? *call->arguments : keyword_of(call, tunes ? "configs" : "values");
    const struct object *pruning = keyword_of(call, "prune_configs_by");
    return with_layer(p, kernel,
                      (struct layer){tunes ? TUNES : COMPUTES,
                                     values ? values : open_result(p, call->node),
                                     .prunes = pruning && pruning->kind != PY_NONE});
}

const struct object *wrapped_kernel(struct python *p, const struct object *kernel,
                                    const struct node *decorator)
{
    /* With arguments it may set any option. */
    struct layer layer = {COMPUTES, .values = &none_value};
    if (kernel->kernel->dialect != DIALECT_TRITON || decorator->kind != NODE_CALL ||
        !decorator->b->a)
        return kernel;
    /* A tuner of the project's own takes its configs as Triton's does. */
    EACH_NODE (argument, decorator->b->a) {
        if (argument->kind == NODE_DESIGNATED && is(argument->token, "configs"))
            layer = (struct layer){
                TUNES,
                evaluate_in_scope(p, kernel->kernel->function->function->at_definition,
                                  argument->a),
                .prunes = layer.prunes};
        layer.prunes |=
            argument->kind == NODE_DESIGNATED && is(argument->token, "prune_configs_by");
    }
    return with_layer(p, kernel, layer);
}

static const struct object *config(struct python *p, const struct python_call *call,
                                   const char *name)
{
    static const struct {
        char name[12];
        int usual;
    } fields[] = {{"num_warps", USUAL_WARPS}, {"num_stages", 3}, {"num_ctas", 1}};
    const struct object *value =
        open_value(p, (struct open){name, .is_some = true, .is_config = true});
    if (!argument_of(call, 0, "kwargs") || call->has_more_arguments || call->has_more_keywords)
        return NULL;
    write_field(p, value->open, python_symbol(p, "kwargs"), argument_of(call, 0, "kwargs"));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        write_field(
            p, value->open, python_symbol(p, fields[i].name),
            or_else(p, argument_of(call, i + 1, fields[i].name), whole_value(p, fields[i].usual)));
    return value;
}

static const struct object *rounding(struct python *p, const struct python_call *call,
                                     const char *name)
{
    size_t count = strcmp(name, "cdiv") == 0 ? 2 : 1;
    if (call->count != count)
        return NULL;
    const struct formula *number = python_number(p, *call->arguments, call->node);
    if (count == 1)
        return number_value(p, formula_unary(OP_NEXT_POWER, truncated_whole(number)));
    return number_value(
        p, rounded_up_division(truncated_whole(number),
                               truncated_whole(python_number(p, call->arguments[1], call->node))));
}

static const struct object *same_kernel(struct python *p, const struct python_call *call,
                                        const char *name)
{
    (void)name;
    return call->count == 1 ? decorated(p, *call->arguments) : NULL;
}

const struct native triton_natives[] = {{"jit", jit},
                                        {"autotune heuristics", layering},
                                        {"Config", config},
                                        {"cdiv next_power_of_2", rounding},
                                        {"wrap_triton capture_triton", same_kernel},
                                        {0}};
