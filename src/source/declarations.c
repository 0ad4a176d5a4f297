#include "source/declarations.h"

enum { LONGEST_TEMPLATE_LIST = 600 };

const struct token *angle_end(const struct token *less, const struct token *end, bool wary)
{
    int depth = 0;
    for (const struct token *at = less; at < end && at < less + LONGEST_TEMPLATE_LIST;
         at = after(at)) {
        if (at->symbol->kind != TOKEN_SIGN)
            continue;
        if (is_any(at, "; } ) <<<") || (wary && is_any(at, "&& || ? { =")))
            return NULL;
        depth += (is(at, "<") && (at == less || is_name(at - 1))) - is(at, ">");
        if (depth == 0)
            return at;
    }
    return NULL;
}

const struct token *skip_attributes(const struct token *at)
{
    for (;;) {
        if (is(at, "[") && is(at + 1, "["))
            at = after(at);
        else if (is_name(at) && is(at + 1, "(") &&
                 is_any(at,
                        "__attribute__ __declspec alignas __align__ __launch_bounds__ "
                        "__cluster_dims__ __maxnreg__ __block_size__ _Pragma __pragma noexcept"))
            at = after(at + 1);
        else
            return at;
    }
}

const struct token *item_end(const struct token *at, const struct token *end)
{
    for (const struct token *first = at; at < end && !is(at, ","); at = after(at)) {
        const struct token *closer =
            at > first && is(at, "<") && is_name(at - 1) && !at[-1].symbol->variable
                ? angle_end(at, end, true)
                : NULL;
        at = closer ? closer : at;
    }
    return at < end ? at : end;
}

struct item {
    struct declarations *index;
    struct declaration common;
    const struct token *limit;
};

static struct declaration *declare(const struct item *item, enum declaration_kind kind,
                                   const struct token *name)
{
    struct declaration *declaration =
        arena_copy(&item->index->arena, &item->common, sizeof item->common);
    declaration->kind = kind;
    declaration->name = name;
    if (name) {
        declaration->next = name->symbol->declarations;
        name->symbol->declarations = declaration;
    }
    PUSH(item->index->all, declaration);
    return declaration;
}

static const struct token *index_namespace(const struct item *item, const struct token *at)
{
    struct declaration *scope = item->common.scope;
    struct item inner = *item;
    for (at++; at < item->limit && !is(at, "{") && !is(at, ";") && !is(at, "="); at = after(at)) {
        inner.common.scope = scope;
        if (is_name(at) && !is(at + 1, "("))
            scope = declare(&inner, DECLARES_NAMESPACE, at);
    }
    if (at >= item->limit || !is(at, "{"))
        return find_sign(at, item->limit, ";") + 1;
    index_declarations(item->index, at + 1, at + at->span, scope);
    return after(at);
}

static void index_enumerators(const struct item *item, const struct token *brace,
                              struct declaration *type)
{
    struct item inner = {item->index, {.scope = type->name ? type : type->scope}, item->limit};
    for (const struct token *at = brace + 1, *end = brace + brace->span; at < end;
         at = inner.common.end + 1) {
        inner.common.end = item_end(at, end);
        if (is_name(at))
            inner.common.next_field = declare(&inner, DECLARES_ENUMERATOR, at);
    }
}

/* Returns the token after its body, or null if it has none here. */
static const struct token *index_type(const struct item *item, const struct token *keyword)
{
    const struct token *name = NULL;
    const struct token *at = keyword + 1;
    for (; (at = skip_attributes(at)) < item->limit && (is_name(at) || is(at, "::")); at++)
        name = is_any(at, "class struct final ::") ? name : at;
    const struct token *after_name = at;
    if (is(at, "<") || is(at, ":"))
        while (at < item->limit && !is(at, "{") && !is(at, ";"))
            at = after(at);
    if (at >= item->limit || !is(at, "{"))
        return NULL;
    if (!name && is(item->common.start, "typedef") && is_name(after(at)))
        name = after(at);
    struct declaration *type =
        declare(item, is(keyword, "enum") ? DECLARES_ENUM : DECLARES_RECORD, name);
    type->body = at;
    type->is_specialisation = is(after_name, "<");
    type->is_irregular =
        at != after_name || is(keyword, "union") || skip_attributes(keyword + 1) != keyword + 1;
    if (type->kind == DECLARES_ENUM)
        index_enumerators(item, at, type);
    else
        index_declarations(item->index, at + 1, at + at->span, type);
    return after(at);
}

static void index_variables(struct item *item, const struct token *at, const struct token *end)
{
    struct declaration *scope = item->common.scope;
    bool is_alias = is(item->common.start, "typedef");
    item->common.end = end;
    for (const struct token *last; at < end; at = last + 1) {
        const struct token *name = NULL;
        for (last = item_end(at, end);
             (at = skip_attributes(at)) < last && !is(at, "=") && !is(at, ":") && !is_opener(at);
             at++) {
            const struct token *closer = is(at, "<") ? angle_end(at, last, false) : NULL;
            name = is_name(at) ? at : name;
            at = closer ? closer : at;
        }
        if (!name || name == item->common.start ||
            (name->symbol->declarations && name->symbol->declarations->name == name))
            continue;
        struct declaration *variable =
            declare(item, is_alias ? DECLARES_ALIAS : DECLARES_VARIABLE, name);
        if (!is_alias && scope && scope->kind == DECLARES_RECORD && !is(at, "(")) {
            scope->is_irregular |= is(at, ":");
            variable->next_field = scope->fields;
            scope->fields = variable;
        }
    }
}

/* A constructor's initialisers have braces of their own. */
static const struct token *body_after_initialisers(const struct token *at,
                                                   const struct token *limit)
{
    while (at < limit && !is(at, ";") && !(is(at, "{") && !is_name(at - 1) && !is(at - 1, ">")))
        at = after(at);
    return at;
}

static struct declaration *class_named(const struct token *colons, const struct token *start)
{
    const struct token *name = colons - 1;
    for (int depth = 0; name > start && (depth += is(name, ">") - is(name, "<")) > 0;)
        name--;
    struct declaration *found = (name - (name > start && is(name, "<")))->symbol->declarations;
    while (found && !(found->kind & (DECLARES_RECORD | DECLARES_NAMESPACE)))
        found = found->next;
    return found;
}

static void index_function(const struct item *item, const struct token *name,
                           const struct token *parameters, const struct token *body)
{
    const struct token *start = item->common.start;
    struct declaration *function = declare(item, DECLARES_FUNCTION, name);
    function->parameters = parameters;
    function->body = body;
    function->is_specialisation = name + 1 != parameters;
    for (const struct token *at = start; at < name; at++)
        function->is_kernel |= is(at, "__global__");
    if (name - start > 1 && is(name - 1, "::") && class_named(name - 1, start))
        function->scope = class_named(name - 1, start);
    if (function->scope && function->scope->name && function->scope->name->symbol == name->symbol)
        function->scope->has_constructor = true;
}

static const struct token *as_name(const struct token *at)
{
    return is_name(at) && !is_any(at, "decltype throw requires sizeof") ? at : NULL;
}

/* `at` is the = of a variable, or the : of a constructor. */
static const struct token *after_initialisers(const struct token *at, const struct token *limit)
{
    return is(at, "=") ? find_sign(at, limit, ";") : body_after_initialisers(at, limit);
}

/* `at` is where the declarators end. */
static const struct token *index_ending(struct item *item, const struct token *first,
                                        const struct token *name, const struct token *parameters,
                                        const struct token *at)
{
    const struct token *limit = item->limit;
    bool has_brace = at < limit && is(at, "{");
    if (parameters && parameters < limit)
        index_function(item, name, parameters, has_brace ? at : NULL);
    else if (has_brace && !is_any(after(at), "; ,")) /* after a macro that opens a namespace, say */
        index_declarations(item->index, at + 1, at + at->span, item->common.scope);
    if (has_brace && (parameters || !is_any(after(at), "; ,"))) {
        return after(at);
    }
    at = find_sign(at, limit, ";");
    index_variables(item, first, at);
    return at + 1;
}

/* A function, or variables. `dim3 block(16, 16);` is indexed as both. */
static const struct token *index_declarators(struct item *item, const struct token *first)
{
    const struct token *limit = item->limit;
    const struct token *name = NULL;
    const struct token *parameters = NULL;
    const struct token *at = first;
    for (const struct token *candidate = NULL;
         (at = skip_attributes(at)) < limit && !is(at, ";") && !is(at, "{"); at = after(at)) {
        const struct token *closer = is(at, "<") && candidate ? angle_end(at, limit, false) : NULL;
        if (is(at, "operator")) {
            name = at;
            parameters = at = find_sign(at + 2, limit, "(");
        } else if (is(at, "=") || (is(at, ":") && parameters)) {
            at = after_initialisers(at, limit);
            break;
        } else if (is(at, "(") && candidate) {
            name = candidate;
            parameters = at;
        }
        if (at >= limit)
            break;
        candidate = closer ? candidate : as_name(at);
        at = closer ? closer : at;
    }
    return index_ending(item, first, name, parameters, at);
}

const struct token *index_declaration(struct declarations *index, const struct token *at,
                                      const struct token *end, struct declaration *scope)
{
    struct item item = {index, {.scope = scope}, end};
    for (const struct token *closer;
         is(at, "template") && is(at + 1, "<") && (closer = angle_end(at + 1, end, false));
         at = closer + 1)
        item.common.template_parameters = at + 1;
    item.common.start = at += is(at, "inline") && is(at + 1, "namespace");
    if (is(at, "namespace"))
        return index_namespace(&item, at);
    if (is(at, "extern") && at[1].symbol->kind == TOKEN_STRING && is(at + 2, "{")) {
        index_declarations(index, at + 3, at + 2 + at[2].span, scope);
        return after(at + 2);
    }
    if (is(at + 1, ":") && is_any(at, "public private protected"))
        return at + 2;
    if (is_any(at, "using static_assert")) {
        item.common.end = find_sign(at, end, ";");
        if (is_name(at + 1) && is(at + 2, "="))
            declare(&item, DECLARES_ALIAS, at + 1);
        return item.common.end + 1;
    }
    /* A macro that is out of sight may stand alone on the line before. */
    const struct token *next = is(at + 1, "(") ? after(at + 1) : at + 1;
    if (is_name(at) && next < end && next->flags & STARTS_LINE &&
        is_any(next, "template namespace struct class using typedef enum"))
        return next;
    const struct token *keyword = at;
    while (keyword < end && is_any(keyword, "typedef static const constexpr"))
        keyword++;
    const struct token *rest =
        is_any(keyword, "struct class union enum") ? index_type(&item, keyword) : NULL;
    return index_declarators(&item, rest ? rest : at);
}

void index_declarations(struct declarations *index, const struct token *at, const struct token *end,
                        struct declaration *scope)
{
    while (at < end)
        at = index_declaration(index, at, end, scope);
}

void declarations_free(struct declarations *index)
{
    for (size_t i = 0; i < index->all.count; i++) {
        const struct token *name = index->all.all[i]->name;
        if (name) {
            name->symbol->declarations = NULL;
            name->symbol->names_wrapper = name->symbol->is_written = false;
        }
    }
    free(index->all.all);
    arena_free(&index->arena);
}
