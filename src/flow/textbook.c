#include "flow/textbook.h"

#include "flow/functions.h"
#include "flow/instances.h"
#include "flow/reading.h"
#include "flow/statements.h"

enum { TEXTBOOK_STEPS = 2000 };

static bool is_built_in(const struct formula *formula, const char *name, int axis)
{
    const struct input *input = input_of(formula_bare(formula));
    size_t length = strlen(name);
    return input && strncmp(input->name, name, length) == 0 && input->name[length] == '.' &&
           input->name[length + 1] == AXIS_NAMES[axis];
}

/* blockIdx.x * blockDim.x + threadIdx.x, in any order. */
static bool is_textbook_index(const struct formula *index, int axis, const struct formula *block)
{
    index = formula_bare(index);
    for (int i = 0; i < 4 && index->operation == OP_ADD; i++) {
        const struct formula *product = formula_bare(index->operand[i / 2]);
        if (product->operation != OP_MULTIPLY ||
            !is_built_in(index->operand[!(i / 2)], "threadIdx", axis) ||
            !is_built_in(product->operand[i % 2], "blockIdx", axis))
            continue;
        const struct formula *width = product->operand[!(i % 2)];
        if (is_built_in(width, "blockDim", axis) ||
            (formula_is_whole(block) && formula_equals(width, block->outcome.host.whole)))
            return true;
    }
    return false;
}

static bool mentions_thread(const struct formula *formula, int *budget)
{
    static const char *const names[] = {"threadIdx", "blockIdx", "blockDim"};
    bool mentions = --*budget < 0;
    for (size_t i = 0; i < COUNT_OF(names) * AXES && input_of(formula); i++)
        mentions |= is_built_in(formula, names[i / AXES], (int)(i % AXES));
    for (int i = 0; i < 3 && formula->operand[i] && !mentions && !formula->is_constant; i++)
        mentions = mentions_thread(formula->operand[i], budget);
    return mentions;
}

/* `works` is true of the threads that do the work, or with `negated` of the others. */
static void read_guard(const struct formula *works, bool negated, struct visit *visit)
{
    if (works->operation == OP_NOT) {
        read_guard(works->operand[0], !negated, visit);
    } else if (works->operation == (negated ? OP_OR : OP_AND)) {
        read_guard(works->operand[0], negated, visit);
        read_guard(works->operand[1], negated, visit);
    }
    for (int axis = X; axis < AXES && works->operation == OP_LESS && !negated; axis++) {
        const struct formula *size = formula_bare(works->operand[1]);
        int budget = 200;
        if (!is_textbook_index(works->operand[0], axis, visit->block[axis]) ||
            mentions_thread(size, &budget) || size->type > VALUE_EXACT)
            continue;
        size = formula_cast(size, VALUE_EXACT);
        visit->size[axis] =
            visit->size[axis] ? formula_binary(OP_MIN, visit->size[axis], size) : size;
    }
}

/* A thread that moves its index on, or compares with the size again, may handle more elements. */
static bool is_final(const struct node *test, const struct token *end)
{
    for (const struct token *name = test->first; name < test->end; name++) {
        for (const struct token *at = test->end;
             at < end && is_identifier(name) && !is_between(name - 1, W_DOT, W_ARROW); at++) {
            if (at->symbol != name->symbol || is_between(at - 1, W_DOT, W_ARROW))
                continue;
            if (is_between(at + 1, W_PLUS_ASSIGN, W_ASSIGN) ||
                is_between(at + 1, W_INCREMENT, W_DECREMENT) ||
                is_between(at - 1, W_INCREMENT, W_DECREMENT) ||
                ((is_word(at - 1, W_LESS) || is_word(at - 1, W_AT_MOST)) &&
                 (is_word(name - 1, W_LESS) || is_word(name - 1, W_AT_LEAST))))
                return false;
        }
    }
    return true;
}

static bool leaves(const struct node *statement)
{
    const struct node *first = statement->c->a;
    return first && first->kind == NODE_JUMP && operator_of(first) == W_RETURN;
}

static bool is_guard(const struct node *statement)
{
    return statement->kind == NODE_IF && !statement->a && !statement->d &&
           (leaves(statement) || !statement->next);
}

static bool is_plain(const struct node *statement)
{
    return statement->kind < NODE_BLOCK || statement->kind == NODE_GROUP ||
           statement->kind >= NODE_ASSERT;
}

static bool leads_to_guard(const struct node *statement)
{
    while (statement && is_plain(statement))
        statement = statement->next;
    return statement && is_guard(statement);
}

static void read_guards(struct flow *f, const struct node *body, struct visit *visit)
{
    for (const struct node *statement = body->a; leads_to_guard(statement) && has_steps_left(f);) {
        for (; is_plain(statement); statement = statement->next)
            run_statement(f, statement);
        const struct formula *condition = evaluate_condition(f, statement->b);
        if (is_final(statement->b, body->end))
            read_guard(condition, leaves(statement), visit);
        statement = leaves(statement) ? statement->next : statement->c->a;
    }
}

void read_textbook_guard(struct flow *f, const struct instance *instance, const struct call *call,
                         struct visit *visit)
{
    const struct entity *entity = instance->definition;
    const struct node *body = entity->node->d;
    if (!body || is_in_set(&f->unguarded, entity))
        return;
    if (!mentions_word(body, W_BLOCK_IDX) || mentions_word(body, W_GRID_DIM) ||
        !leads_to_guard(body_of(f, entity)->a)) {
        add_to_set(&f->unguarded, entity);
        return;
    }
    struct function kernel = function_of_instance(f, instance);
    struct aside aside;
    long limit = f->now.soft_limit;
    step_aside(f, &aside, kernel.scope);
    f->now.soft_limit = f->scopes.steps + TEXTBOOK_STEPS;
    bind_arguments(f, entity->node->a, &kernel, call);
    read_guards(f, body, visit);
    f->now.soft_limit = limit;
    step_back(f, &aside);
}
