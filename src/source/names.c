/* From a name in the code to what it stands for. */
#include "parse/scanner.h"
#include "source/interpreter.h"

static bool names_template(const struct token *name)
{
    for (const struct declaration *declaration = name->symbol->declarations; declaration;
         declaration = declaration->next)
        if (declaration->template_parameters)
            return true;
    return false;
}

/* The > of the template arguments after this name, or null if the < compares. */
static const struct token *arguments_end(const struct interpreter *in, const struct token *name,
                                         bool is_qualified)
{
    const struct variable *variable = is_qualified ? NULL : find_variable(in, name);
    if (name + 1 >= in->end || !is(name + 1, "<") || (variable && !variable->is_type) ||
        in->in_directive)
        return NULL;
    if (names_template(name))
        return angle_end(name + 1, in->end, false);
    const struct token *closer = angle_end(name + 1, in->end, true);
    if (!closer || names_find(in->names, name->symbol->text, strlen(name->symbol->text)))
        return NULL;
    /* After a comparison's > an operand must follow, and after a shift's another >. */
    const struct token *next = closer + 1;
    bool could_compare =
        next < in->end && (next->symbol->kind == TOKEN_NUMBER || is_any(next, "> >= - !") ||
                           (is_name(next) && !is_qualified && !is_any(next + 1, "; = ( { , ) [")));
    return could_compare ? NULL : closer;
}

bool read_path(struct interpreter *in, struct path *path)
{
    const struct token *first = in->at;
    const struct token *at = first + is(peek(in), "::");
    *path = (struct path){.first = first};
    for (;; at += 1 + is(at + 1, "template")) {
        if (at >= in->end || !is_name(at))
            return false;
        path->qualifier = path->name;
        path->qualifier_arguments = path->arguments;
        path->name = at;
        const struct token *closer = arguments_end(in, at, path->qualifier != NULL);
        path->arguments = closer ? at + 1 : NULL;
        at = (closer ? closer : at) + 1;
        if (at >= in->end || !is(at, "::"))
            break;
    }
    path->end = in->at = at;
    return true;
}

static struct template_argument
read_template_argument(struct interpreter *in, const struct token *first, const struct token *end)
{
    struct template_argument argument = {NULL, unknown_type};
    struct cursor outer = enter(in, first, end);
    if (read_type(in, false, &argument.type))
        read_pointers(in, &argument.type);
    bool is_type = in->at == end && end > first;
    leave(in, outer);
    if (!is_type)
        argument = (struct template_argument){evaluate_tokens(in, first, end).value, unknown_type};
    argument.type.first = first;
    argument.type.end = end;
    return argument;
}

const struct template_arguments *read_template_arguments(struct interpreter *in,
                                                         const struct token *less)
{
    const struct token *end =
        less ? angle_end(less, in->tokens->all + in->tokens->count, false) : NULL;
    struct template_argument all[MOST_TEMPLATE_ARGUMENTS];
    size_t count = 0;
    if (!end || in->depth >= DEEPEST_CODE || (in->effort -= end - less) < 0)
        return NULL;
    in->depth += 4;
    for (const struct token *at = less + 1, *last; at < end && count < COUNT_OF(all); at = last + 1)
        all[count++] = read_template_argument(in, at, last = item_end(at, end));
    in->depth -= 4;
    struct template_arguments *arguments =
        arena_alloc(&in->arena, sizeof *arguments + count * sizeof *all);
    arguments->count = count;
    memcpy(arguments->all, all, count * sizeof *all);
    return arguments;
}

/* False if it stays open. */
static bool bind_parameter(struct interpreter *in, const struct token *first,
                           const struct token *end, const struct template_argument *given,
                           bool has_call)
{
    const struct token *equals = find_sign(first, end, "=");
    const struct token *name = equals - 1;
    if (name <= first || !is_name(name))
        return true;
    struct template_argument by_default;
    bool is_type = is_any(first, "typename class template") &&
                   (name == first + 1 || !is(first, "typename") || is(name - 1, "..."));
    /* A type's default yields to what a call's arguments deduce. */
    if (!given && equals < end && has_call && !is_type)
        given = (by_default = read_template_argument(in, equals + 1, end), &by_default);
    struct code_type type = given && is_type && !given->value ? given->type : unknown_type;
    if (is_type) {
        type.flags &= TYPE_CONST - 1;
        declare_variable(in, name, type, NULL)->is_type = true;
        return true;
    }
    struct cursor outer = enter(in, first, name);
    read_type(in, true, &type);
    leave(in, outer);
    type.flags |= TYPE_CONST;
    bool is_given = given && given->value;
    declare_variable(
        in, name, type,
        is_given ? convert_value(in, given->value, type)
                 : shared_input(in, name, type,
                                (struct input){.name = name->symbol->text, .is_parameter = true}));
    return is_given && given->value->is_constant;
}

bool bind_template(struct interpreter *in, const struct token *parameters,
                   const struct template_arguments *arguments)
{
    const struct token *end =
        parameters ? angle_end(parameters, in->tokens->all + in->tokens->count, false) : NULL;
    bool is_bound = true;
    size_t i = 0;
    for (const struct token *at = end ? parameters + 1 : NULL, *last; end && at < end;
         at = last + 1, i++)
        is_bound &= bind_parameter(in, at, last = item_end(at, end),
                                   arguments && i < arguments->count ? &arguments->all[i] : NULL,
                                   arguments != NULL);
    return is_bound;
}

static bool same_scope(const struct declaration *a, const struct declaration *b)
{
    return a == b || (a && b && a->kind == DECLARES_NAMESPACE && b->kind == DECLARES_NAMESPACE &&
                      a->name->symbol == b->name->symbol);
}

/* The lower, the nearer; -1 if the name cannot mean it. */
static int distance(const struct interpreter *in, const struct path *path,
                    const struct declaration *declaration, const struct declaration *owner)
{
    enum { THROUGH_USING = 1000 };
    const struct declaration *home = declaration->scope;
    if (path->qualifier) {
        for (int out = 0; home && out < 2;
             home = home->kind == DECLARES_ENUM ? home->scope : NULL, out++)
            if (owner ? home == owner
                      : home->name && home->name->symbol == path->qualifier->symbol &&
                            home->kind != DECLARES_RECORD)
                return out;
        return -1;
    }
    home = home && home->kind == DECLARES_ENUM ? home->scope : home;
    const struct declaration *scope = is(path->first, "::") ? NULL : in->frame->scope;
    for (int steps = 0;; steps++, scope = scope->scope) {
        if (same_scope(scope, home))
            return steps;
        if (!scope)
            return home->kind == DECLARES_NAMESPACE ? THROUGH_USING : -1;
    }
}

static struct code_type qualifier_type(struct interpreter *in, const struct path *path)
{
    struct code_type type = unknown_type;
    const struct token *colons = path->name - 1 - is(path->name - 1, "template");
    struct cursor outer = enter(in, path->first, colons);
    in->depth++;
    if (in->depth < DEEPEST_CODE)
        read_type(in, false, &type);
    in->depth--;
    leave(in, outer);
    return type;
}

size_t find_declarations(struct interpreter *in, const struct path *path, unsigned kinds,
                         struct declaration **found, size_t room, struct code_type *owner)
{
    enum { MOST_CANDIDATES = 1000 };
    size_t count = 0;
    size_t seen = 0;
    int nearest = INT32_MAX;
    bool has_owner = false;
    *owner = unknown_type;
    for (struct declaration *each = path->name->symbol->declarations; each; each = each->next) {
        if (++seen > MOST_CANDIDATES)
            return 0;
        if (!(each->kind & kinds))
            continue;
        if (path->qualifier && !has_owner)
            *owner = qualifier_type(in, path);
        has_owner = true;
        int steps = distance(in, path, each, owner->record);
        if (steps < 0 || steps > nearest)
            continue;
        count = steps < nearest ? 0 : count;
        nearest = steps;
        if (count < room)
            found[count] = each;
        count++;
    }
    return count;
}

static const struct formula *enumerator_value(struct interpreter *in,
                                              struct declaration *enumerator)
{
    signed_wide steps = 0;
    const struct declaration *base = enumerator;
    for (; !is(base->name + 1, "=") && base->next_field; steps++)
        base = base->next_field;
    const struct formula *value = is(base->name + 1, "=")
                                      ? evaluate_tokens(in, base->name + 2, base->end).value
                                      : int_value(in, 0);
    value = steps ? formula_binary(OP_ADD, value, int_value(in, steps)) : value;
    return formula_is_whole(value) && value->outcome.host.whole <= INT32_MAX
               ? formula_cast(value, VALUE_I32)
               : value;
}

/* Null if its initialiser is not in sight. */
static const struct formula *variable_value(struct interpreter *in,
                                            const struct declaration *declaration)
{
    const struct token *next = declaration->name + 1;
    while (is(next, "["))
        next = after(next);
    if (!is_any(next, "= ( {"))
        return NULL;
    struct cursor outer = enter(in, declaration->start, declaration->end);
    const struct variable *variable =
        run_declaration(in) ? find_variable(in, declaration->name) : NULL;
    leave(in, outer);
    return variable ? variable->value : NULL;
}

static const struct formula *constant_value(struct interpreter *in, struct declaration *declaration,
                                            const struct path *path, struct code_type owner)
{
    if (declaration->value || declaration->is_active || in->depth >= DEEPEST_CODE ||
        --in->effort < 0)
        return declaration->value;
    const struct template_arguments *own = read_template_arguments(in, path->arguments);
    struct declaration *record = declaration->scope && declaration->scope->kind == DECLARES_ENUM
                                     ? declaration->scope->scope
                                     : declaration->scope;
    bool is_template = declaration->template_parameters || (record && record->template_parameters);
    struct activation activation;
    struct junction before = junction_open(in);
    /* Within a class template, its parameters are in sight already. */
    bool is_inside = is_template && !path->qualifier && !own;
    struct variable *below = in->variables;
    declaration->is_active = true;
    if (!is_inside)
        activate(in, &activation, record);
    if (!is_inside && record)
        bind_template(in, record->template_parameters, owner.arguments);
    bind_template(in, declaration->template_parameters, own);
    const struct formula *value = declaration->kind == DECLARES_ENUMERATOR
                                      ? enumerator_value(in, declaration)
                                      : variable_value(in, declaration);
    if (!is_inside)
        deactivate(in, &activation);
    close_scope(in, below);
    junction_restart(in, &before);
    declaration->is_active = false;
    declaration->value = is_template || in->is_dead ? NULL : value;
    return value;
}

/* Another file could write to it, unless it is static or this file is the program. */
static bool is_never_written(struct interpreter *in, const struct declaration *global,
                             struct code_type type)
{
    if (global->scope && global->scope->kind == DECLARES_RECORD)
        return false;
    if (!(type.flags & TYPE_STATIC) && !symbol_of(in->symbols, "main", 4, TOKEN_NAME)->declarations)
        return false;
    for (const struct token *at = in->tokens->all;
         !in->has_scanned_writes && at < in->tokens->all + in->tokens->count; at++) {
        const struct declaration *declared = at->symbol->declarations;
        if (declared && declared->name != at && at > in->tokens->all && looks_written(at, true))
            at->symbol->is_written = true;
    }
    in->has_scanned_writes = true;
    return !global->name->symbol->is_written && (is_scalar(type) || type.flags & TYPE_DIM3);
}

static struct operand evaluate_declared(struct interpreter *in, struct declaration *declaration,
                                        const struct path *path, struct code_type owner)
{
    struct code_type type =
        declaration->kind == DECLARES_ENUMERATOR
            ? (struct code_type){VALUE_OBJECT, TYPE_UNKNOWN | TYPE_CONST | TYPE_STATIC, .bytes = 0}
            : type_of_declaration(in, declaration, owner);
    bool is_field = declaration->scope && declaration->scope->kind == DECLARES_RECORD &&
                    !(type.flags & TYPE_STATIC);
    bool is_fixed = !is_field && !(type.flags & TYPE_POINTER) &&
                    (type.flags & TYPE_CONST || is_never_written(in, declaration, type));
    const struct formula *value = is_fixed ? constant_value(in, declaration, path, owner) : NULL;
    if (!value)
        return operand_of(in, outer_variable(in, spelling(in, path->first, path->end), type, NULL),
                          path->first);
    struct operand operand = plain_operand(value, path->first);
    operand.type = type.flags & TYPE_UNKNOWN ? operand.type : type;
    return operand;
}

/* A header declares it, and a source file defines it. */
static struct declaration *the_definition(struct declaration **found, size_t count)
{
    struct declaration *definition = NULL;
    for (size_t i = 0; i < count; i++) {
        if (found[i]->kind == DECLARES_VARIABLE && is(found[i]->start, "extern") &&
            !is(found[i]->name + 1, "="))
            continue;
        if (definition)
            return NULL;
        definition = found[i];
    }
    return definition ? definition : *found;
}

struct operand evaluate_name(struct interpreter *in, const struct path *path)
{
    const struct token *name = path->name;
    const char *text = name->symbol->text;
    struct variable *variable = path->first == name ? find_variable(in, name) : NULL;
    if (variable && !variable->is_type)
        return operand_of(in, variable, name);
    if (is_any(name, "true false"))
        return plain_operand(formula_whole(in->pool, VALUE_BOOL, is(name, "true")), name);
    if (in->in_directive || is_any(name, "nullptr NULL")) {
        const struct formula *given = given_value(in, scalar_type(VALUE_I64), text);
        return plain_operand(given && given->is_constant ? given : int_value(in, 0), name);
    }
    struct declaration *found[4];
    struct code_type owner;
    size_t count = find_declarations(in, path, DECLARES_FUNCTION, found, COUNT_OF(found), &owner);
    bool is_function =
        count && ((*found)->body || (*found)->is_kernel || (*found)->template_parameters);
    count = is_function ? 0
                        : find_declarations(in, path, DECLARES_VARIABLE | DECLARES_ENUMERATOR,
                                            found, COUNT_OF(found), &owner);
    if (count && count <= COUNT_OF(found) && the_definition(found, count))
        return evaluate_declared(in, the_definition(found, count), path, owner);
    const char *whole = path->end == path->first + 1 ? text : spelling(in, path->first, path->end);
    if (is_function || (in->at < in->end && is(in->at, "<<<")))
        return plain_operand(
            refer_to(in, whole,
                     (struct referent){.path = *path,
                                       .arguments = read_template_arguments(in, path->arguments)}),
            path->first);
    if (count)
        return plain_operand(
            lost_value(in, unknown_type, keep_text(in, "%s has several definitions", whole), name),
            path->first);
    if (strncmp(text, "cuda", 4) == 0 && text[4] >= 'A' && text[4] <= 'Z' &&
        !is(name, "cudaSuccess"))
        return plain_operand(shared_input(in, NULL, (struct code_type){.value = VALUE_OBJECT},
                                          (struct input){.name = whole}),
                             path->first);
    if (is_any(name, "cudaSuccess CUDA_SUCCESS"))
        return plain_operand(int_value(in, 0), name);
    bool is_built_in = in->kernel && is_any(name, "threadIdx blockIdx blockDim gridDim");
    struct code_type type = is_built_in ? dim3_type : unknown_type;
    /* Only a member of this class, if it is one, would be changed by a call. */
    if (is_built_in || !in->frame->scope || !in->frame->scope->name ||
        !is(in->frame->scope->name - (in->frame->scope->name > in->tokens->all), "::"))
        type.flags |= TYPE_STATIC;
    return operand_of(in, outer_variable(in, whole, type, NULL), path->first);
}
