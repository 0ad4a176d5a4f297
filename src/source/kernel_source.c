/* What a kernel's own source tells of its launches: limits, shared memory, and the data's size. */
#include "source/interpreter.h"

/* Null unless it is declared in a way that holds for every architecture. */
static const struct token *find_attribute(const struct declaration *kernel, const char *word)
{
    for (const struct declaration *each = kernel->name->symbol->declarations; each;
         each = each->next) {
        if (each->kind != DECLARES_FUNCTION || each->scope != kernel->scope ||
            (each != kernel && (each->body || each->parameters->span != kernel->parameters->span)))
            continue;
        for (const struct token *at = each->start;
             at < (each->body ? each->body : each->parameters); at = after(at)) {
            bool is_found = is(at, word) && is(at + 1, "(");
            for (const struct token *inner = at; is_found && inner < after(at + 1); inner++)
                is_found = !(inner->flags & BY_ARCHITECTURE);
            if (is_found)
                return at + 1;
        }
    }
    return NULL;
}

static void read_limits(struct interpreter *in, struct kernel_facts *facts)
{
    const struct token *opener = find_attribute(facts->declaration, "__launch_bounds__");
    if (opener)
        facts->launch_bounds = formula_cast(
            evaluate_tokens(in, opener + 1, item_end(opener + 1, opener + opener->span)).value,
            VALUE_EXACT);
    if (find_attribute(facts->declaration, "__block_size__"))
        facts->lost = "the kernel's __block_size__ is not read";
    opener = find_attribute(facts->declaration, "__cluster_dims__");
    if (!opener)
        return;
    struct cursor outer = enter(in, opener, after(opener));
    const struct formula *cluster = evaluate_construction(in, dim3_type);
    leave(in, outer);
    if (!cluster->is_constant || opener->span == 1) {
        facts->lost = "the kernel's __cluster_dims__ are not constant";
        return;
    }
    for (int axis = X; axis < AXES; axis++)
        facts->required_cluster.axis[axis] = (uint64_t)cluster->operand[axis]->outcome.host.whole;
}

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
    const struct input *input = input_of(formula);
    bool mentions =
        --*budget < 0 || (input && (strstr(input->name, "Idx.") || strstr(input->name, "Dim.")));
    for (int i = 0; i < 3 && formula->operand[i] && !mentions && !formula->is_constant; i++)
        mentions = mentions_thread(formula->operand[i], budget);
    return mentions;
}

/* `works` is true of the threads that do the work, or with `negated` of the others. */
static void read_guard(const struct formula *works, bool negated,
                       const struct launch_formula *launch, struct kernel_facts *facts)
{
    if (works->operation == OP_NOT) {
        read_guard(works->operand[0], !negated, launch, facts);
    } else if (works->operation == (negated ? OP_OR : OP_AND)) {
        read_guard(works->operand[0], negated, launch, facts);
        read_guard(works->operand[1], negated, launch, facts);
    }
    for (int axis = X; axis < AXES && works->operation == OP_LESS && !negated; axis++) {
        const struct formula *size = formula_bare(works->operand[1]);
        int budget = 200;
        if (!is_textbook_index(works->operand[0], axis, launch->part[PART_BLOCK + axis]) ||
            mentions_thread(size, &budget) || size->type > VALUE_EXACT)
            continue;
        size = formula_cast(size, VALUE_EXACT);
        facts->size[axis] =
            facts->size[axis] ? formula_binary(OP_MIN, facts->size[axis], size) : size;
    }
}

/* A thread that moves its index on, or compares with the size again, may handle more elements. */
static bool guard_is_final(const struct interpreter *in, const struct token *opener,
                           const struct token *end)
{
    for (const struct token *name = opener + 1; name < after(opener); name++) {
        for (const struct token *at = after(opener);
             at < end && is_name(name) && !is_any(name - 1, ". ->"); at++) {
            bool is_same = at->symbol == name->symbol && !is_any(at - 1, ". ->");
            if (is_same &&
                ((find_variable(in, name) && looks_written(at, false) && !is(at - 1, "&")) ||
                 (is_any(at - 1, "< <=") && is_any(name - 1, "< >="))))
                return false;
        }
    }
    return true;
}

/* False if the statement ends the part of the kernel in which a guard can stand. */
static bool read_if(struct interpreter *in, const struct token *end,
                    const struct launch_formula *launch, struct kernel_facts *facts)
{
    const struct token *opener = in->at + 1;
    const struct token *action = after(opener);
    const struct token *inside = action + is(action, "{");
    if (!is(opener, "(") || statement_end(action, in->end) != end)
        return false;
    bool leaves = is(inside, "return") && is(inside + 1, ";");
    if (!leaves && end < in->end)
        return false;
    in->at = opener;
    const struct formula *condition = formula_cast(evaluate_condition(in), VALUE_BOOL);
    if (guard_is_final(in, opener, in->end))
        read_guard(condition, leaves, launch, facts);
    if (!leaves && is(action, "{")) { /* another guard may be nested in it */
        end = action + action->span;
        in->end = end;
        in->at = inside;
        return true;
    }
    in->at = leaves ? end : action;
    return true;
}

static bool mentions(const struct token *first, const struct token *end, const char *word)
{
    for (; first < end; first++)
        if (is(first, word))
            return true;
    return false;
}

/* Only declarations are run, and the statements that hold shared memory. */
static void read_body(struct interpreter *in, const struct token *body,
                      const struct launch_formula *launch, struct kernel_facts *facts)
{
    const struct token *last_shared = body + body->span;
    while (last_shared > body && !is(last_shared, "__shared__"))
        last_shared--;
    bool may_guard = !mentions(body, after(body), "gridDim") &&
                     mentions(body, after(body), "blockIdx") && !in->is_pasted;
    struct cursor outer = enter(in, body + 1, body + body->span);
    while (in->at < in->end && (may_guard || in->at <= last_shared)) {
        const struct token *first = in->at;
        const struct token *end = statement_end(first, in->end);
        bool is_control = is_any(first, "if for while do switch { return");
        if (may_guard && is(first, "if") && last_shared < first && read_if(in, end, launch, facts))
            continue;
        may_guard &= !is_control;
        in->at = first;
        if (!is_control || mentions(first, end, "__shared__"))
            run_statement(in);
        in->at = end > first ? end : first + 1;
    }
    leave(in, outer);
}

/* Memory that only some calls use may be left out by the others. */
static bool is_surely_used(const struct interpreter *in, const struct token *body,
                           const struct token *use)
{
    for (const struct token *at = body; at < use; at++) {
        const struct token *opener = at + 1 + is(at + 1, "constexpr");
        if (!is_any(at, "if switch") || !is(opener, "(") || statement_end(at, after(body)) < use)
            continue;
        for (const struct token *name = opener; name < after(opener); name++) {
            const struct variable *variable = is_name(name) ? find_variable(in, name) : NULL;
            if (opener > at + 1 ||
                (variable && !variable->is_type &&
                 (variable->value->is_constant || variable->type.value == VALUE_BOOL) &&
                 !is(name - 1, "<")))
                return false;
        }
    }
    return true;
}

void read_kernel(struct interpreter *in, const struct call *call,
                 const struct launch_formula *launch, struct kernel_facts *facts)
{
    struct code_type owner;
    struct declaration *kernel = choose_function(in, call, &owner);
    if (!kernel && call->path.name->symbol->declarations)
        facts->is_overloaded = true;
    if (!kernel || kernel->is_active)
        return;
    struct junction before = junction_open(in);
    struct activation activation;
    size_t writes = in->writes.count;
    facts->declaration = kernel;
    facts->static_smem = formula_whole(in->pool, VALUE_EXACT, 0);
    in->kernel = facts;
    in->is_dead = false;
    activate(in, &activation, kernel);
    bind_function(in, &activation, kernel, call, true);
    read_limits(in, facts);
    if (kernel->body && (in->effort -= kernel->body->span / 8) > 0)
        read_body(in, kernel->body, launch, facts);
    else if (kernel->body)
        facts->has_unsized_smem = true;
    if (kernel->body && facts->extern_use && !is_surely_used(in, kernel->body, facts->extern_use))
        facts->extern_element_bytes = 0;
    deactivate(in, &activation);
    in->kernel = NULL;
    junction_restart(in, &before);
    in->losses = before.losses;
    in->writes.count = writes;
}
