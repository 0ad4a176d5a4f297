/* Python's built-in functions, with the few of functools, itertools and textwrap. */
#include "python/attributes.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/expressions.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"
#include "python/texts.h"
#include "python/tiles.h"
#include "python/truths.h"

static const struct object *only_argument(const struct python_call *call)
{
    return call->count == 1 && !call->keyword_count && !call->has_more_arguments ? *call->arguments
                                                                                 : NULL;
}

static const struct object *items_of_only(struct python *p, const struct python_call *call)
{
    return only_argument(call) ? listed_items(p, only_argument(call), MOST_ITEMS) : NULL;
}

static const struct object *length(struct python *p, const struct python_call *call,
                                   const char *name)
{
    (void)name;
    return only_argument(call) ? number_value(p, length_of(p, only_argument(call), call->node))
                               : NULL;
}

const struct object *range_of_call(struct python *p, const struct python_call *call,
                                   const char *name)
{
    (void)name;
    const struct object *step = argument_of(call, 2, "step");
    const struct object *bounds[] = {call->count > 1 ? *call->arguments : whole_value(p, 0),
                                     call->count ? call->arguments[call->count > 1] : NULL,
                                     step && step->kind != PY_NONE ? step : whole_value(p, 1)};
    if (!bounds[1] || call->has_more_arguments)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        bounds[i] = number_value(p, python_whole(p, bounds[i], call->node));
    return items_value(p, PY_RANGE, bounds, COUNT_OF(bounds));
}

/* Of inputs, it is one more. */
static const struct object *total_of_unlisted(struct python *p, const struct python_call *call)
{
    return only_argument(call) && !is_lost_value(any_item(p, only_argument(call), NULL))
               ? open_result(p, call->node)
               : NULL;
}

static const struct object *extreme(struct python *p, const struct python_call *call,
                                    const char *name)
{
    enum operation operation = strcmp(name, "min") == 0 ? OP_MIN : OP_MAX;
    const struct object *all = call->count > 1
                                   ? items_value(p, PY_TUPLE, call->arguments, call->count)
                                   : items_of_only(p, call);
    if (!all || !all->count || call->keyword_count || call->has_more_arguments)
        return total_of_unlisted(p, call);
    const struct object *result = *all->items;
    for (uint32_t i = 1; i < all->count; i++) {
        if (p->kernel && !(is_numeric(result) && is_numeric(all->items[i]))) {
            result = tile_extreme(p, operation, result, all->items[i], call->node);
        } else {
            const struct formula *first = python_number(p, result, call->node);
            result = number_value(
                p, formula_binary(operation, first, python_number(p, all->items[i], call->node)));
        }
    }
    return result;
}

static const struct object *fold(struct python *p, const struct python_call *call, const char *name)
{
    const struct object *all = items_of_only(p, call);
    if (!all)
        return total_of_unlisted(p, call);
    bool is_sum = strcmp(name, "sum") == 0;
    const struct object *result =
        is_sum ? whole_value(p, 0) : number_value(p, truth_constant(p, strcmp(name, "all") == 0));
    for (uint32_t i = 0; i < all->count; i++)
        result = apply_operator(
            p,
            is_sum                     ? W_PLUS
            : strcmp(name, "all") == 0 ? W_AMPERSAND
                                       : W_BAR,
            result, is_sum ? all->items[i] : number_value(p, python_truth(p, all->items[i])),
            call->node);
    return result;
}

static const struct object *conversion(struct python *p, const struct python_call *call,
                                       const char *name)
{
    const struct object *value = only_argument(call);
    if (!value)
        return NULL;
    if (strcmp(name, "bool") == 0)
        return number_value(p, python_truth(p, value));
    if (value->kind == PY_TILE)
        return strcmp(name, "int") == 0 && value->tile->number ? value
                                                               : data_tile(p, value->tile->shape);
    if (value->kind == PY_STRING && strcmp(name, "float") == 0)
        return number_value(
            p, formula_real(p->flow.pool, VALUE_DOUBLE, strtod(value->string->text, NULL)));
    if (!is_numeric(value))
        return value->kind == PY_OPEN ? open_result(p, call->node) : NULL;
    const struct formula *number = python_number(p, value, call->node);
    if (strcmp(name, "abs") == 0)
        return number_value(
            p,
            formula_binary(OP_MAX, number, python_arithmetic(W_MINUS, exact_whole(p, 0), number)));
    return number_value(p, strcmp(name, "float") == 0 ? formula_cast(number, VALUE_DOUBLE)
                                                      : truncated_whole(number));
}

static const struct object *arithmetic(struct python *p, const struct python_call *call,
                                       const char *name)
{
    if (call->count != 2)
        return NULL;
    const struct object *const *operands = call->arguments;
    if (strcmp(name, "pow") == 0)
        return apply_operator(p, W_POWER, operands[0], operands[1], call->node);
    const struct object *both[] = {
        apply_operator(p, W_FLOOR_SLASH, operands[0], operands[1], call->node), NULL};
    both[1] = apply_operator(p, W_PERCENT, operands[0], operands[1], call->node);
    return items_value(p, PY_TUPLE, both, 2);
}

static const struct object *copy_arm(struct python *p, const struct object *value,
                                     const void *context)
{
    const struct object *all = listed_items(p, value, MOST_ITEMS);
    (void)context;
    value = contents_of(p, value);
    return all ? all
           : value->kind == PY_OPEN || value->kind == PY_SHAPE || value->kind == PY_STRIDES ||
                   value->kind == PY_CHOICE
               ? value
               : lost_value(p, p->place, "its items were not followed");
}

static const struct object *collection(struct python *p, const struct python_call *call,
                                       const char *name)
{
    if (call->count > 1 || call->has_more_arguments)
        return NULL;
    if (strcmp(name, "dict") == 0)
        return holder_of(p, PY_DICT,
                         with_keywords(p,
                                       call->count ? with_entries(p, &no_entries, *call->arguments)
                                                   : &no_entries,
                                       call));
    const struct object *items = call->count ? for_each_arm(p, *call->arguments, copy_arm, NULL)
                                             : items_value(p, PY_TUPLE, NULL, 0);
    return strcmp(name, "tuple") == 0 ? items : holder_of(p, PY_LIST, items);
}

/* A shape of no known rank is taken to be as long as what it is zipped with. */
static const struct object *zipped_items(struct python *p, const struct python_call *call,
                                         size_t place)
{
    const struct object *own = contents_of(p, call->arguments[place]);
    const struct object *other = own->kind == PY_SHAPE && call->count == 2
                                     ? listed_items(p, call->arguments[!place], MOST_RANK)
                                     : NULL;
    const struct object *const bounds[] = {&none_value, other ? whole_value(p, other->count) : NULL,
                                           &none_value};
    return listed_items(p, other ? item_of(p, own, items_value(p, PY_SLICE, bounds, 3), NULL) : own,
                        MOST_ITEMS);
}

static const struct object *zipped(struct python *p, const struct python_call *call,
                                   const char *name)
{
    enum { MOST_ZIPPED = 16 };
    const struct object *all[MOST_ZIPPED];
    const struct object *row[MOST_ZIPPED];
    value_list rows = {0};
    bool is_product = strcmp(name, "product") == 0;
    wide count = is_product ? 1 : MOST_ITEMS;
    if (!call->count || call->count > MOST_ZIPPED || call->has_more_arguments ||
        keyword_of(call, "repeat"))
        return NULL;
    for (size_t i = 0; i < call->count; i++) {
        if (!(all[i] = is_product ? listed_items(p, call->arguments[i], MOST_ITEMS)
                                  : zipped_items(p, call, i)))
            return NULL;
        count = is_product ? times(count, all[i]->count) : smaller(count, all[i]->count);
    }
    for (size_t number = 0; count <= MOST_ITEMS && number < count; number++) {
        for (size_t i = call->count, rest = number; i--; rest /= all[i]->count)
            row[i] = all[i]->items[is_product ? rest % all[i]->count : number];
        PUSH(rows, items_value(p, PY_TUPLE, row, call->count));
    }
    return count <= MOST_ITEMS ? take_items(p, PY_TUPLE, &rows) : NULL;
}

static const struct object *reordered(struct python *p, const struct python_call *call,
                                      const char *name)
{
    const struct object *all = items_of_only(p, call);
    value_list items = {0};
    if (!all)
        return total_of_unlisted(p, call);
    for (uint32_t i = 0; i < all->count; i++)
        PUSH(items,
             strcmp(name, "reversed") == 0
                 ? all->items[all->count - 1 - i]
                 : items_value(p, PY_TUPLE,
                               (const struct object *[]){whole_value(p, i), all->items[i]}, 2));
    return take_items(p, PY_TUPLE, &items);
}

static const struct object *mapped(struct python *p, const struct python_call *call,
                                   const char *name)
{
    const struct object *all =
        call->count == 2 ? listed_items(p, call->arguments[1], MOST_ITEMS) : NULL;
    value_list items = {0};
    for (uint32_t i = 0; all && i < all->count; i++) {
        const struct object *result = call_with(p, *call->arguments, all->items[i], call->node);
        const struct formula *passes =
            strcmp(name, "filter") == 0 ? python_truth(p, result) : truth_constant(p, true);
        if (formula_equals(passes, true))
            PUSH(items, strcmp(name, "filter") == 0 ? all->items[i] : result);
        all = passes->is_constant ? all : NULL;
    }
    const struct object *tuple = take_items(p, PY_TUPLE, &items);
    return all ? tuple : NULL;
}

static bool is_product(const struct object *function)
{
    const struct node *body = function->kind == PY_FUNCTION ? function->function->node->d : NULL;
    return body ? body->kind == NODE_BINARY && operator_of(body) == W_STAR &&
                      body->a->kind == NODE_NAME && body->b->kind == NODE_NAME &&
                      body->a->symbol != body->b->symbol
                : is_library(function, "mul");
}

static const struct object *reduced(struct python *p, const struct python_call *call,
                                    const char *name)
{
    (void)name;
    bool multiplies = call->count >= 2 && is_product(*call->arguments) &&
                      (call->count == 2 || (is_whole_value(call->arguments[2]) &&
                                            formula_equals(call->arguments[2]->number, 1)));
    return multiplies ? product_of_items(p, call->arguments[1], call->node) : NULL;
}

/* The built-in types of a value; null if they are not known. */
static const char *types_of(const struct object *value)
{
    if (value->kind == PY_NUMBER)
        return value->number->input_bits & LOST_BIT ? NULL
               : value->number->type == VALUE_BOOL  ? "bool int"
               : is_real_type(value->number->type)  ? "float"
                                                    : "int";
    static const char *const types[PY_SHAPE + 1] = {
        [PY_NONE] = "",     [PY_STRING] = "str", [PY_TUPLE] = "tuple",
        [PY_LIST] = "list", [PY_DICT] = "dict",  [PY_SHAPE] = "tuple"};
    return value->kind <= PY_SHAPE ? types[value->kind] : NULL;
}

static const struct object *is_instance(struct python *p, const struct object *value,
                                        const struct python_call *call)
{
    if (value->kind == PY_CHOICE) {
        const struct object *first = is_instance(p, value->arms[0], call);
        return either_value(p, value->condition, first, is_instance(p, value->arms[1], call));
    }
    const struct object *wanted = call->arguments[1];
    bool is_known = types_of(value);
    for (uint32_t i = 0; is_known && i < (wanted->kind == PY_TUPLE ? wanted->count : 1); i++) {
        const struct object *type = wanted->kind == PY_TUPLE ? wanted->items[i] : wanted;
        if (is_library(type, types_of(value)))
            return number_value(p, truth_constant(p, true));
        is_known = is_library(type, "bool int float str tuple list dict") ||
                   (is_library(type, "Tensor") && !is_computed(value));
    }
    const struct object *asked = value->kind == PY_OPEN ? value : open_result(p, NULL);
    return number_value(p, is_known
                               ? truth_constant(p, false)
                               : open_flag(p, asked->open, wanted, source_text(p, call->node)));
}

static const struct object *inspection(struct python *p, const struct python_call *call,
                                       const char *name)
{
    if (call->count < 2)
        return NULL;
    if (strcmp(name, "isinstance") == 0)
        return is_instance(p, *call->arguments, call);
    const char *attribute = text_of_value(call->arguments[1]);
    if (strcmp(name, "hasattr") == 0)
        return number_value(
            p, open_flag(p, open_result(p, NULL)->open, NULL, source_text(p, call->node)));
    if (strcmp(name, "setattr") == 0 && attribute && call->count == 3)
        store_attribute(p, *call->arguments, python_symbol(p, attribute), call->arguments[2]);
    else if (strcmp(name, "setattr") == 0)
        forget_contents(p, *call->arguments, call->node);
    return strcmp(name, "getattr") == 0 && attribute
               ? attribute_of(p, *call->arguments, python_symbol(p, attribute), call->node)
               : NULL;
}

static const struct object *partial(struct python *p, const struct python_call *call,
                                    const char *name)
{
    struct python_call rest = *call;
    if (!call->count)
        return NULL;
    rest.arguments++;
    rest.count--;
    return strcmp(name, "dedent") == 0 ? *call->arguments
                                       : partial_value(p, *call->arguments, &rest);
}

const struct native builtin_natives[] = {{"len", length},
                                         {"range", range_of_call},
                                         {"min max", extreme},
                                         {"sum any all", fold},
                                         {"int float bool abs", conversion},
                                         {"pow divmod", arithmetic},
                                         {"tuple list dict", collection},
                                         {"zip product", zipped},
                                         {"enumerate reversed", reordered},
                                         {"map filter", mapped},
                                         {"reduce", reduced},
                                         {"isinstance hasattr getattr setattr", inspection},
                                         {"partial dedent", partial},
                                         {0}};
