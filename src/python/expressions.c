#include "python/expressions.h"

#include "python/attributes.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/functions.h"
#include "python/launches.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/statements.h"
#include "python/texts.h"
#include "python/tiles.h"
#include "python/truths.h"

static const char not_followed[] = "this operation was not followed";

void pass_over_python(struct python *p, const struct node *node)
{
    const struct outline *outline = &p->home->outline;
    if (node->first->file != p->home->file->number || p->now->is_repeated || p->flow.now.aside)
        return;
    for (size_t i = first_candidate(outline, node->first);
         i < outline->candidates.count && outline->candidates.all[i].node->end <= node->end; i++)
        add_to_set(&p->passed_over, outline->candidates.all[i].node);
}

static const struct object *literal(struct python *p, const struct node *node)
{
    if (is_python_string(node->token))
        return string_literal(p, node);
    if (node->symbol->kind == TOKEN_NUMBER)
        return number_literal(p, node);
    enum word_id word = operator_of(node);
    return word == W_PYTHON_NONE ? &none_value
           : word == W_ELLIPSIS  ? lost_value(p, node, "write a value in place of ...")
                                 : number_value(p, truth_constant(p, word == W_PYTHON_TRUE));
}

struct operation_with {
    enum word_id word;
    const struct object *operands[2];
    const struct node *node;
};

static const struct object *apply_to_arm(struct python *p, const struct object *arm,
                                         const void *context)
{
    struct operation_with own = *(const struct operation_with *)context;
    own.operands[own.operands[0]->kind != PY_CHOICE] = arm;
    return apply_operator(p, own.word, own.operands[0], own.operands[1], own.node);
}

static bool is_bool(const struct object *value)
{
    return value->kind == PY_NUMBER && value->number->type == VALUE_BOOL;
}

static const struct object *apply_to_objects(struct python *p, enum word_id word,
                                             const struct object *a, const struct object *b)
{
    if (a->kind == PY_STRING)
        return word == W_PERCENT ? percent_format(p, a, b)
               : word == W_PLUS  ? joined_strings(p, a, b)
                                 : NULL;
    if (a->kind == PY_DICT && word == W_BAR)
        return holder_of(p, PY_DICT, with_entries(p, contents_of(p, a), b));
    return sequence_operation(p, word, a, b);
}

const struct object *apply_operator(struct python *p, enum word_id word, const struct object *a,
                                    const struct object *b, const struct node *node)
{
    p->place = node;
    if (is_bool(a) && is_bool(b) && (word == W_AMPERSAND || word == W_BAR))
        return number_value(p,
                            formula_binary(word == W_BAR ? OP_OR : OP_AND, a->number, b->number));
    if (is_numeric(a) && is_numeric(b)) {
        const struct formula *left = python_number(p, a, node);
        const struct formula *result = python_arithmetic(word, left, python_number(p, b, node));
        return result ? number_value(p, result) : lost_value(p, node, not_followed);
    }
    if (a->kind == PY_CHOICE || b->kind == PY_CHOICE)
        return for_each_arm(p, a->kind == PY_CHOICE ? a : b, apply_to_arm,
                            &(struct operation_with){word, {a, b}, node});
    if (a->kind == PY_TILE || b->kind == PY_TILE)
        return tile_operation(p, word, a, b, node);
    const struct object *result = apply_to_objects(p, word, a, b);
    return result ? result : lost_value(p, node, not_followed);
}

static const struct object *prefix(struct python *p, const struct node *node)
{
    enum word_id word = operator_of(node);
    const struct object *value = node->a ? evaluate_python(p, node->a) : &none_value;
    if (word == W_YIELD || word == W_AWAIT)
        return lost_value(p, node, not_followed);
    if (value->kind == PY_TILE && (word == W_PYTHON_NOT || word == W_TILDE))
        return inverted_tile(p, value, word == W_PYTHON_NOT);
    if (word == W_PYTHON_NOT)
        return number_value(p, negation(python_truth(p, value)));
    if (word == W_MINUS && is_whole_value(value) && value->number->operation == OP_LITERAL)
        return whole_value(p, -value->number->outcome.host.whole);
    return word == W_PLUS
               ? value
               : apply_operator(p, W_MINUS, whole_value(p, word == W_MINUS ? 0 : -1), value, node);
}

struct short_circuit {
    const struct object *first;
    const struct node *node;
    bool is_test; /* only its truth is wanted */
};

static const struct object *second_or_first(struct python *p, int which, const void *context)
{
    const struct short_circuit *own = context;
    if (which == (operator_of(own->node) == W_PYTHON_AND))
        return own->is_test || is_bool(own->first) ? number_value(p, truth_constant(p, !which))
                                                   : own->first;
    return own->is_test ? number_value(p, evaluate_test(p, own->node->b))
                        : evaluate_python(p, own->node->b);
}

static const struct object *logical(struct python *p, const struct node *node, bool is_test)
{
    struct short_circuit own = {is_test ? number_value(p, evaluate_test(p, node->a))
                                        : evaluate_python(p, node->a),
                                node, is_test};
    if (own.first->kind == PY_TILE && own.first->tile->shape)
        return tile_operation(p, operator_of(node), own.first, evaluate_python(p, node->b), node);
    return python_branch(p, python_truth(p, own.first), second_or_first, &own);
}

static bool is_logical(const struct node *node)
{
    return node->kind == NODE_BINARY &&
           (operator_of(node) == W_PYTHON_AND || operator_of(node) == W_PYTHON_OR);
}

static bool goes_deeper(struct python *p, const struct node *node)
{
    if (p->flow.now.is_dead)
        pass_over_python(p, node);
    if (p->depth >= DEEPEST_EVALUATION)
        p->last_step = -1;
    p->flow.scopes.steps++;
    return !p->flow.now.is_dead && !is_spent(p);
}

const struct formula *evaluate_test(struct python *p, const struct node *node)
{
    if (!is_logical(node) || !goes_deeper(p, node))
        return python_truth(p, evaluate_python(p, node));
    p->depth++;
    const struct formula *truth = python_truth(p, logical(p, node, true));
    p->depth--;
    return truth;
}

static const struct object *compare_two(struct python *p, const struct node *node,
                                        const struct object *a, const struct object *b)
{
    enum word_id word = operator_of(node);
    p->place = node;
    if (p->kernel && word != W_IS && word != W_IN && is_tile_operand(a) && is_tile_operand(b) &&
        !(is_numeric(a) && is_numeric(b)))
        return apply_operator(p, word, a, b, node);
    /* Of tensors, it is another tensor. */
    if (word != W_IS && word != W_IN && word != W_EQUAL && word != W_UNEQUAL &&
        a->kind == PY_OPEN && a->open->tensor)
        return lost_value(p, node, not_followed);
    const struct formula *truth = python_compare(p, word, a, b);
    return number_value(p, node->flags & NODE_NEGATED ? negation(truth) : truth);
}

/* Sets `last` to its right side, with which a chain goes on. */
static const struct object *comparison(struct python *p, const struct node *node,
                                       const struct object **last)
{
    const struct object *left = NULL;
    const struct object *before = NULL;
    if (node->flags & NODE_CHAINED && goes_deeper(p, node)) {
        p->depth++;
        before = comparison(p, node->a, &left);
        p->depth--;
    } else {
        left = evaluate_python(p, node->a);
    }
    *last = evaluate_python(p, node->b);
    const struct object *own = compare_two(p, node, left, *last);
    return before ? apply_operator(p, W_AMPERSAND, before, own, node) : own;
}

static const struct object *binary(struct python *p, const struct node *node)
{
    enum word_id word = operator_of(node);
    const struct object *left;
    if (is_logical(node))
        return logical(p, node, false);
    if (word == W_IN || word == W_IS || is_between(node->token, W_LESS, W_UNEQUAL))
        return comparison(p, node, &left);
    left = evaluate_python(p, node->a);
    return apply_operator(p, word, left, evaluate_python(p, node->b), node);
}

static const struct object *conditional_arm(struct python *p, int which, const void *context)
{
    const struct node *node = context;
    return evaluate_python(p, which ? node->c : node->b);
}

static const struct object *slice(struct python *p, const struct node *node)
{
    const struct node *const parts[] = {node->a, node->b, node->c};
    const struct object *bounds[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        bounds[i] = parts[i] ? evaluate_python(p, parts[i]) : &none_value;
    return items_value(p, PY_SLICE, bounds, COUNT_OF(bounds));
}

const struct object *evaluate_subscripted(struct python *p, const struct node *node,
                                          const struct object **key)
{
    bool may_be_row = p->kernel && p->kernel->trace.dialect == DIALECT_NUMBA &&
                      node->a->kind == NODE_INDEX && node->a->a->kind == NODE_NAME &&
                      node->a->b->kind != NODE_LIST;
    const struct object *array = may_be_row ? evaluate_python(p, node->a->a) : &none_value;
    if (array->kind != PY_TILE) {
        const struct object *whole = evaluate_python(p, node->a);
        *key = evaluate_python(p, node->b);
        return whole;
    }
    const struct object *indices[] = {evaluate_python(p, node->a->b), NULL};
    indices[1] = evaluate_python(p, node->b);
    *key = items_value(p, PY_TUPLE, indices, COUNT_OF(indices));
    return array;
}

static const struct object *postfix(struct python *p, const struct node *node)
{
    /* -D may name such an expression as it is spelled. */
    const struct object *given = p->flow.is_pasted ? given_value(p, source_text(p, node)) : NULL;
    if (given)
        return given;
    if (node->kind == NODE_CALL)
        return evaluate_python_call(p, node);
    if (node->kind == NODE_MEMBER)
        return attribute_of(p, evaluate_python(p, node->a), node->b->symbol, node);
    const struct object *key;
    const struct object *whole = evaluate_subscripted(p, node, &key);
    /* A pasted launch may come without its arguments. */
    if (node == p->last_statement)
        return call_subscripted(p, whole, key, &(struct python_call){.node = node});
    return subscript_of(p, whole, key, node);
}

/* The file that is checked is taken to run as a script. */
static const struct object *module_name(struct python *p)
{
    return string_value(p, p->now->scope->module == p->home ? "__main__" : "");
}

static const struct object *dispatch(struct python *p, const struct node *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
        return literal(p, node);
    case NODE_NAME:
        return is(node->token, "__name__") ? module_name(p) : read_name(p, node);
    case NODE_PREFIX:
        return prefix(p, node);
    case NODE_BINARY:
        return binary(p, node);
    case NODE_ASSIGN:
        return evaluate_python_assignment(p, node);
    case NODE_CONDITIONAL:
        return python_branch(p, evaluate_test(p, node->a), conditional_arm, node);
    case NODE_CALL:
    case NODE_INDEX:
    case NODE_MEMBER:
        return postfix(p, node);
    case NODE_LIST:
        return evaluate_display(p, node, SIZE_MAX);
    case NODE_COMPREHENSION:
        return evaluate_comprehension(p, node);
    case NODE_SLICE:
        return slice(p, node);
    case NODE_LAMBDA:
        return function_value(p, node);
    default:
        return lost_value(p, node, "this could not be read");
    }
}

const struct object *evaluate_python(struct python *p, const struct node *node)
{
    if (!goes_deeper(p, node))
        return p->flow.now.is_dead ? &none_value : lost_value(p, node, too_many_steps);
    p->depth++;
    const struct object *value = dispatch(p, node);
    p->depth--;
    if (p->kernel)
        note_tile(p, value, node);
    return value;
}
