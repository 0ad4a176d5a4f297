#include "flow/operators.h"

#include "flow/calls.h"
#include "flow/conversions.h"
#include "flow/copies.h"
#include "flow/destruction.h"
#include "flow/device_memory.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/giving_up.h"
#include "flow/members.h"
#include "flow/objects.h"
#include "flow/reading.h"
#include "flow/tracing.h"

static const struct formula *compared(enum word_id word, const struct formula *a,
                                      const struct formula *b)
{
    bool swaps = word == W_GREATER || word == W_AT_MOST;
    const struct formula *truth =
        formula_binary(word >= W_EQUAL ? OP_EQUAL : OP_LESS, swaps ? b : a, swaps ? a : b);
    return word == W_AT_MOST || word == W_AT_LEAST || word == W_UNEQUAL ? negation(truth) : truth;
}

static const struct formula *computed(enum word_id word, const struct formula *a,
                                      const struct formula *b)
{
    static const uint8_t operations[W_SHIFT_RIGHT + 1] = {
        [W_AND] = OP_AND,
        [W_OR] = OP_OR,
        [W_POWER] = OP_POWER,
        [W_PLUS] = OP_ADD,
        [W_MINUS] = OP_SUBTRACT,
        [W_STAR] = OP_MULTIPLY,
        [W_SLASH] = OP_DIVIDE,
        [W_PERCENT] = OP_REMAINDER,
        [W_AMPERSAND] = OP_BIT_AND,
        [W_BAR] = OP_BIT_OR,
        [W_CARET] = OP_BIT_XOR,
        [W_SHIFT_LEFT] = OP_SHIFT_LEFT,
        [W_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
    };
    if (word <= W_UNEQUAL)
        return compared(word, a, b);
    if (word == W_POWER && a->type < VALUE_EXACT)
        a = formula_assumed(a, VALUE_I64);
    return formula_binary(operations[word], a, b);
}

static bool points(const struct operand *operand)
{
    return operand->type && (operand->type->kind == TY_POINTER || operand->type->kind == TY_ARRAY ||
                             operand->type->kind == TY_FUNCTION);
}

static bool is_null(const struct datum *datum)
{
    return datum->kind == DATUM_ZERO ||
           (datum->kind == DATUM_NUMBER && formula_equals(datum->number, 0));
}

/* What an operator makes of two values that are no numbers: an input if both are, once for each
 * pair. */
static struct operand open_result(struct flow *f, const struct node *node, enum word_id word,
                                  const struct operand *both, const struct code_type *type)
{
    const struct datum *a = value_of(f, both[0]);
    const struct datum *b = value_of(f, both[1]);
    const void *identity[] = {a, b, word_symbol(f, word), type};
    const struct datum **kept =
        map_add(&f->now.kept, identity, sizeof identity, sizeof(const struct datum *));
    struct opening result = {type, .node = node, .about = PERSISTENT_BIT};
    if (f->tracer && !points(both))
        result.doubt = (struct doubt){device_data, NULL};
    else if (f->tracer || a->kind != DATUM_OPEN || b->kind != DATUM_OPEN || a->open->doubt.why ||
             b->open->doubt.why)
        result.doubt =
            (struct doubt){"it turns on an operator that was not followed", source_place(f, node)};
    *kept = *kept ? *kept : open_datum(f, result);
    return rvalue(type, *kept);
}

static struct operand pointer_operation(struct flow *f, const struct node *node, enum word_id word,
                                        const struct operand *both)
{
    const struct datum *a = value_of(f, both[0]);
    const struct datum *b = value_of(f, both[1]);
    int pointer = !points(both);
    if ((word == W_EQUAL || word == W_UNEQUAL) && (is_null(a) || is_null(b))) {
        const struct formula *truth = as_truth(f, both[is_null(a)]);
        return number_operand(f, word == W_EQUAL ? negation(truth) : truth);
    }
    if ((word == W_PLUS || (word == W_MINUS && !pointer)) && !points(&both[!pointer])) {
        const struct code_type *type = decayed(&f->scopes, both[pointer].type);
        const struct formula *offset = formula_cast(as_number(f, both[!pointer]), VALUE_EXACT);
        return rvalue(
            type,
            offset_address(f, pointer ? b : a, type->inner,
                           word == W_PLUS ? offset : computed(W_MINUS, int_value(f, 0), offset)));
    }
    const struct formula *offsets[2];
    if (f->tracer && memory_offsets(f, both, offsets)) {
        const struct formula *result = computed(word, offsets[0], offsets[1]);
        return number_operand(f, word == W_MINUS ? formula_cast(result, VALUE_I64) : result);
    }
    if (a->kind == DATUM_ADDRESS && b->kind == DATUM_ADDRESS && a->cell->parent &&
        a->cell->parent == b->cell->parent && a->cell->key.kind == KEY_INDEX &&
        b->cell->key.kind == KEY_INDEX &&
        (word != W_MINUS || !points(both) ||
         compare_types(decayed(&f->scopes, both->type)->inner->plain, a->cell->type->plain))) {
        const struct formula *result = computed(word, a->cell->key.which, b->cell->key.which);
        return number_operand(f, word == W_MINUS ? formula_cast(result, VALUE_I64) : result);
    }
    return open_result(f, node, word, both,
                       builtin(f, word <= W_UNEQUAL ? BUILTIN_BOOL : BUILTIN_LONG));
}

static bool may_have_operators(const struct operand *operand)
{
    return operand->type && (operand->type->kind == TY_RECORD || operand->type->kind == TY_ENUM);
}

static bool is_object(struct flow *f, const struct operand *operand)
{
    return is_record(operand->type) &&
           !look_up_member(&f->scopes, operand->type, word_symbol(f, W_CONVERSION)).kind;
}

/* in >> n, where the type of `in` is out of sight. */
static void note_possible_extraction(struct flow *f, const struct node *node,
                                     const struct operand *both)
{
    if ((is_unseen(both->type) || is_object(f, both)) && both[1].is_lvalue && !f->is_pasted &&
        value_of(f, *both)->kind != DATUM_ZERO &&
        (value_of(f, *both)->kind != DATUM_NUMBER ||
         (both->node && both->node->kind == NODE_BINARY &&
          operator_of(both->node) == W_SHIFT_RIGHT)))
        affect(
            f, both[1].datum, is_const(both[1].type), EFFECT_UNKNOWN,
            (struct doubt){"it may be read by a >> that is out of sight", source_place(f, node)});
}

/* Under % or a mask, unsigned arithmetic on what was not followed may wrap as it likes. */
static const struct formula *as_wrapped(struct flow *f, const struct formula *value)
{
    const struct formula *lost = value;
    if (!(value->input_bits & LOST_BIT) || value->is_assumed || type_low(value->type) ||
        value->operation < OP_ADD || value->operation > OP_MULTIPLY)
        return value;
    while (!input_of(lost))
        lost = lost->operand[lost->operand[0]->input_bits & LOST_BIT   ? 0
                             : lost->operand[1]->input_bits & LOST_BIT ? 1
                                                                       : 2];
    return lost_number(f, value->type, (struct doubt){input_of(lost)->lost, input_of(lost)->place});
}

/* In a kernel, the operands are read only for the accesses that this makes. */
static struct operand real_result(struct flow *f, enum word_id word, const struct operand *both)
{
    const struct code_type *type =
        word <= W_OR ? builtin(f, BUILTIN_BOOL) : both[!is_real(both->type)].type->plain;
    value_of(f, both[0]);
    value_of(f, both[1]);
    return rvalue(type, device_datum(f, type));
}

static struct operand apply(struct flow *f, const struct node *node, enum word_id word,
                            struct operand *both)
{
    struct operand result;
    /* Beside an enum, what is out of sight is taken for one more. */
    bool is_plain = !is_record(both[0].type) && !is_record(both[1].type) &&
                    (is_unseen(both[0].type) || is_unseen(both[1].type));
    if (!is_plain && (may_have_operators(both) || may_have_operators(both + 1)) &&
        call_operator(f, node, word, both, 2, &result))
        return result;
    if (word == W_COMMA)
        return both[1];
    if (is_object(f, both) || is_object(f, both + 1)) {
        result =
            open_result(f, node, word, both, word <= W_OR ? builtin(f, BUILTIN_BOOL) : any_type(f));
    } else if (word != W_AND && word != W_OR && (points(both) || points(both + 1))) {
        result = pointer_operation(f, node, word, both);
    } else if (f->tracer && (is_real(both[0].type) || is_real(both[1].type))) {
        result = real_result(f, word, both);
    } else {
        const struct formula *a = as_number(f, both[0]);
        const struct formula *b = as_number(f, both[1]);
        note_place(f,
                   (struct place){PLACE_OPERATION, node->first + !!(node->flags & NODE_BRACKETED),
                                  node->end - !!(node->flags & NODE_BRACKETED), NULL, NULL});
        result = number_operand(
            f, computed(word, word == W_PERCENT || word == W_AMPERSAND ? as_wrapped(f, a) : a, b));
    }
    if (word == W_SHIFT_RIGHT)
        note_possible_extraction(f, node, both);
    return result;
}

/* Whether it only computes, so that no path needs to skip it. */
static bool only_computes(const struct node *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
    case NODE_NAME:
    case NODE_SIZEOF:
        return true;
    case NODE_PREFIX:
        return (operator_of(node) == W_NOT || operator_of(node) == W_MINUS) &&
               only_computes(node->a);
    case NODE_MEMBER:
        return only_computes(node->a);
    case NODE_BINARY:
        return operator_of(node) != W_SHIFT_RIGHT && node->end - node->first < DEEPEST_FORMULA &&
               only_computes(node->a) && only_computes(node->b);
    default:
        return false;
    }
}

static struct operand logical_arm(struct flow *f, int which, const void *context)
{
    const struct node *node = context;
    return number_operand(f, which ? formula_whole(f->pool, VALUE_BOOL, operator_of(node) == W_OR)
                                   : as_truth(f, evaluate(f, node->b)));
}

static struct operand evaluate_logical(struct flow *f, const struct node *node)
{
    const struct formula *left = as_truth(f, evaluate(f, node->a));
    const struct formula *goes_on = operator_of(node) == W_AND ? left : negation(left);
    if (!left->is_constant && only_computes(node->b) &&
        !(f->tracer && mentions_word(node->b, W_ARROW)))
        return number_operand(f,
                              computed(operator_of(node), left, as_truth(f, evaluate(f, node->b))));
    if (formula_equals(goes_on, false))
        pass_over(f, node->b);
    return branch(f, goes_on, logical_arm, node);
}

/* (16, 16) was meant as a dim3. */
static struct operand evaluate_comma(struct flow *f, const struct node *node)
{
    uint32_t writes = f->now.write_count;
    struct operand left = evaluate(f, node->a);
    struct operand right = evaluate(f, node->b);
    if (!(node->flags & NODE_BRACKETED) || writes != f->now.write_count || !left.type ||
        !right.type || !(is_arithmetic(left.type) || is_unseen(left.type)) ||
        left.type->kind == TY_ENUM || !(is_arithmetic(right.type) || is_unseen(right.type)) ||
        node->first->flags & IN_LIBRARY)
        return right;
    struct place place = {PLACE_PITFALL, node->first, node->end, NULL, NULL};
    struct pitfall pitfall = {RULE_COMMA_OPERATOR, formula_whole(f->pool, VALUE_BOOL, true),
                              arena_copy(&f->pool->arena, &place, sizeof place)};
    return rvalue(right.type, number_datum(f, formula_wrap(OP_PITFALL,
                                                           arena_copy(&f->pool->arena, &pitfall,
                                                                      sizeof pitfall),
                                                           as_number(f, right), NULL, NULL)));
}

/* A number is read before the other operand's effects. */
static struct operand as_read(struct flow *f, struct operand operand)
{
    if (!operand.is_lvalue || operand.type->kind != TY_NUMBER)
        return operand;
    return (struct operand){operand.type->plain, value_of(f, operand), .node = operand.node};
}

struct operand evaluate_binary(struct flow *f, const struct node *node)
{
    enum word_id word = operator_of(node);
    if (word == W_AND || word == W_OR)
        return evaluate_logical(f, node);
    if (word == W_COMMA)
        return evaluate_comma(f, node);
    struct operand both[2] = {evaluate(f, node->a)};
    *both = word == W_SHIFT_LEFT || word == W_SHIFT_RIGHT ? as_read(f, *both) : *both;
    both[1] = evaluate(f, node->b);
    return apply(f, node, word, both);
}

static void assign(struct flow *f, const struct node *node, struct operand target,
                   struct operand value)
{
    if (!target.is_lvalue) {
        give_up_on(
            f, node->a,
            (struct doubt){"it may be written through a call's result", source_place(f, node)});
        affect(f, value_of(f, value), false, EFFECT_UNKNOWN_AND_KEEPS,
               (struct doubt){"it was handed to code that is out of sight", source_place(f, node)});
        return;
    }
    const struct node *type =
        target.datum->kind == DATUM_ADDRESS ? target.datum->cell->type_node : NULL;
    note_place(f, (struct place){type ? PLACE_DECLARATION : PLACE_CONVERSION, node->first,
                                 node->end, type ? type->first : NULL, type ? type->end : NULL});
    bool is_copy =
        is_record(target.type) && value.type && derives_from(&f->scopes, value.type, target.type);
    if (is_copy && (!f->tracer || runs_code_for(f, target.type, W_ASSIGN))) {
        copy_by_members(f, target, value, W_ASSIGN);
        return;
    }
    const struct datum *datum =
        is_copy ? value_of(f, value) : convert(f, value, target.type->plain);
    if (f->tracer)
        f->tracer->node = target.node;
    copy_into(f, target, datum);
}

struct operand evaluate_assignment(struct flow *f, const struct node *node)
{
    enum word_id word = operator_of(node);
    struct operand both[2];
    struct operand result;
    both[1] = as_read(f, evaluate(f, node->b));
    both[0] = evaluate(f, node->a);
    if (may_have_operators(both) && call_operator(f, node, word, both, 2, &result))
        return result;
    assign(f, node, *both,
           word == W_ASSIGN ? both[1] : apply(f, node, word - W_PLUS_ASSIGN + W_PLUS, both));
    return *both;
}

static struct operand step_by_one(struct flow *f, const struct node *node, struct operand target)
{
    struct operand both[] = {target, number_operand(f, int_value(f, 1))};
    struct operand before = rvalue(target.type->plain, value_of(f, target));
    assign(f, node, target,
           apply(f, node, operator_of(node) == W_INCREMENT ? W_PLUS : W_MINUS, both));
    return node->kind == NODE_POSTFIX ? before : target;
}

static struct operand unary_arithmetic(struct flow *f, const struct node *node,
                                       struct operand operand)
{
    const struct formula *value = as_number(f, operand);
    enum value_type type =
        value->type == VALUE_U32 || value->type == VALUE_U64 ? value->type : VALUE_I32;
    const struct formula *all_ones =
        formula_whole(f->pool, type, type == VALUE_I32 ? -1 : type_high(type));
    note_place(f, (struct place){PLACE_OPERATION, node->a->first, node->end, NULL, NULL});
    return number_operand(
        f, formula_binary(operator_of(node) == W_PLUS ? OP_ADD : OP_SUBTRACT,
                          operator_of(node) == W_TILDE ? all_ones : int_value(f, 0), value));
}

struct operand evaluate_unary(struct flow *f, const struct node *node)
{
    enum word_id word = operator_of(node);
    struct operand both[] = {evaluate(f, node->a), number_operand(f, int_value(f, 0))};
    struct operand result;
    if (!both->type)
        return doubtful_operand(f, node, "it applies an operator to a list");
    if (may_have_operators(both) && word != W_DELETE &&
        call_operator(f, node, word, both, 1 + (node->kind == NODE_POSTFIX), &result))
        return result;
    switch (word) {
    case W_AMPERSAND:
        return rvalue(pointer_to(&f->scopes, both->type),
                      both->type->kind == TY_FUNCTION ? both->datum : as_lvalue(f, *both).datum);
    case W_STAR:
        return dereference(f, *both);
    case W_NOT:
        return number_operand(f, negation(as_truth(f, *both)));
    case W_INCREMENT:
    case W_DECREMENT:
        return step_by_one(f, node, *both);
    case W_DELETE:
        if (value_of(f, *both)->kind == DATUM_ADDRESS)
            destroy(f, dereference(f, *both));
        return no_value(f);
    default:
        return points(both) || both->type->kind == TY_CLOSURE ? *both
                                                              : unary_arithmetic(f, node, *both);
    }
}

static struct operand conditional_arm(struct flow *f, int which, const void *context)
{
    const struct node *node = context;
    struct operand arm = evaluate(f, which ? node->c : node->b);
    /* A kernel reads it here, behind the condition. */
    return f->tracer && arm.type && is_in_memory(arm)
               ? rvalue(decayed(&f->scopes, arm.type), value_of(f, arm))
               : arm;
}

struct operand evaluate_conditional(struct flow *f, const struct node *node)
{
    const struct formula *condition = as_truth(f, evaluate(f, node->a));
    struct operand result = branch(f, condition, conditional_arm, node);
    if (!condition->is_constant)
        return result;
    /* The arm that is not taken still has its say in the type. */
    const struct node *untaken = condition->outcome.host.whole ? node->c : node->b;
    pass_over(f, untaken);
    if (!result.type || !is_arithmetic(result.type))
        return result;
    const struct code_type *other = evaluate_aside(f, untaken, f->frame->scope).type;
    if (!other || !is_arithmetic(other) || other->plain == result.type->plain)
        return result;
    note_place(f, (struct place){PLACE_CONVERSION, node->first, node->end, NULL, NULL});
    return number_operand(
        f,
        formula_cast(as_number(f, result),
                     (enum value_type)larger(larger(other->value, result.type->value), VALUE_I32)));
}

struct fold {
    const struct node *node, *pattern;
    size_t place, length;
};

static struct operand fold_item(struct flow *f, const struct fold *fold)
{
    const struct scope *scope = f->frame->scope;
    f->frame->scope = pack_item_scope(&f->scopes, fold->pattern, scope, fold->place);
    struct operand item = evaluate(f, fold->pattern);
    f->frame->scope = scope;
    return item;
}

static struct operand logical_fold_arm(struct flow *f, int which, const void *context)
{
    struct fold fold = *(const struct fold *)context;
    bool is_or = operator_of(fold.node) == W_OR;
    if (which || fold.place == fold.length)
        return number_operand(f, formula_whole(f->pool, VALUE_BOOL, which == is_or));
    const struct formula *truth = as_truth(f, fold_item(f, &fold));
    fold.place++;
    return branch(f, is_or ? negation(truth) : truth, logical_fold_arm, &fold);
}

/* Which side the dots stand on is ignored, so only operators for which that is the same are read.
 */
struct operand evaluate_fold(struct flow *f, const struct node *node)
{
    enum word_id word = operator_of(node);
    bool is_left = node->a && pack_length(&f->scopes, node->a, f->frame->scope) != SIZE_MAX;
    const struct node *start = is_left ? node->b : node->a;
    struct fold fold = {node, is_left ? node->a : node->b, 0, SIZE_MAX};
    bool is_logical = word == W_AND || word == W_OR;
    fold.length = fold.pattern ? pack_length(&f->scopes, fold.pattern, f->frame->scope) : SIZE_MAX;
    if (fold.length == SIZE_MAX || (is_logical && start) ||
        !(is_logical || word == W_COMMA || word == W_PLUS || word == W_STAR || word == W_BAR ||
          (word == W_SHIFT_LEFT && !is_left))) {
        give_up_on(f, node,
                   (struct doubt){"it is a fold that is not followed", source_place(f, node)});
        return doubtful_operand(f, node, "it is a fold that is not followed");
    }
    if (is_logical)
        return logical_fold_arm(f, 0, &fold);
    struct operand both[2] = {start ? evaluate(f, start) : no_value(f)};
    for (; fold.place < fold.length; fold.place++) {
        both[1] = fold_item(f, &fold);
        *both = start || fold.place ? apply(f, node, word, both) : both[1];
    }
    return *both;
}
