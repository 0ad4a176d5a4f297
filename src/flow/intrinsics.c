#include "flow/intrinsics.h"

#include "flow/arithmetic_calls.h"
#include "flow/attributes.h"
#include "flow/conversions.h"
#include "flow/device_memory.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/instances.h"
#include "flow/kernels.h"
#include "flow/launches.h"
#include "flow/reading.h"
#include "flow/unseen.h"

/* A call whose arguments have the types of the parameters, where the declaration fixes those. */
struct intrinsic_call {
    struct flow *f;
    const struct function *function;
    const struct call *call;
    const struct code_type *result_type;
    enum operation operation;
};

static const struct formula *argument(const struct intrinsic_call *in, size_t place)
{
    return as_number(in->f, in->call->arguments[place]);
}

static struct operand typed_result(const struct intrinsic_call *in, const struct formula *value)
{
    return number_operand(in->f, is_arithmetic(in->result_type)
                                     ? formula_cast(value, in->result_type->value)
                                     : value);
}

static struct operand extreme(const struct intrinsic_call *in)
{
    const struct operand *items = in->call->arguments;
    size_t count = in->call->count;
    if (!items->type && items->datum->count) {
        count = items->datum->count;
        items = items->datum->items;
    }
    const struct formula *value = as_number(in->f, *items);
    for (size_t i = 1; i < count; i++)
        value = formula_binary(in->operation, value, as_number(in->f, items[i]));
    return typed_result(in, value);
}

static struct operand real_function(const struct intrinsic_call *in)
{
    const struct node *node = in->call->node;
    if (in->operation == OP_POWER)
        return typed_result(
            in, formula_binary(OP_POWER, formula_cast(argument(in, 0), in->result_type->value),
                               argument(in, 1)));
    return typed_result(
        in, in->operation == OP_CEIL && node && !(node->first->flags & IN_LIBRARY)
                ? ceiling(argument(in, 0),
                          (struct place){PLACE_PITFALL, node->first, node->end, NULL, NULL})
                : formula_unary(in->operation, argument(in, 0)));
}

static struct operand divide_rounding_up(const struct intrinsic_call *in)
{
    return typed_result(in, typed_rounded_up_division(argument(in, 0), argument(in, 1)));
}

static struct operand itself(const struct intrinsic_call *in)
{
    return *in->call->arguments;
}

static struct operand move(const struct intrinsic_call *in)
{
    struct operand operand = *in->call->arguments;
    operand.is_moved = true;
    return operand;
}

static struct operand forward(const struct intrinsic_call *in)
{
    const struct arguments *types = in->call->explicit_arguments;
    const struct code_type *type = types && types->count ? types->all->type : any_type(in->f);
    return (type->kind == TY_REFERENCE && !(type->flags & TY_RVALUE)) || is_unseen(type)
               ? itself(in)
               : move(in);
}

static struct operand unknown(const struct intrinsic_call *in)
{
    struct flow *f = in->f;
    const struct node *call = f->frame->call;
    const char *name =
        call ? spelling(f, call->first, call->kind == NODE_CALL ? call->a->end : call->end)
             : "a library";
    return number_operand(
        f,
        lost_number(f, in->result_type->value,
                    (struct doubt){keep_text(f, "it turns on %.100s, which is not followed", name),
                                   source_place(f, NULL)}));
}

static struct operand is_constant(const struct intrinsic_call *in)
{
    return number_operand(in->f,
                          formula_whole(in->f->pool, VALUE_BOOL, argument(in, 0)->is_constant));
}

/* Of what was an input, but for -D. */
static struct operand has_given_value(const struct intrinsic_call *in)
{
    const struct formula *value = argument(in, 0);
    return number_operand(in->f,
                          formula_whole(in->f->pool, VALUE_BOOL,
                                        value->is_constant || value->input_bits & GIVEN_BIT));
}

/* The constant that it is, or that it divides by something open, as 16 / sizeof(T) does. Else 0. */
static struct operand dividend(const struct intrinsic_call *in)
{
    const struct formula *value = formula_bare(argument(in, 0));
    if (value->operation == OP_DIVIDE && !value->is_constant && value->type == VALUE_U64)
        value = value->operand[0];
    return number_operand(in->f,
                          formula_whole(in->f->pool, VALUE_EXACT,
                                        formula_is_whole(value) ? value->outcome.host.whole : 0));
}

/* Whether this pass of a loop stands for many. */
static struct operand is_repeated(const struct intrinsic_call *in)
{
    return number_operand(in->f, formula_whole(in->f->pool, VALUE_BOOL, in->f->now.gathering > 0));
}

/* The largest object that starts at this address and has this size, or null. */
static struct cell *whole_of_size(struct flow *f, const struct datum *address,
                                  const struct formula *size)
{
    struct cell *cell = address->kind == DATUM_CHOICE ? NULL : cell_at(f, address, any_type(f));
    while (cell && !(formula_is_whole(size)
                         ? size_of(&f->scopes, cell->type) == size->outcome.host.whole
                         : formula_bare(size_formula(f, cell->type)) == formula_bare(size)))
        cell = cell->parent && cell->key.kind == KEY_INDEX && formula_equals(cell->key.which, 0)
                   ? cell->parent
                   : NULL;
    return cell;
}

static struct operand spoil(const struct intrinsic_call *in, const struct datum *address)
{
    struct flow *f = in->f;
    affect(f, address, false, EFFECT_OVERWRITES,
           (struct doubt){"it is written as bytes", source_place(f, in->call->node)});
    return rvalue(in->result_type, address);
}

static struct operand set_bytes(const struct intrinsic_call *in)
{
    struct flow *f = in->f;
    const struct datum *address = value_of(f, *in->call->arguments);
    if (f->tracer)
        note_bytes(f, in->call->node, address, argument(in, 2), ACCESS_WRITE);
    struct cell *cell =
        formula_equals(argument(in, 1), 0) ? whole_of_size(f, address, argument(in, 2)) : NULL;
    if (!cell)
        return spoil(in, address);
    store(f, address_of(f, cell), cell->type, &zero_datum);
    return rvalue(in->result_type, address);
}

static struct operand copy_bytes(const struct intrinsic_call *in)
{
    struct flow *f = in->f;
    const struct datum *address = value_of(f, *in->call->arguments);
    const struct datum *source = value_of(f, in->call->arguments[1]);
    if (f->tracer) {
        note_bytes(f, in->call->node, address, argument(in, 2), ACCESS_WRITE);
        note_bytes(f, in->call->node, source, argument(in, 2), ACCESS_READ);
    }
    struct cell *to = whole_of_size(f, address, argument(in, 2));
    struct cell *from = to ? whole_of_size(f, source, argument(in, 2)) : NULL;
    if (from && from->type->plain == to->type->plain)
        store(f, address_of(f, to), to->type, load_cell(f, from));
    else if (source->kind == DATUM_CHOICE ||
             cell_at(f, source, any_type(f))->root->value->kind != DATUM_OPEN)
        return spoil(in, address);
    else
        affect(f, address, false, EFFECT_READS_INPUT, (struct doubt){0});
    return rvalue(in->result_type, address);
}

static struct operand tuned(const struct intrinsic_call *in)
{
    enum { PLACE, LOWEST, HIGHEST, KERNEL };
    struct flow *f = in->f;
    const struct operand *arguments = in->call->arguments;
    const struct instance *instances[MOST_RIVALS];
    size_t count = instances_named(f, value_of(f, arguments[KERNEL]), NULL, instances);
    struct input input = {cell_name(f, cell_at(f, value_of(f, arguments[PLACE]), in->result_type)),
                          argument(in, LOWEST)->outcome.host.whole,
                          argument(in, HIGHEST)->outcome.host.whole,
                          .tuned_for = count == 1 ? *instances : NULL, .is_tuned = true};
    return number_operand(f, formula_input(f->pool, VALUE_I32, input));
}

static struct operand type_size(const struct intrinsic_call *in)
{
    struct operand result = call_declared(in->f, in->function, in->call, NULL);
    if (result.datum->kind == DATUM_OPEN)
        result.datum->open->is_size_of_type = true;
    return result;
}

/* It writes one pointer, and not the array that has it. */
static struct operand allocate(const struct intrinsic_call *in)
{
    struct flow *f = in->f;
    const struct datum *place = value_of(f, *in->call->arguments);
    if (place->kind != DATUM_ADDRESS || place->cell->type->kind != TY_POINTER ||
        in->call->count < 2 || f->tracer)
        return call_declared(f, in->function, in->call, NULL);
    const struct code_type *type = place->cell->type;
    const struct formula *bytes = formula_cast(argument(in, 1), VALUE_U64);
    if (bytes->is_constant && !bytes->outcome.problem)
        bytes = formula_whole(f->pool, VALUE_U64, bytes->outcome.host.whole);
    store(f, place, type,
          open_datum(f, (struct opening){type, cell_name(f, place->cell), .is_fresh = true,
                                         .bytes = bytes}));
    return call_declared(f, in->function, &(struct call){.node = in->call->node}, NULL);
}

static struct operand launch(const struct intrinsic_call *in)
{
    return launch_by_call(in->f, in->call);
}

static struct operand allow(const struct intrinsic_call *in)
{
    return set_attribute(in->f, in->call);
}

static struct operand switch_device(const struct intrinsic_call *in)
{
    leave_device(in->f);
    return no_value(in->f);
}

static struct operand occupancy(const struct intrinsic_call *in)
{
    return ask_occupancy(in->f, in->call);
}

static struct operand grid_sync(const struct intrinsic_call *in)
{
    return note_grid_sync(in->f, in->call);
}

static const struct intrinsic {
    const char *name;
    struct operand (*run)(const struct intrinsic_call *in);
    enum operation operation;
} intrinsics[] = {
    {"min", extreme, OP_MIN},
    {"max", extreme, OP_MAX},
    {"itself", itself, 0},
    {"move", move, 0},
    {"forward", forward, 0},
    {"ceil", real_function, OP_CEIL},
    {"floor", real_function, OP_FLOOR},
    {"round", real_function, OP_ROUND},
    {"sqrt", real_function, OP_SQRT},
    {"log2", real_function, OP_LOG2},
    {"log", real_function, OP_LOG},
    {"pow", real_function, OP_POWER},
    {"ceil_div", divide_rounding_up, 0},
    {"unknown", unknown, 0},
    {"is_constant", is_constant, 0},
    {"is_given", has_given_value, 0},
    {"dividend", dividend, 0},
    {"is_repeated", is_repeated, 0},
    {"memset", set_bytes, 0},
    {"memcpy", copy_bytes, 0},
    {"tuned", tuned, 0},
    {"type_size", type_size, 0},
    {"allocate", allocate, 0},
    {"launch", launch, 0},
    {"allow", allow, 0},
    {"switch_device", switch_device, 0},
    {"occupancy", occupancy, 0},
    {"grid_sync", grid_sync, 0},
};

bool call_intrinsic(struct flow *f, const struct function *function, const struct call *call,
                    struct operand *result)
{
    const struct node *signature = function->declaration->node->a;
    const struct node *meaning = find_attribute(signature->c, "means");
    const struct intrinsic *intrinsic = intrinsics;
    while (meaning && intrinsic < intrinsics + COUNT_OF(intrinsics) &&
           !is(meaning->a->a->token, intrinsic->name))
        intrinsic++;
    if (!meaning || intrinsic == intrinsics + COUNT_OF(intrinsics))
        return false;
    const struct arguments *types =
        parameter_types(&f->scopes, function->declaration, function->scope);
    bool is_typed = !function->declaration->parameters || call->explicit_arguments;
    for (size_t i = 0; is_typed && types && i < types->count && i < call->count; i++)
        if (types->all[i].type->kind == TY_NUMBER && call->arguments[i].type)
            call->arguments[i] = number_operand(
                f, formula_cast(as_number(f, call->arguments[i]), types->all[i].type->value));
    *result = intrinsic->run(&(struct intrinsic_call){
        f, function, call, resolve_type(&f->scopes, signature->a, function->scope),
        intrinsic->operation});
    return true;
}
