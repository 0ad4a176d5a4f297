/* Variables, and what becomes of them in code that cannot be followed. */
#include "source/interpreter.h"

struct variable *declare_variable(struct interpreter *in, const struct token *name,
                                  struct code_type type, const struct formula *value)
{
    struct variable *variable = arena_alloc(&in->arena, sizeof *variable);
    *variable =
        (struct variable){.value = value, .type = type, .frame = in->frame, .serial = ++in->serial};
    if (name) {
        variable->symbol = name->symbol;
        variable->name = name->symbol->text;
        variable->shadowed = name->symbol->variable;
        variable->below = in->variables;
        in->variables = name->symbol->variable = variable;
    }
    return variable;
}

struct variable *find_variable(const struct interpreter *in, const struct token *name)
{
    /* Pasted code's own variables are global to the functions in it. */
    for (struct variable *variable = name->symbol->variable; variable;
         variable = in->is_pasted ? variable->shadowed : NULL)
        if (variable->frame == in->frame || (in->is_pasted && variable->frame->depth == 0))
            return variable;
    return NULL;
}

struct variable *outer_variable(struct interpreter *in, const char *name, struct code_type type,
                                const struct formula *value)
{
    struct variable *variable = map_add_text(&in->outers, name, sizeof *variable);
    if (!variable->value) {
        name = arena_text(&in->pool->arena, name);
        *variable = (struct variable){
            .name = name,
            .type = type,
            .is_outer = true,
            .value = value ? value : shared_input(in, NULL, type, (struct input){.name = name})};
    }
    return variable;
}

void close_scope(struct interpreter *in, struct variable *below)
{
    for (; in->variables != below; in->variables = in->variables->below)
        in->variables->symbol->variable = in->variables->shadowed;
}

struct operand operand_of(struct interpreter *in, struct variable *variable,
                          const struct token *name)
{
    variable = variable->target ? variable->target : variable;
    variable->unread = NULL;
    struct operand operand = {
        .value = variable->value, .type = variable->type, .first = name, .variable = variable};
    if (variable->has_escaped)
        operand.value =
            lost_value(in, variable->type,
                       keep_text(in, "%s may be changed through a pointer, a reference or a lambda",
                                 variable->name),
                       name);
    return operand;
}

void assign(struct interpreter *in, struct variable *variable, const struct formula *value)
{
    PUSH(in->trail, (struct change){variable, variable->value});
    PUSH(in->writes, variable);
    variable->value = value;
}

static const struct formula *with_members(struct interpreter *in, const struct formula *object,
                                          const char *const *members, int depth,
                                          const struct formula *value)
{
    if (depth == 0)
        return value;
    bool is_shape = is_word_in(*members + strspn(*members, ".->"), "gridDim blockDim clusterDim");
    if (depth > 1)
        value =
            with_members(in, member_of(in, object, *members, is_shape ? dim3_type : unknown_type),
                         members + 1, depth - 1, value);
    return with_member(object, *members, value);
}

static const char *name_of(struct interpreter *in, const struct operand *operand)
{
    const char *name = operand->variable->name;
    for (int i = 0; i < operand->depth; i++)
        name = keep_text(in, "%s%s", name, operand->members[i]);
    return name;
}

void store(struct interpreter *in, const struct operand *target, const struct formula *value)
{
    struct variable *variable = target->variable;
    if (!variable)
        return;
    if (target->is_within)
        value = open_value(in, (struct code_type){.value = VALUE_OBJECT},
                           (struct input){.name = name_of(in, target), .is_volatile = true});
    else if (in->is_pasted && value->operation != OP_NAMED)
        value = named_value(value, variable);
    assign(in, variable, with_members(in, variable->value, target->members, target->depth, value));
    if (variable->is_outer)
        variable->type.flags &= ~(unsigned)TYPE_STATIC;
}

const struct formula *named_value(const struct formula *value, const struct variable *variable)
{
    if (value->operation != OP_DIM3)
        return formula_wrap(OP_NAMED, variable, value, NULL, NULL);
    const struct formula *axes[AXES];
    for (int axis = X; axis < AXES; axis++)
        axes[axis] =
            formula_wrap(OP_NAMED, (const char *)variable + axis, value->operand[axis], NULL, NULL);
    return make_dim3(axes, AXES);
}

void escape(struct interpreter *in, struct variable *variable)
{
    if (variable && !(variable->type.flags & TYPE_CONST))
        variable->has_escaped = true;
    if (variable)
        PUSH(in->writes, variable);
}

const struct formula *value_of(struct interpreter *in, const struct operand *operand)
{
    if (!operand->is_address)
        return operand->value;
    /* An address within what a pointer points to leaves the pointer alone. */
    if (operand->variable &&
        !(operand->depth || operand->is_within ? operand->variable->type.flags & TYPE_POINTER : 0))
        escape(in, operand->variable);
    return lost_value(in, unknown_type, "it is read through a pointer", operand->first);
}

/* What was open before, or had no value to speak of, is open again; anything else is lost. */
static const struct formula *forgotten(struct interpreter *in, const struct operand *operand,
                                       const char *why, bool fills)
{
    const struct formula *bare = formula_bare(operand->value);
    while (bare->operation == OP_SELECT && operand->type.flags & TYPE_UNKNOWN &&
           input_of(formula_bare(bare->operand[2])))
        bare = formula_bare(bare->operand[1]);
    const struct input *input = input_of(bare);
    bool was_blank = formula_equals(bare, 0) || (input && input->is_blank);
    bool is_object = !is_scalar(operand->type) && !(operand->type.flags & TYPE_DIM3) &&
                     (bare->type == VALUE_OBJECT && bare->operation != OP_DIM3);
    if (fills || was_blank || is_object || (input && !input->lost) ||
        (operand->variable->is_outer && !bare->is_constant && !(bare->input_bits & LOST_BIT)))
        return open_value(in, operand->type,
                          (struct input){.name = name_of(in, operand), .is_volatile = true});
    return lost_value(in, operand->type, keep_text(in, "%s %s", name_of(in, operand), why),
                      operand->first);
}

void forget_operand(struct interpreter *in, const struct operand *operand, const char *why,
                    bool fills)
{
    struct variable *variable = operand->variable;
    if (!variable || variable->type.flags & TYPE_CONST || referent_of(in, operand->value))
        return;
    store(in, operand, forgotten(in, operand, why, fills));
}

void forget_variable(struct interpreter *in, struct variable *variable, const char *why,
                     const struct token *place)
{
    variable = variable->target ? variable->target : variable;
    if (variable->is_type || !variable->name ||
        (variable->type.flags & (TYPE_CONST | TYPE_POINTER)) == TYPE_CONST)
        return;
    const struct input *input = input_of(formula_bare(variable->value));
    bool is_object = variable->value->type == VALUE_OBJECT && !(variable->type.flags & TYPE_DIM3) &&
                     variable->value->operation != OP_DIM3;
    /* An object that was open, and is only passed around, is open still. */
    if (input && !input->lost && (is_object || variable->is_outer))
        assign(in, variable,
               open_value(in, variable->type,
                          (struct input){.name = variable->name, .is_volatile = true}));
    else
        assign(in, variable,
               lost_value(in, variable->type, keep_text(in, "%s %s", variable->name, why), place));
}

void spoil_variable(struct interpreter *in, struct variable *variable, const struct token *place)
{
    if (!variable->is_type)
        assign(in, variable,
               lost_value(in, variable->type,
                          keep_text(in, "unexpected %s", quoted(place->symbol->text).s), place));
}

void forget_outers(struct interpreter *in, const struct token *place)
{
    MAP_EACH (entry, &in->outers) {
        struct variable *variable = map_value(entry);
        bool is_out_of_reach =
            (variable->type.flags & (TYPE_UNKNOWN | TYPE_STATIC)) == (TYPE_UNKNOWN | TYPE_STATIC);
        if (variable->value == variable->unread || is_out_of_reach)
            continue;
        forget_operand(
            in, &(struct operand){variable->value, variable->type, place, variable, .depth = 0},
            "may be changed by a call", false);
        variable->unread = variable->value;
    }
}

bool looks_written(const struct token *name, bool in_calls)
{
    const struct token *next = name + 1;
    while (is(next, "[") || ((is(next, ".") || is(next, "->")) && is_name(next + 1)))
        next = is(next, "[") ? after(next) : next + 2;
    if (is_any(next, "= += -= *= /= %= &= |= ^= <<= ++ --") ||
        (is(next, ">") && is(next + 1, ">=")) || is_any(name - 1, "++ --"))
        return true;
    bool takes_address = is(name - 1, "&") && (!is_name(name - 2) || is(name - 2, "return")) &&
                         name[-2].symbol->kind != TOKEN_NUMBER;
    bool is_read_into =
        is(name - 1, ">") && is(name - 2, ">") && !is(name - 3, ">") && is_any(next, "; > )");
    if (takes_address || is_read_into || (is(name - 1, "=") && is(name - 3, "&")))
        return true;
    if (!in_calls || !is_any(name - 1, "( ,") || !is_any(next, ", )"))
        return false;
    /* Back to the function's name. A launch, a shape and the library's functions take values. */
    const struct token *at = name;
    for (int depth = 0;
         depth >= 0 && at->symbol->kind != TOKEN_END && !is(at, ";") && name - at < 200; at--) {
        if (depth == 0 && is(at, "<<<"))
            return false;
        depth += is(at, ")") - is(at, "(");
    }
    return is_name(at) && !is_any(at, "if while switch return sizeof") && !is(at - 1, "dim3") &&
           !is(at, "dim3") && !keeps_arguments(at) && may_take_reference(at);
}
