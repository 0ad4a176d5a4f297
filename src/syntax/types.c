/* Specifiers and declarators. */
#include "syntax/grammar.h"

static struct node *parse_attribute(struct parser *p)
{
    struct node *attribute = node_at(p, NODE_ATTRIBUTE, p->at++);
    if (comes(p, W_LEFT_PAREN)) {
        const struct token *opener = p->at;
        attribute->a = parse_list(p);
        p->at = opener;
        skip_group(p);
    }
    return finish(p, attribute);
}

/* attributes = {"[[" ... "]]" | "alignas" list | "__attribute__" "((" attribute {"," ...} "))"} */
void parse_attributes(struct parser *p, struct chain *attributes)
{
    for (;;) {
        if (comes(p, W_LEFT_BRACKET) && is_word(peek(p, 1), W_LEFT_BRACKET)) {
            skip_group(p);
        } else if (comes(p, W_ALIGNAS)) {
            chain_add(attributes, parse_attribute(p));
        } else if (comes(p, W_ATTRIBUTE) && is_word(peek(p, 1), W_LEFT_PAREN) &&
                   is_word(peek(p, 2), W_LEFT_PAREN)) {
            p->at++;
            struct bracket outer = open_bracket(p);
            struct bracket inner = open_bracket(p);
            for (; is_name(peek(p, 0)); takes(p, W_COMMA))
                chain_add(attributes, parse_attribute(p));
            close_bracket(p, inner);
            close_bracket(p, outer);
        } else {
            return;
        }
    }
}

bool starts_type(const struct token *token)
{
    return is_between(token, W_VOID, W_ALIGNAS);
}

static uint32_t flag_of(enum word_id word)
{
    static const uint32_t flags[W_MANAGED + 1] = {
        [W_CONST] = NODE_CONST,     [W_CONSTEXPR] = NODE_CONSTEXPR, [W_CONSTEVAL] = NODE_CONSTEXPR,
        [W_STATIC] = NODE_STATIC,   [W_EXTERN] = NODE_EXTERN,       [W_INLINE] = NODE_INLINE,
        [W_VIRTUAL] = NODE_VIRTUAL, [W_FRIEND] = NODE_FRIEND,       [W_MUTABLE] = NODE_MUTABLE,
        [W_TYPEDEF] = NODE_TYPEDEF, [W_THREAD_LOCAL] = NODE_STATIC, [W_GLOBAL] = NODE_KERNEL,
        [W_DEVICE] = NODE_DEVICE,   [W_SHARED] = NODE_SHARED,       [W_MANAGED] = NODE_MANAGED,
    };
    return flags[word];
}

#define HAS(counts, word) ((counts)[(word)-W_VOID])

static enum builtin builtin_of(const unsigned *counts)
{
    if (HAS(counts, W_VOID) || HAS(counts, W_AUTO))
        return HAS(counts, W_VOID) ? BUILTIN_VOID : BUILTIN_AUTO;
    if (HAS(counts, W_BOOL) || HAS(counts, W_FLOAT))
        return HAS(counts, W_BOOL) ? BUILTIN_BOOL : BUILTIN_FLOAT;
    if (HAS(counts, W_DOUBLE))
        return HAS(counts, W_LONG) ? BUILTIN_LONG_DOUBLE : BUILTIN_DOUBLE;
    bool is_unsigned = HAS(counts, W_UNSIGNED);
    if (HAS(counts, W_CHAR) && !is_unsigned && !HAS(counts, W_SIGNED))
        return BUILTIN_CHAR;
    enum builtin as_signed = HAS(counts, W_CHAR)       ? BUILTIN_SIGNED_CHAR
                             : HAS(counts, W_SHORT)    ? BUILTIN_SHORT
                             : HAS(counts, W_LONG) > 1 ? BUILTIN_LONG_LONG
                             : HAS(counts, W_LONG)     ? BUILTIN_LONG
                                                       : BUILTIN_INT;
    return as_signed + is_unsigned;
}

/* What was taken for the type was a macro, as in EXPORT void f(). */
static void demote_type(struct parser *p, struct specifiers *specifiers)
{
    if (!specifiers->type || specifiers->type->kind != NODE_NAME)
        return;
    struct node *macro = node_at(p, NODE_ATTRIBUTE, specifiers->type->first);
    macro->flags = NODE_UNKNOWN_MACRO;
    macro->end = specifiers->type->end;
    chain_add(&specifiers->attributes, macro);
    specifiers->type = NULL;
}

static bool is_constructor_name(const struct parser *p, const struct node *name)
{
    return name->kind == NODE_NAME &&
           (operator_of(name) == W_DESTRUCTOR || operator_of(name) == W_CONVERSION ||
            (comes(p, W_LEFT_PAREN) && !is_word(peek(p, 1), W_STAR) &&
             name->symbol == (name->a ? name->a->symbol : p->record)));
}

/* Whether a declarator or another specifier follows, so that the name before is no declarator. */
static bool comes_more(const struct parser *p)
{
    const struct token *next = peek(p, 0);
    return (is_identifier(next) && !is_between(next, W_FINAL, W_REQUIRES)) ||
           (starts_type(next) && !is_between(next, W_ATTRIBUTE, W_ALIGNAS)) ||
           is_word(next, W_STAR) || is_word(next, W_AMPERSAND) || is_word(next, W_OPERATOR);
}

/* MACRO(...) among the specifiers of a function. */
static bool take_unknown_macro(struct parser *p, struct specifiers *specifiers)
{
    if (p->in_function || !is_identifier(peek(p, 0)) || !is_word(peek(p, 1), W_LEFT_PAREN) ||
        p->at->symbol == p->record || after(p->at + 1) >= p->end)
        return false;
    const struct token *next = after(p->at + 1);
    bool is_macro = specifiers->type ? is_identifier(next) && is_word(next + 1, W_LEFT_PAREN) &&
                                           specifiers->flags & NODE_KERNEL
                                     : is_identifier(next) || starts_type(next);
    if (is_macro) {
        chain_add(&specifiers->attributes, parse_attribute(p));
        specifiers->attributes.last->flags = NODE_UNKNOWN_MACRO;
    }
    return is_macro;
}

/* False if the name here is the declarator's. */
static bool take_type_name(struct parser *p, bool declares, struct specifiers *specifiers)
{
    const struct token *first = p->at;
    struct node *before = specifiers->type;
    bool may_replace = declares && before && before->kind == NODE_NAME && !before->a &&
                       !before->b && !surely_names_type(p, before);
    if (before && !may_replace)
        return false;
    takes(p, W_TYPENAME);
    struct node *name = parse_name(p, NAME_OF_TYPE);
    bool is_constructor = name && declares && is_constructor_name(p, name);
    if (is_constructor || (name && before && comes_more(p)))
        demote_type(p, specifiers);
    if (!name || is_constructor || specifiers->type ||
        (name->kind == NODE_NAME && !is_identifier(name->token))) {
        p->at = first;
        return false;
    }
    specifiers->type = name;
    return true;
}

static void take_builtin(struct parser *p, struct specifiers *specifiers, unsigned *counts)
{
    demote_type(p, specifiers);
    HAS(counts, word_of(p->at))++;
    if (!specifiers->type)
        specifiers->type = node_at(p, NODE_BUILTIN, p->at);
    p->at++;
    finish(p, specifiers->type)->builtin = (uint8_t)builtin_of(counts);
}

/* False at the end of the specifiers. */
static bool take_specifier(struct parser *p, bool declares, struct specifiers *specifiers,
                           unsigned *counts)
{
    parse_attributes(p, &specifiers->attributes);
    const struct token *token = peek(p, 0);
    if (is_between(token, W_CONST, W_MANAGED)) {
        specifiers->flags |= flag_of(word_of(p->at++));
        return true;
    }
    if (is_between(token, W_VOID, W_AUTO)) {
        take_builtin(p, specifiers, counts);
        return true;
    }
    if (is_between(token, W_STRUCT, W_ENUM)) {
        demote_type(p, specifiers);
        specifiers->type = descend(p, is_word(token, W_ENUM) ? parse_enum : parse_record);
        return specifiers->type;
    }
    if (declares && take_unknown_macro(p, specifiers))
        return true;
    return (is_identifier(token) || is_between(token, W_TYPENAME, W_DECLTYPE) ||
            (is_word(token, W_SCOPE) && !specifiers->type)) &&
           take_type_name(p, declares, specifiers);
}

/* specifiers = {attributes | keyword | builtin | record | enum | ["typename"] name} */
bool parse_specifiers(struct parser *p, bool declares, struct specifiers *specifiers)
{
    unsigned counts[W_AUTO - W_VOID + 1] = {0};
    *specifiers = (struct specifiers){.first = p->at};
    while (take_specifier(p, declares, specifiers, counts))
        ;
    if (specifiers->type)
        specifiers->type->flags |= specifiers->flags & NODE_CONST;
    return specifiers->type;
}

/* parameter = specifiers declarator ["=" initialiser] */
struct node *parse_parameter(struct parser *p)
{
    struct specifiers specifiers;
    struct node *parameter =
        parse_specifiers(p, true, &specifiers) ? parse_declarator(p, specifiers.type, true) : NULL;
    if (!parameter || (takes(p, W_ASSIGN) && !(parameter->b = parse_assignment(p))))
        return NULL;
    parameter->first = specifiers.first;
    return finish(p, parameter);
}

static bool parse_parameters(struct parser *p, struct node *signature)
{
    struct bracket bracket = open_bracket(p);
    struct chain parameters = {0};
    bool is_read = true;
    p->at += comes(p, W_VOID) && p->at + 1 == p->end;
    while (is_read && p->at < p->end) {
        struct node *parameter = takes(p, W_ELLIPSIS) ? NULL : descend(p, parse_parameter);
        signature->flags |= !parameter && is_word(p->at - 1, W_ELLIPSIS) ? NODE_VARIADIC : 0;
        chain_add(&parameters, parameter);
        is_read = (parameter || signature->flags & NODE_VARIADIC) &&
                  (p->at == p->end || takes(p, W_COMMA));
    }
    signature->b = parameters.first;
    return close_bracket(p, bracket) && is_read;
}

static bool take_qualifier(struct parser *p, struct node *signature)
{
    const struct token *token = peek(p, 0);
    if (is_word(token, W_NOEXCEPT) || is_word(token, W_THROW) || is_word(token, W_ASM)) {
        p->at++;
        if (comes(p, W_LEFT_PAREN))
            skip_group(p);
        return true;
    }
    if (is_between(token, W_CONST, W_MANAGED) && !is_between(token, W_STATIC, W_FRIEND))
        signature->flags |= flag_of(word_of(token));
    else if (is_between(token, W_FINAL, W_OVERRIDE))
        signature->flags |= is_word(token, W_FINAL) ? NODE_FINAL : NODE_VIRTUAL;
    else if (!(is_word(token, W_AMPERSAND) || is_word(token, W_AND)) || p->in_angles)
        return false;
    p->at++;
    return true;
}

/* signature = ["(" [parameter {"," parameter}] ")"] {qualifier | attributes} ["->" type] */
struct node *parse_signature(struct parser *p, struct node *result)
{
    struct node *signature = node_at(p, NODE_SIGNATURE, p->at);
    struct chain attributes = {0};
    signature->a = result;
    while (takes(p, W_DEVICE) || takes(p, W_HOST))
        ;
    if (comes(p, W_LEFT_PAREN) && !parse_parameters(p, signature))
        return NULL;
    do
        parse_attributes(p, &attributes);
    while (take_qualifier(p, signature));
    signature->c = attributes.first;
    if (takes(p, W_ARROW) && !(signature->a = parse_type_name(p)))
        return NULL;
    while (take_qualifier(p, signature))
        ;
    return finish(p, signature);
}

static struct node *wrap_type(struct parser *p, enum node_kind kind, struct node *inner)
{
    struct node *type = node_at(p, kind, p->at);
    type->first = inner ? inner->first : p->at;
    type->a = inner;
    return type;
}

/* pointers = {("*" | "&" | "&&") {"const" | "volatile"}} */
static struct node *parse_pointers(struct parser *p, struct node *type, struct chain *attributes)
{
    enum { MOST_POINTERS = 32 };
    for (int count = 0; type && count < MOST_POINTERS &&
                        (comes(p, W_STAR) || comes(p, W_AMPERSAND) || comes(p, W_AND));
         count++) {
        type = wrap_type(p, comes(p, W_STAR) ? NODE_POINTER : NODE_REFERENCE, type);
        for (p->at++; comes(p, W_CONST) || comes(p, W_VOLATILE); p->at++)
            type->flags |= flag_of(word_of(p->at));
        finish(p, type);
        parse_attributes(p, attributes);
    }
    return type;
}

/* After a declarator's name: parameters, and not an initialiser. */
static bool comes_parameters(struct parser *p, const struct node *name)
{
    const struct token *first = peek(p, 1);
    if (!name || p->record || is_word(first, W_RIGHT_PAREN) || is_word(first, W_ELLIPSIS))
        return true;
    if (starts_type(first))
        return !p->in_function || !is_opener(peek(p, 2));
    if (p->in_function)
        return is_identifier(first) && is_identifier(peek(p, 2));
    const struct token *next = after(p->at);
    return (is_identifier(first) && uses_of(p, first->symbol, false) != USED_AS_VALUE) ||
           is_word(first, W_SCOPE) || is_word(first, W_LEFT_BRACKET) ||
           (is_identifier(first) && !is_between(peek(p, 2), W_RIGHT_PAREN, W_COMMA)) ||
           (next < p->end && is_word(next, W_LEFT_BRACE));
}

/* suffixes = {"[" [expression] "]"} | signature */
static struct node *parse_suffixes(struct parser *p, struct node *type, const struct node *name)
{
    enum { MOST_BOUNDS = 16 };
    const struct token *first = p->at;
    if (comes(p, W_LEFT_PAREN) && comes_parameters(p, name)) {
        struct node *signature = parse_signature(p, type);
        p->at = signature ? p->at : first;
        return signature ? signature : type;
    }
    struct node *outermost = type;
    struct node **innermost = &outermost;
    for (int count = 0; type && count < MOST_BOUNDS && comes(p, W_LEFT_BRACKET) &&
                        !is_word(peek(p, 1), W_LEFT_BRACKET);
         count++) {
        struct node *array = *innermost = wrap_type(p, NODE_ARRAY, type);
        struct bracket bracket = open_bracket(p);
        array->b = p->at < p->end ? parse_whole_bracket(p) : NULL;
        close_bracket(p, bracket);
        innermost = &finish(p, array)->a;
    }
    return outermost;
}

/* declarator = pointers ["..."] ([name] | "(" declarator ")") suffixes attributes */
struct node *parse_declarator(struct parser *p, struct node *type, bool may_be_named)
{
    struct node *variable = node_at(p, NODE_VARIABLE, p->at);
    struct chain attributes = {0};
    type = parse_pointers(p, type, &attributes);
    if (type && comes(p, W_LEFT_PAREN) && --p->fuel > 0 &&
        (is_word(peek(p, 1), W_STAR) || is_word(peek(p, 1), W_AMPERSAND))) {
        const struct token *opener = p->at;
        skip_group(p);
        type = parse_suffixes(p, type, NULL);
        const struct token *end = p->at;
        p->at = opener;
        struct bracket bracket = open_bracket(p);
        variable = parse_declarator(p, type, may_be_named);
        variable = close_bracket(p, bracket) ? variable : NULL;
        p->at = end;
        return finish(p, variable);
    }
    variable->flags = may_be_named && takes(p, W_ELLIPSIS) ? NODE_PACK : 0;
    if (may_be_named && (is_identifier(peek(p, 0)) || comes(p, W_OPERATOR) || comes(p, W_TILDE)) &&
        !(variable->c = parse_name(p, NAME_OF_TYPE)))
        return NULL;
    parse_attributes(p, &attributes);
    variable->a = parse_suffixes(p, type, variable->c);
    parse_attributes(p, &attributes);
    variable->d = attributes.first;
    return variable->a ? finish(p, variable) : NULL;
}

/* type = specifiers declarator, without a name */
struct node *parse_type_name(struct parser *p)
{
    struct specifiers specifiers;
    struct node *unnamed = parse_specifiers(p, false, &specifiers)
                               ? parse_declarator(p, specifiers.type, false)
                               : NULL;
    return unnamed ? unnamed->a : NULL;
}
