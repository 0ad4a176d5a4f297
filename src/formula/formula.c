#include "formula/formula.h"

#include "util/hash.h"
#include "util/map.h"

#include <string.h>

enum { MOST_CASES = 80 };

void formulas_free(struct formulas *pool)
{
    arena_free(&pool->arena);
    free(pool->lasting.buckets);
    *pool = (struct formulas){0};
}

void formulas_open_scratch(struct formulas *pool)
{
    pool->makes_scratch = true;
}

void formulas_close_scratch(struct formulas *pool)
{
    arena_free(&pool->scratch_arena);
    free(pool->scratch.buckets);
    pool->scratch = (struct formula_table){0};
    pool->makes_scratch = false;
}

static struct arena *arena_in_use(struct formulas *pool)
{
    return pool->makes_scratch ? &pool->scratch_arena : &pool->arena;
}

static uint64_t hash_of(const struct formula *formula)
{
    const uint64_t words[] = {(uintptr_t)formula->operand[0],
                              (uintptr_t)formula->operand[1],
                              (uintptr_t)formula->operand[2],
                              (uintptr_t)formula->detail,
                              formula->operation == OP_LITERAL
                                  ? (uint64_t)formula->outcome.host.whole
                                  : formula->operation,
                              formula->type};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = hash_word(hash, words[i]);
    return hash;
}

static bool same(const struct formula *a, const struct formula *b)
{
    return a->operation == b->operation && a->type == b->type && a->is_assumed == b->is_assumed &&
           a->detail == b->detail && memcmp(a->operand, b->operand, sizeof a->operand) == 0 &&
           (a->operation != OP_LITERAL || a->outcome.host.whole == b->outcome.host.whole);
}

static void grow(struct formula_table *table)
{
    size_t room = table->room ? 4 * table->room : 64;
    struct formula **buckets = xcalloc(room, sizeof(struct formula *));
    for (size_t i = 0; i < table->room; i++) {
        for (struct formula *formula; (formula = table->buckets[i]);) {
            struct formula **bucket = &buckets[hash_of(formula) & (room - 1)];
            table->buckets[i] = formula->next;
            formula->next = *bucket;
            *bucket = formula;
        }
    }
    free(table->buckets);
    table->buckets = buckets;
    table->room = room;
}

static const struct formula *find(const struct formula_table *table, uint64_t hash,
                                  const struct formula *wanted)
{
    const struct formula *formula = table->room ? table->buckets[hash & (table->room - 1)] : NULL;
    while (formula && !same(formula, wanted))
        formula = formula->next;
    return formula;
}

static bool has_scratch_operand(const struct formula *formula)
{
    bool has = false;
    for (int i = 0; i < 3 && formula->operand[i]; i++)
        has |= formula->operand[i]->is_scratch;
    return has;
}

static const struct formula *intern(struct formulas *pool, const struct formula *wanted)
{
    uint64_t hash = hash_of(wanted);
    const struct formula *found = find(&pool->scratch, hash, wanted);
    if (!found && !(pool->makes_scratch && has_scratch_operand(wanted)))
        found = find(&pool->lasting, hash, wanted);
    if (found)
        return found;
    struct formula_table *table = pool->makes_scratch ? &pool->scratch : &pool->lasting;
    if (table->count++ >= table->room)
        grow(table);
    struct formula **bucket = &table->buckets[hash & (table->room - 1)];
    struct formula *formula = arena_copy(arena_in_use(pool), wanted, sizeof *wanted);
    formula->pool = pool;
    formula->place = pool->place;
    formula->next = *bucket;
    formula->is_scratch = pool->makes_scratch;
    pool->count++;
    return *bucket = formula;
}

static const struct formula *literal(struct formulas *pool, unsigned type, bool is_assumed,
                                     union value value)
{
    return intern(pool, &(struct formula){.outcome = {.host = value, .exact = value},
                                          .type = (uint8_t)type,
                                          .is_constant = true,
                                          .is_assumed = is_assumed});
}

const struct formula *formula_whole(struct formulas *pool, enum value_type type, signed_wide value)
{
    return literal(pool, type, false, (union value){value});
}

const struct formula *formula_real(struct formulas *pool, enum value_type type, double value)
{
    union value bits = {0};
    bits.real = type == VALUE_FLOAT ? (double)(float)value : value;
    return literal(pool, type, false, bits);
}

const struct formula *formula_input(struct formulas *pool, enum value_type type, struct input input)
{
    unsigned marks = (input.lost ? LOST_BIT : 0) | (input.is_status ? STATUS_BIT : 0) |
                     (input.is_parameter ? PARAMETER_BIT : 0) |
                     (input.is_persistent ? PERSISTENT_BIT : 0) | (input.is_tuned ? TUNED_BIT : 0) |
                     (input.is_given ? GIVEN_BIT : 0) |
                     (input.is_given || input.property ? PINNED_BIT : 0);
    return intern(pool, &(struct formula){
                            .operation = OP_INPUT,
                            .type = (uint8_t)type,
                            .detail = arena_copy(arena_in_use(pool), &input, sizeof input),
                            .input_bits = marks | UINT64_C(256) << hash_word(0, pool->count) % 56});
}

const struct formula *formula_lost(struct formulas *pool, enum value_type type, const char *why,
                                   const void *place)
{
    return formula_input(
        pool, type,
        (struct input){"?", type_low(type), type_high(type), .lost = why, .place = place});
}

static bool has_pitfall(const struct formula *formula)
{
    return formula->outcome.culprit || formula->outcome.suspect || formula->outcome.problem ||
           formula->input_bits;
}

/* Beside an input a constant loses its history, so that n * TILE and n * 16 are one formula. */
static const struct formula *plain(const struct formula *formula)
{
    if (!formula->is_constant || has_pitfall(formula) || formula->type == VALUE_OBJECT)
        return formula;
    return literal(formula->pool, formula->type, formula->is_assumed, formula->outcome.host);
}

static unsigned cases_of(const struct formula *formula)
{
    return formula->is_constant ? formula_is_whole(formula) && !has_pitfall(formula)
                                : formula->cases;
}

static const struct formula *make(struct formula node)
{
    struct formulas *pool = node.operand[0]->pool;
    const struct outcome *outcomes[3] = {0};
    node.is_constant = true;
    for (int i = 0; i < 3 && node.operand[i]; i++)
        node.is_constant &= node.operand[i]->is_constant;
    for (int i = 0; i < 3 && node.operand[i]; i++) {
        bool is_deep = node.operand[i]->depth >= DEEPEST_FORMULA / 2;
        if (is_deep || (!node.is_constant && node.type != VALUE_OBJECT))
            node.operand[i] = plain(node.operand[i]);
        node.depth = (uint16_t)larger(node.depth, node.operand[i]->depth + 1U);
        node.input_bits |= node.operand[i]->input_bits;
        outcomes[i] = &node.operand[i]->outcome;
    }
    if (node.depth > DEEPEST_FORMULA)
        return formula_lost(pool, node.type, "it is computed in over 200 nested steps", NULL);
    if (node.operation == OP_SELECT && node.operand[1] && node.operand[2] &&
        cases_of(node.operand[1]) && cases_of(node.operand[2]) &&
        cases_of(node.operand[1]) + cases_of(node.operand[2]) <= MOST_CASES)
        node.cases = (uint8_t)(cases_of(node.operand[1]) + cases_of(node.operand[2]));
    size_t before = pool->count;
    struct formula *made = (struct formula *)intern(pool, &node);
    if (pool->count > before && node.is_constant && node.type != VALUE_OBJECT)
        made->outcome = formula_step(made, outcomes);
    return made;
}

/* The operation on each case of a choice among constants. Null if one of them goes wrong. */
static const struct formula *by_cases(struct formula node)
{
    const struct formula *a = node.operand[0];
    const struct formula *b = node.operand[1] ? node.operand[1] : a;
    if (a->is_constant && b->is_constant) {
        const struct formula *result = make(node);
        return cases_of(result) ? plain(result) : NULL;
    }
    const struct formula *condition = (a->is_constant ? b : a)->operand[0];
    const struct formula *arms[2];
    if (!a->is_constant && !b->is_constant && b->operand[0] != condition)
        return NULL;
    for (int i = 0; i < 2; i++) {
        struct formula arm = node;
        arm.operand[0] = a->is_constant ? a : a->operand[1 + i];
        arm.operand[1] = b->is_constant || !node.operand[1] ? node.operand[1] : b->operand[1 + i];
        if (!(arms[i] = by_cases(arm)))
            return NULL;
    }
    return formula_select(condition, arms[0], arms[1]);
}

static const struct formula *make_plain(enum operation operation, unsigned type, bool is_assumed,
                                        const struct formula *a, const struct formula *b)
{
    struct formula node = {.operation = (uint8_t)operation,
                           .type = (uint8_t)type,
                           .is_assumed = is_assumed,
                           .operand = {a, b}};
    bool has_cases = !is_assumed && (a->cases ? !b || cases_of(b) : b && b->cases && cases_of(a));
    const struct formula *folded = has_cases ? by_cases(node) : NULL;
    return folded ? folded : make(node);
}

static const struct formula *as_number(const struct formula *a)
{
    if (a->type != VALUE_OBJECT)
        return a;
    const struct input *input = input_of(a);
    if (input) /* a pointer, or a class with operators */
        return make_plain(OP_CAST, VALUE_I64, false, a, NULL);
    return formula_lost(a->pool, VALUE_I64, "an object is used as a number", NULL);
}

const struct formula *formula_cast(const struct formula *a, enum value_type type)
{
    if (type == VALUE_OBJECT || (a->type == type && !a->is_assumed))
        return a;
    a = as_number(a);
    if (type == VALUE_BOOL && a->operation == OP_CAST && a->operand[0]->type == VALUE_BOOL)
        return a->operand[0];
    if (type == VALUE_BOOL)
        return formula_unary(OP_NOT,
                             formula_binary(OP_EQUAL, a, formula_whole(a->pool, VALUE_I32, 0)));
    return make_plain(OP_CAST, type, false, a, NULL);
}

const struct formula *formula_assumed(const struct formula *a, enum value_type type)
{
    return a->is_assumed && a->type == type ? a
                                            : make_plain(OP_CAST, type, true, as_number(a), NULL);
}

static const struct formula *converted(const struct formula *a, enum value_type type)
{
    return a->is_assumed && type <= VALUE_U32 ? formula_assumed(a, type) : formula_cast(a, type);
}

static enum value_type common_type(const struct formula *a, const struct formula *b)
{
    return (enum value_type)larger(larger(a->type, b->type), VALUE_I32);
}

const struct formula *formula_unary(enum operation operation, const struct formula *a)
{
    if (operation == OP_NOT) {
        a = formula_cast(a, VALUE_BOOL);
        return a->operation == OP_NOT ? a->operand[0]
                                      : make_plain(OP_NOT, VALUE_BOOL, false, a, NULL);
    }
    if (operation == OP_COUNT || operation == OP_NEXT_POWER)
        return make_plain(operation, VALUE_EXACT, false, as_number(a), NULL);
    a = formula_cast(a, a->type == VALUE_FLOAT ? VALUE_FLOAT : VALUE_DOUBLE);
    return make_plain(operation, a->type, false, a, NULL);
}

static const struct formula *logical(enum operation operation, const struct formula *a,
                                     const struct formula *b)
{
    bool decides = operation == OP_OR;
    a = formula_cast(a, VALUE_BOOL);
    b = formula_cast(b, VALUE_BOOL);
    if (formula_equals(a, decides) || formula_equals(b, !decides) || a == b)
        return a;
    if (formula_equals(a, !decides) || formula_equals(b, decides))
        return b;
    if ((a->operation == OP_NOT && a->operand[0] == b) ||
        (b->operation == OP_NOT && b->operand[0] == a))
        return formula_whole(a->pool, VALUE_BOOL, decides);
    return make_plain(operation, VALUE_BOOL, false, a, b);
}

const struct formula *formula_binary(enum operation operation, const struct formula *a,
                                     const struct formula *b)
{
    if (operation == OP_AND || operation == OP_OR)
        return logical(operation, a, b);
    a = as_number(a);
    b = as_number(b);
    bool is_shift = operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
    enum value_type type = common_type(a, is_shift ? a : b);
    /* n + -1 is meant to wrap, where n is unsigned. */
    if (operation == OP_ADD && formula_is_whole(b) && b->outcome.host.whole < 0 &&
        type_low(type) == 0)
        return formula_binary(OP_SUBTRACT, a, formula_whole(a->pool, type, -b->outcome.host.whole));
    if (operation == OP_BIT_AND && formula_is_whole(b) && b->outcome.host.whole < 0 &&
        type_low(type) == 0 && !a->is_assumed)
        b = formula_whole(a->pool, type, b->outcome.host.whole & type_high(type));
    a = converted(a, type);
    b = is_shift ? b : converted(b, type);
    if (operation == OP_LESS || operation == OP_EQUAL)
        return a == b && !a->is_constant ? formula_whole(a->pool, VALUE_BOOL, operation == OP_EQUAL)
                                         : make_plain(operation, VALUE_BOOL, false, a, b);
    return make_plain(operation, type, a->is_assumed || (b->is_assumed && !is_shift), a, b);
}

const struct formula *formula_select(const struct formula *condition, const struct formula *a,
                                     const struct formula *b)
{
    condition = formula_cast(condition, VALUE_BOOL);
    if (a == b)
        return a;
    if (condition->operation == OP_NOT)
        return formula_select(condition->operand[0], b, a);
    if (a->operation == OP_SELECT && a->operand[0] == condition)
        return formula_select(condition, a->operand[1], b);
    if (b->operation == OP_SELECT && b->operand[0] == condition)
        return formula_select(condition, a, b->operand[2]);
    if (a->operation == OP_DIM3 && b->operation == OP_DIM3)
        return formula_wrap(OP_DIM3, NULL, formula_select(condition, a->operand[0], b->operand[0]),
                            formula_select(condition, a->operand[1], b->operand[1]),
                            formula_select(condition, a->operand[2], b->operand[2]));
    enum value_type type = a->type == b->type ? a->type : common_type(a, b);
    if (type == VALUE_BOOL && (formula_equals(a, true) || formula_equals(b, true)))
        return formula_equals(a, true) ? logical(OP_OR, condition, b)
                                       : logical(OP_OR, negation(condition), a);
    if (type == VALUE_BOOL)
        return logical(OP_OR, logical(OP_AND, condition, a),
                       logical(OP_AND, formula_unary(OP_NOT, condition), b));
    a = converted(a, type);
    b = converted(b, type);
    bool is_sound = formula_is_whole(condition) && !condition->outcome.suspect;
    if (is_sound || (formula_is_whole(condition) && !(a->is_constant && b->is_constant)))
        return condition->outcome.host.whole ? a : b;
    return make((struct formula){.operation = OP_SELECT,
                                 .type = (uint8_t)type,
                                 .is_assumed = a->is_assumed || b->is_assumed,
                                 .operand = {condition, a, b}});
}

const struct formula *formula_wrap(enum operation operation, const void *detail,
                                   const struct formula *a, const struct formula *b,
                                   const struct formula *c)
{
    bool is_object = operation == OP_DIM3;
    if (!is_object && (a->type == VALUE_OBJECT || (operation == OP_NAMED && !a->is_constant)))
        return a;
    /* The bit keeps a pitfall from being folded away. */
    return make((struct formula){.operation = (uint8_t)operation,
                                 .type = is_object ? VALUE_OBJECT : a->type,
                                 .is_assumed = !is_object && a->is_assumed,
                                 .detail = detail,
                                 .operand = {a, b, c},
                                 .input_bits = operation == OP_PITFALL ? PITFALL_BIT : 0});
}

const struct formula *formula_replaced(const struct formula *formula, const struct replacement *all,
                                       size_t count, struct map *done)
{
    bool may_have_one = false;
    for (size_t i = 0; i < count; i++) {
        if (formula == all[i].old)
            return all[i].by;
        may_have_one |=
            formula->depth > all[i].old->depth && !(all[i].old->input_bits & ~formula->input_bits);
    }
    if (!may_have_one)
        return formula;
    const struct formula **result =
        map_add(done, &formula, sizeof(const struct formula *), sizeof(const struct formula *));
    if (*result)
        return *result;
    struct formula node = {.operation = formula->operation,
                           .type = formula->type,
                           .is_assumed = formula->is_assumed,
                           .detail = formula->detail,
                           .input_bits = formula->operation == OP_PITFALL ? PITFALL_BIT : 0};
    const struct formula **own = node.operand;
    own[0] = formula_replaced(formula->operand[0], all, count, done);
    for (int i = 1; i < 3 && formula->operand[i]; i++)
        own[i] = formula_replaced(formula->operand[i], all, count, done);
    if (own[1] && own[2] && node.operation == OP_SELECT)
        return *result = formula_select(own[0], own[1], own[2]);
    bool is_logical = node.operation == OP_AND || node.operation == OP_OR;
    return *result = own[1] && is_logical ? logical(node.operation, own[0], own[1]) : make(node);
}

const struct formula *formula_settled(const struct formula *formula,
                                      const struct formula *condition, bool truth)
{
    struct map done = {0};
    if (!formula)
        return NULL;
    formula = formula_replaced(
        formula,
        &(struct replacement){condition, formula_whole(condition->pool, VALUE_BOOL, truth)}, 1,
        &done);
    map_free(&done);
    return formula;
}

const struct formula *formula_bare(const struct formula *formula)
{
    while (formula->operation == OP_NAMED || formula->operation == OP_PITFALL ||
           ((formula->operation == OP_CAST || formula->operation == OP_COUNT) &&
            !is_real_type(formula->type) && !is_real_type(formula->operand[0]->type)))
        formula = formula->operand[0];
    return formula;
}
