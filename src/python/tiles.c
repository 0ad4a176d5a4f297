#include "python/tiles.h"

#include "formula/program.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"

const struct tile_shape unknown_shape = {.rank = NO_RANK};

const struct object *tile_value(struct python *p, struct tile tile)
{
    struct object *value = new_value(p, PY_TILE);
    value->tile = python_copy(p, &tile, sizeof tile);
    return value;
}

const struct object *number_tile(struct python *p, const struct formula *number,
                                 const struct tile_shape *shape)
{
    return tile_value(p, (struct tile){number, .shape = shape});
}

const struct object *data_tile(struct python *p, const struct tile_shape *shape)
{
    return tile_value(p, (struct tile){.shape = shape});
}

static bool fits(const struct formula *number, enum value_type type)
{
    return !formula_is_whole(number) || (number->outcome.host.whole >= type_low(type) &&
                                         number->outcome.host.whole <= type_high(type));
}

/* One that is not constant is taken as an int32, which check/by_value.h qualifies. Null for a
 * float. */
static const struct formula *typed(const struct formula *number, enum value_type type)
{
    if (is_real_type(number->type) || number->type == VALUE_BOOL)
        return number->type == VALUE_BOOL ? number : NULL;
    type = type < VALUE_I32 ? VALUE_I32 : type;
    type = fits(number, type) ? type : fits(number, VALUE_I64) ? VALUE_I64 : VALUE_U64;
    if (formula_is_whole(number))
        return formula_whole(number->pool, type, number->outcome.host.whole);
    return number->input_bits & LOST_BIT && type == VALUE_I32 ? formula_assumed(number, type)
                                                              : formula_cast(number, type);
}

static const struct object *as_tile_beside(struct python *p, const struct object *value,
                                           enum value_type type)
{
    if (value->kind == PY_CHOICE && is_numeric(value) && value->arms[0]->kind == PY_NUMBER &&
        value->arms[1]->kind == PY_NUMBER)
        value = number_value(p, python_number(p, value, NULL));
    if (value->kind == PY_NUMBER)
        return number_tile(p, typed(value->number, type), NULL);
    if (value->kind == PY_CHOICE) {
        const struct object *first = as_tile_beside(p, value->arms[0], type);
        return either_value(p, value->condition, first, as_tile_beside(p, value->arms[1], type));
    }
    if (value->kind != PY_OPEN)
        return value;
    struct open *open = value->open;
    if (open->is_float || open->doubt.why == device_data)
        return data_tile(p, NULL);
    bool may_point = open->tensor || !(open->is_number || open->traits.role == ROLE_CONFIG);
    return tile_value(p, (struct tile){open->tensor ? NULL : typed(open_as_number(p, open), type),
                                       may_point ? value : NULL,
                                       .offset = may_point ? exact_whole(p, 0) : NULL});
}

const struct object *as_tile(struct python *p, const struct object *value)
{
    return as_tile_beside(p, value, p->kernel->index_type);
}

const struct object *as_kernel_variable(struct python *p, const struct object *value)
{
    return value->kind == PY_NUMBER && p->kernel->trace.dialect == DIALECT_TRITON
               ? as_tile(p, value)
               : value;
}

/* Null for data and addresses. */
static const struct formula *number_in(const struct tile *tile)
{
    if (tile->base && tile->number)
        tile->base->open->is_number = true;
    return tile->number;
}

static const struct formula *lost_index(struct python *p, const char *why)
{
    return formula_assumed(
        lost_number(&p->flow, VALUE_I32, (struct doubt){why, p->place ? p->place->first : NULL}),
        VALUE_I32);
}

const struct formula *tile_number(struct python *p, const struct object *value)
{
    const struct formula *number = number_in(value->tile);
    return number ? number : lost_index(p, "it is computed from data");
}

const struct formula *tile_truth(struct python *p, const struct object *value)
{
    if (is_address(value->tile))
        return truth_constant(p, true);
    return value->tile->number ? formula_cast(value->tile->number, VALUE_BOOL)
                               : doubtful_flag(&p->flow, (struct doubt){device_data, NULL}, 0);
}

static bool is_by_value(const struct formula *number)
{
    return number->operation == OP_CAST && number->operand[0]->type == VALUE_EXACT &&
           !number->is_assumed;
}

/* What is typed by its value had all its bits before. */
static const struct formula *widened(const struct formula *number, enum value_type type)
{
    return formula_cast(is_by_value(number) && type >= VALUE_I64 ? number->operand[0] : number,
                        type);
}

bool has_64_bits(const struct formula *exact)
{
    const struct formula *own = exact->operation == OP_CAST ? exact->operand[0] : exact;
    return own->type == VALUE_EXACT ? !fits(own, VALUE_I32)
                                    : own->type >= VALUE_I64 && !input_of(own);
}

static void make_alike(const struct formula **a, const struct formula **b, bool compares)
{
    enum value_type type = (enum value_type)larger((*a)->type, (*b)->type);
    type = compares && type == VALUE_I32 && (is_by_value(*a) || is_by_value(*b)) ? VALUE_I64 : type;
    if (type >= VALUE_I64) {
        *a = widened(*a, type);
        *b = widened(*b, type);
    }
}

/* Null where the result is data. */
static const struct formula *arithmetic(enum word_id word, const struct formula *a,
                                        const struct formula *b)
{
    static const uint8_t operations[WORD_IDS] = {[W_PLUS] = OP_ADD,
                                                 [W_MINUS] = OP_SUBTRACT,
                                                 [W_STAR] = OP_MULTIPLY,
                                                 [W_FLOOR_SLASH] = OP_DIVIDE,
                                                 [W_PERCENT] = OP_REMAINDER,
                                                 [W_AMPERSAND] = OP_BIT_AND,
                                                 [W_BAR] = OP_BIT_OR,
                                                 [W_CARET] = OP_BIT_XOR,
                                                 [W_SHIFT_LEFT] = OP_SHIFT_LEFT,
                                                 [W_SHIFT_RIGHT] = OP_SHIFT_RIGHT};
    bool compares = word >= W_LESS && word <= W_UNEQUAL;
    make_alike(&a, &b, compares);
    if (compares)
        return python_order(word, a, b);
    /* Two values that are loaded, of types that are not known, are mostly floats. */
    if (!operations[word] || (word == W_STAR && a->is_assumed && b->is_assumed &&
                              !((a->input_bits | b->input_bits) & LOST_BIT)))
        return NULL;
    return formula_binary(operations[word], a, b);
}

static bool may_be_negative(const struct formula *number, int depth)
{
    bool may = number->is_constant ? number->outcome.host.whole < 0
                                   : !depth || number->operation == OP_SUBTRACT ||
                                         (input_of(number) && input_of(number)->low < 0);
    for (int i = 0; i < 3 && number->operand[i] && !number->is_constant && !may; i++)
        may = may_be_negative(number->operand[i], depth - 1);
    return may;
}

/* Numba's // and % round down as Python's do, and Triton's towards 0 as C's. */
static const struct formula *kernel_arithmetic(struct python *p, enum word_id word,
                                               const struct formula *a, const struct formula *b)
{
    enum { DEEPEST_SIGN = 8 };
    if (p->kernel->trace.dialect == DIALECT_TRITON ||
        (word != W_PERCENT && word != W_FLOOR_SLASH) || !may_be_negative(a, DEEPEST_SIGN))
        return arithmetic(word, a, b);
    const struct formula *rest =
        arithmetic(W_PERCENT, arithmetic(W_PLUS, arithmetic(W_PERCENT, a, b), b), b);
    return word == W_PERCENT ? rest : arithmetic(word, arithmetic(W_MINUS, a, rest), b);
}

static const struct formula *moved_offset(struct python *p, const struct tile *pointer,
                                          enum word_id word, const struct tile *by)
{
    const struct formula *distance =
        by->number ? by->number : lost_index(p, "it is computed from data");
    return formula_binary(word == W_PLUS ? OP_ADD : OP_SUBTRACT, pointer->offset,
                          widened(distance, VALUE_EXACT));
}

/* A constexpr takes the type of the tensor beside it. False unless both are tiles then. */
static bool take_operands(struct python *p, const struct object *const values[2],
                          struct tile tiles[2])
{
    for (int side = 0; side < 2; side++) {
        const struct object *other = values[!side];
        const struct formula *beside = other->kind == PY_TILE ? other->tile->number : NULL;
        const struct object *own = as_tile_beside(
            p, values[side],
            beside && values[side]->kind == PY_NUMBER ? beside->type : p->kernel->index_type);
        if (own->kind != PY_TILE)
            return false;
        tiles[side] = *own->tile;
    }
    return true;
}

static const struct object *lost_tile(struct python *p, const struct tile_shape *shape)
{
    return number_tile(p, lost_index(p, "this operation was not followed"), shape);
}

static bool is_mask(const struct tile *tile)
{
    return tile->number && tile->number->type == VALUE_BOOL;
}

static const struct formula *truth_in(struct python *p, const struct tile *tile)
{
    return tile_truth(p, &(struct object){PY_TILE, .tile = tile});
}

static struct tile sum_of(struct python *p, enum word_id word, const struct tile both[2])
{
    int side = word == W_PLUS && both[1].base &&
               (!both->base || (is_address(&both[1]) && !is_address(both)));
    struct tile sum = {
        both->number && both[1].number ? arithmetic(word, both->number, both[1].number) : NULL,
        .base = NULL};
    /* An integer plus data is data, but an argument plus data may be an address. */
    if (both[side].base && !is_address(&both[!side])) {
        sum.base = both[side].base;
        sum.offset = moved_offset(p, &both[side], word, &both[!side]);
        sum.number =
            sum.number || is_address(&both[side]) ? sum.number : lost_index(p, device_data);
    }
    return sum;
}

const struct object *tile_operation(struct python *p, enum word_id word, const struct object *a,
                                    const struct object *b, const struct node *node)
{
    struct tile both[2];
    struct tile result = {0};
    if (!take_operands(p, (const struct object *const[]){a, b}, both))
        return lost_tile(p, &unknown_shape);
    const struct tile_shape *shape = broadcast(p, both, &both[1], node);
    bool are_masks = (is_mask(both) || !both->number) && (is_mask(&both[1]) || !both[1].number) &&
                     (both->number || both[1].number);
    if (word == W_PYTHON_AND || word == W_PYTHON_OR ||
        (are_masks && (word == W_AMPERSAND || word == W_BAR))) {
        const struct formula *first = truth_in(p, both);
        result.number = formula_binary(word == W_PYTHON_AND || word == W_AMPERSAND ? OP_AND : OP_OR,
                                       first, truth_in(p, &both[1]));
    } else if (word == W_PLUS || word == W_MINUS) {
        result = sum_of(p, word, both);
    } else if (word >= W_LESS && word <= W_UNEQUAL && is_address(both) && is_address(&both[1]) &&
               both->base == both[1].base) {
        result.number = python_order(word, both->offset, both[1].offset);
    } else if (both->number && both[1].number) {
        result.number = kernel_arithmetic(p, word, number_in(both), number_in(&both[1]));
    }
    result.shape = shape;
    return tile_value(p, result);
}

const struct object *tile_extreme(struct python *p, enum operation operation,
                                  const struct object *a, const struct object *b,
                                  const struct node *node)
{
    struct tile both[2];
    if (!take_operands(p, (const struct object *const[]){a, b}, both))
        return lost_tile(p, &unknown_shape);
    const struct tile_shape *shape = broadcast(p, both, &both[1], node);
    if (!number_in(both) || !number_in(&both[1]))
        return data_tile(p, shape);
    make_alike(&both->number, &both[1].number, false);
    return number_tile(p, formula_binary(operation, both->number, both[1].number), shape);
}

static const struct object *joined_tiles(struct python *p, const struct formula *condition,
                                         struct tile both[2], const struct tile_shape *shape)
{
    struct tile tile = {.shape = shape, .is_block_pointer = both->is_block_pointer};
    if (both->base && both->base == both[1].base) {
        tile.base = both->base;
        tile.offset = formula_select(condition, both->offset, both[1].offset);
    } else if (both->base && both[1].base) {
        return NULL;
    }
    if (both->number && both[1].number) {
        make_alike(&both->number, &both[1].number, false);
        tile.number = formula_select(condition, both->number, both[1].number);
    }
    return !tile.base && (is_address(both) || is_address(&both[1])) ? NULL : tile_value(p, tile);
}

static bool is_not_size(const struct input *input)
{
    return input->is_of_thread || input->is_loaded || input->lost;
}

const struct object *either_tile(struct python *p, const struct formula *condition,
                                 const struct object *a, const struct object *b)
{
    struct tile both[] = {*a->tile, *b->tile};
    if (!p->kernel)
        return NULL;
    const struct formula *narrow = both->number && both[1].number
                                       ? both[both->number->type > both[1].number->type].number
                                       : NULL;
    /* Only a constexpr can do that, and Triton compiles each way by itself. */
    if (narrow && narrow->type != VALUE_BOOL && !narrow->is_constant &&
        both->number->type != both[1].number->type && !p->kernel->retyping &&
        !has_input_where(condition, is_not_size))
        p->kernel->retyping = condition;
    return joined_tiles(p, condition, both, broadcast(p, both, &both[1], NULL));
}

const struct object *selected_tile(struct python *p, const struct object *const operands[3],
                                   const struct node *node)
{
    struct tile both[2];
    const struct object *test = as_tile(p, *operands);
    if (test->kind != PY_TILE || !take_operands(p, operands + 1, both))
        return lost_tile(p, &unknown_shape);
    struct tile condition = *test->tile;
    struct tile arms = {.shape = broadcast(p, both, &both[1], node)};
    const struct tile_shape *shape = broadcast(p, &arms, &condition, node);
    const struct object *tile = joined_tiles(p, truth_in(p, &condition), both, shape);
    return tile ? tile
                : either_value(p, truth_in(p, &condition), tile_value(p, *both),
                               tile_value(p, both[1]));
}

const struct object *inverted_tile(struct python *p, const struct object *value, bool is_logical)
{
    const struct tile *tile = value->tile;
    if (is_logical || is_mask(tile))
        return number_tile(p, negation(tile_truth(p, value)), tile->shape);
    return tile_operation(p, W_MINUS, whole_value(p, -1), value, NULL);
}

const struct object *converted_tile(struct python *p, const struct object *value,
                                    const struct object *dtype, const struct node *node)
{
    if (dtype->kind == PY_CHOICE || (value = as_tile(p, value))->kind == PY_CHOICE) {
        const struct object *choice = dtype->kind == PY_CHOICE ? dtype : value;
        const struct object *arms[2];
        for (int arm = 0; arm < 2; arm++)
            arms[arm] = converted_tile(p, choice == value ? value->arms[arm] : value,
                                       choice == dtype ? dtype->arms[arm] : dtype, node);
        return either_value(p, choice->condition, arms[0], arms[1]);
    }
    if (value->kind != PY_TILE)
        return lost_tile(p, &unknown_shape);
    struct tile tile = *value->tile;
    const struct dtype *type = dtype_named(dtype);
    /* A pointer to another type counts in other elements. */
    if (tile.base && !type && dtype->kind == PY_OPEN && dtype->open->made_by)
        return tile_value(
            p, (struct tile){NULL, new_tensor(p, NULL, node), tile.offset, .shape = tile.shape});
    if (!tile.number || (type && type->type == VALUE_FLOAT) ||
        (!type && has_input_where(tile.number, is_loaded)))
        return data_tile(p, tile.shape);
    if (!type)
        return lost_tile(p, tile.shape);
    const struct formula *number = number_in(&tile);
    if (type->type < VALUE_I64 && type->type != VALUE_BOOL && is_by_value(number))
        number = widened(number, VALUE_I64);
    return number_tile(p, widened(number, type->type), tile.shape);
}

const struct object *tile_after_passes(struct python *p, const struct object *value,
                                       struct doubt doubt)
{
    struct tile tile = *value->tile;
    if (tile.number)
        tile.number = is_mask(&tile)
                          ? doubtful_flag(&p->flow, doubt, 0)
                          : formula_assumed(lost_number(&p->flow, VALUE_I32, doubt), VALUE_I32);
    if (tile.base)
        tile.offset = formula_cast(lost_number(&p->flow, VALUE_I64, doubt), VALUE_EXACT);
    return tile_value(p, tile);
}
