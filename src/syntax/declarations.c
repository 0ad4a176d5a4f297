/* Declarations, in namespaces, classes and functions. */
#include "syntax/grammar.h"

static unsigned template_use(const struct parser *p)
{
    return p->declares_template ? USED_AS_TEMPLATE : 0;
}

/* After the type's name, in a function: `T x`, `T *x =` and `T &x;` declare; `a * b + c` does not.
 */
static bool comes_declarator(struct parser *p, const struct node *type)
{
    if (is_identifier(peek(p, 0)) || is_between(peek(p, 0), W_VOID, W_MANAGED))
        return true;
    if (surely_names_value(p, type))
        return false;
    if (comes(p, W_LEFT_PAREN))
        return surely_names_type(p, type) && is_word(peek(p, 1), W_STAR) && after(p->at) < p->end &&
               is_opener(after(p->at));
    const struct token *first = p->at;
    while (takes(p, W_STAR) || takes(p, W_AMPERSAND) || takes(p, W_AND) || takes(p, W_CONST))
        ;
    const struct token *next = peek(p, 1);
    return p->at > first && is_identifier(peek(p, 0)) &&
           (is_word(next, W_ASSIGN) || is_between(next, W_SEMICOLON, W_COLON) || is_opener(next));
}

bool comes_declaration(struct parser *p)
{
    const struct token *first = peek(p, 0);
    if (starts_type(first) || is_between(first, W_TEMPLATE, W_NAMESPACE) ||
        is_word(first, W_STATIC_ASSERT))
        return !is_word(first, W_DECLTYPE) || !is_opener(after(first + 1));
    if (!is_identifier(first) && !is_word(first, W_SCOPE))
        return false;
    if (is_identifier(first) && is_identifier(peek(p, 1)))
        return true;
    if (is_between(peek(p, 1), W_PLUS_ASSIGN, W_LAUNCH) || is_between(peek(p, 1), W_DOT, W_ARROW))
        return false;
    struct node *type = parse_name(p, NAME_OF_TYPE);
    bool declares = type && comes_declarator(p, type);
    p->at = first;
    return declares;
}

/* initialiser = "=" assignment | list */
static bool parse_initialiser(struct parser *p, struct node *variable)
{
    enum { LONGEST_TABLE = 50000 };
    /* Compiled code is embedded so, and its tree would take far more room than its tokens. */
    if (comes(p, W_ASSIGN) && is_word(peek(p, 1), W_LEFT_BRACE) &&
        peek(p, 1)->span > LONGEST_TABLE && !p->in_function &&
        is_word(after(peek(p, 1)), W_SEMICOLON)) {
        variable->b = node_at(p, NODE_OPAQUE, ++p->at);
        skip_group(p);
        return finish(p, variable->b);
    }
    if (takes(p, W_ASSIGN))
        return (variable->b = parse_assignment(p));
    if (!comes(p, W_LEFT_PAREN) && !comes(p, W_LEFT_BRACE))
        return true;
    return (variable->b = parse_list(p));
}

/* bindings = ["&" | "&&"] "[" identifier {"," identifier} "]" */
static struct node *parse_bindings(struct parser *p, struct node *type)
{
    struct node *node = node_at(p, NODE_BINDINGS, type->first);
    struct chain names = {0};
    node->a = type;
    if (!comes(p, W_LEFT_BRACKET)) {
        node->a = node_at(p, NODE_REFERENCE, p->at++);
        node->a->a = type;
    }
    struct bracket bracket = open_bracket(p);
    for (; is_identifier(peek(p, 0)); takes(p, W_COMMA)) {
        chain_add(&names, finish(p, node_at(p, NODE_NAME, p->at++)));
        declare_name(p, names.last, USED_AS_VALUE);
    }
    node->c = names.first;
    return close_bracket(p, bracket) && node->c ? node : NULL;
}

static struct node *parse_declared(struct parser *p, const struct specifiers *specifiers)
{
    struct node *type = specifiers->type;
    int reference = comes(p, W_AMPERSAND) || comes(p, W_AND);
    if (type && type->kind == NODE_BUILTIN && is_word(peek(p, reference), W_LEFT_BRACKET) &&
        !is_word(peek(p, reference + 1), W_LEFT_BRACKET))
        return parse_bindings(p, type);
    struct node *node = parse_declarator(p, type, true);
    if (!node)
        return NULL;
    struct node **last = &node->d;
    while (*last)
        last = &(*last)->next;
    *last = specifiers->attributes.first;
    node->first = specifiers->first;
    node->flags |= specifiers->flags & ~(uint32_t)NODE_CONST;
    declare_name(p, type ? node->c : NULL,
                 (node->flags & NODE_TYPEDEF ? USED_AS_TYPE : USED_AS_VALUE) | template_use(p));
    return node;
}

struct node *parse_one_variable(struct parser *p)
{
    struct specifiers specifiers;
    struct node *variable =
        parse_specifiers(p, true, &specifiers) ? parse_declared(p, &specifiers) : NULL;
    return variable && variable->c && parse_initialiser(p, variable) ? finish(p, variable) : NULL;
}

/* member-initialisers = ":" name list ["..."] {"," ...}, each as a call */
static struct node *parse_member_initialisers(struct parser *p)
{
    struct chain calls = {0};
    do {
        struct node *call = node_at(p, NODE_CALL, p->at);
        if (!(call->a = parse_name(p, NAME_OF_TYPE)) || !is_opener(peek(p, 0)) ||
            !(call->b = parse_list(p)))
            return NULL;
        takes(p, W_ELLIPSIS);
        chain_add(&calls, finish(p, call));
    } while (takes(p, W_COMMA));
    return calls.first;
}

static void name_special_member(struct parser *p, struct node *function)
{
    struct node *name = function->c;
    if (operator_of(name) == W_CONVERSION)
        function->a->a = name->c;
    else if (!function->a->a && name->symbol == (name->a ? name->a->symbol : p->record))
        name->symbol = p->symbols->words[W_CONSTRUCTOR];
}

/* function = declarator ("=" ("0" | "default" | "delete") | [member-initialisers] block | nothing)
 */
static struct node *parse_function(struct parser *p, struct node *function)
{
    struct node **last = &function->a->c;
    while (*last)
        last = &(*last)->next;
    *last = function->d;
    function->d = NULL;
    function->kind = NODE_FUNCTION;
    function->flags |= function->a->flags & (NODE_VIRTUAL | NODE_FINAL);
    name_special_member(p, function);
    /* What stands beside the signature may be a constraint. */
    if (is_identifier(peek(p, 0)) ||
        mentions_word(&(struct node){.first = function->first, .end = function->c->first},
                      W_REQUIRES))
        function->flags |= NODE_UNKNOWN_MACRO;
    while (is_identifier(peek(p, 0)) || is_word(p->at - 1, W_REQUIRES)) {
        bool is_clause = comes(p, W_REQUIRES);
        do
            skip_group(p);
        while (is_clause && p->at < p->end && !comes(p, W_LEFT_BRACE) && !comes(p, W_SEMICOLON));
        if (comes(p, W_LEFT_PAREN))
            skip_group(p);
        if (p->at == p->end)
            return NULL;
    }
    if (takes(p, W_ASSIGN)) {
        function->flags |= takes(p, W_DEFAULT) || takes(p, W_DELETE) ? NODE_DEFAULTED : 0;
        takes(p, W_ZERO);
    } else if (takes(p, W_COLON) && !(function->b = parse_member_initialisers(p))) {
        return NULL;
    }
    if (comes(p, W_LEFT_BRACE)) {
        function->d = node_at(p, NODE_OPAQUE, p->at);
        skip_group(p);
        finish(p, function->d);
    }
    return finish(p, function);
}

/* In a function, LOCKED f() is sooner a macro before a call than a declaration. */
static bool may_be_call(struct parser *p, const struct specifiers *specifiers)
{
    const struct node *type = specifiers->type;
    return p->in_function && !p->record && !specifiers->flags && type && type->kind == NODE_NAME &&
           !surely_names_type(p, type);
}

static struct node *parse_init_declarator(struct parser *p, const struct specifiers *specifiers)
{
    struct node *node = parse_declared(p, specifiers);
    if (node && node->c && node->flags & NODE_TYPEDEF) {
        node->kind = NODE_ALIAS;
        return finish(p, node);
    }
    if (node && node->c && node->a->kind == NODE_SIGNATURE)
        return may_be_call(p, specifiers) ? NULL : parse_function(p, node);
    if (node && p->record && takes(p, W_COLON) && parse_conditional(p))
        node->flags |= NODE_BIT_FIELD;
    return node && (node->c || node->flags & NODE_BIT_FIELD) && parse_initialiser(p, node)
               ? finish(p, node)
               : NULL;
}

/* TEST(a, b) { ... } and its kind: a function whose head is a macro that is out of sight. */
static struct node *parse_macro_function(struct parser *p, const struct node *macro)
{
    struct node *function = node_at(p, NODE_FUNCTION, macro->first);
    function->c = word_name(p, macro->first, W_ANONYMOUS);
    function->a = node_at(p, NODE_SIGNATURE, p->at);
    skip_group(p);
    return parse_function(p, function);
}

/* simple = specifiers [declarator [initialiser] {"," declarator [initialiser]}] ";" | function */
static struct node *parse_simple_declaration(struct parser *p)
{
    const struct token *first = p->at;
    struct specifiers specifiers;
    struct chain items = {0};
    struct node *type = parse_specifiers(p, true, &specifiers) ? specifiers.type : NULL;
    if (type && type->kind == NODE_NAME && !p->in_function && comes(p, W_LEFT_PAREN) &&
        after(p->at) < p->end && is_word(after(p->at), W_LEFT_BRACE))
        return parse_macro_function(p, type);
    if (type && (type->kind == NODE_RECORD || type->kind == NODE_ENUM) &&
        !(specifiers.flags & NODE_FRIEND) && (type->flags & NODE_DEFINED || comes(p, W_SEMICOLON)))
        chain_add(&items, arena_copy(&p->arena, type, sizeof *type));
    while (!takes(p, W_SEMICOLON)) {
        struct node *item = parse_init_declarator(p, &specifiers);
        chain_add(&items, item);
        if (item && ((item->kind == NODE_FUNCTION && item->d) || p->at == p->end))
            break;
        if (!item || !(comes(p, W_SEMICOLON) || takes(p, W_COMMA)))
            return NULL;
    }
    if (items.first && items.first == items.last)
        return items.first;
    struct node *group = node_at(p, NODE_GROUP, first);
    group->a = items.first;
    return finish(p, group);
}

/* parameter = [template-head] ("class" | "typename") ["..."] [name] ["=" type] | a function's */
static struct node *parse_template_parameter(struct parser *p)
{
    struct node *node = node_at(p, NODE_TYPE_PARAMETER, p->at);
    size_t locals = p->locals.count;
    if (takes(p, W_TEMPLATE) && !(comes(p, W_LESS) && (node->a = parse_template_parameters(p))))
        return NULL;
    forget_locals(p, locals);
    const struct token *next = peek(p, is_identifier(peek(p, 1)) ? 2 : 1);
    if (!(comes(p, W_CLASS) || comes(p, W_TYPENAME)) || is_word(next, W_SCOPE) ||
        is_word(next, W_LESS))
        return parse_parameter(p);
    p->at++;
    node->flags = takes(p, W_ELLIPSIS) ? NODE_PACK : 0;
    node->c = is_identifier(peek(p, 0)) ? finish(p, node_at(p, NODE_NAME, p->at++)) : NULL;
    return takes(p, W_ASSIGN) && !(node->b = parse_type_name(p)) ? NULL : finish(p, node);
}

/* template-parameters = "<" [parameter {"," parameter}] ">".  It declares them. */
struct node *parse_template_parameters(struct parser *p)
{
    struct node *list = node_at(p, NODE_LIST, p->at++);
    struct chain parameters = {0};
    bool in_angles = p->in_angles;
    bool is_read = true;
    p->in_angles = true;
    while (is_read && !comes(p, W_GREATER)) {
        struct node *parameter = descend(p, parse_template_parameter);
        parser_declare_parameters(p, parameter);
        chain_add(&parameters, parameter);
        is_read = parameter && (comes(p, W_GREATER) || takes(p, W_COMMA));
    }
    p->in_angles = in_angles;
    list->a = parameters.first;
    return is_read && takes(p, W_GREATER) ? finish(p, list) : NULL;
}

/* template = "template" [template-parameters] declaration */
static struct node *parse_template(struct parser *p)
{
    struct node *node = node_at(p, NODE_TEMPLATE, p->at++);
    size_t locals = p->locals.count;
    bool declares_template = p->declares_template;
    if (!comes(p, W_LESS) || (node->a = parse_template_parameters(p))) {
        p->declares_template = true;
        node->b = parse_declaration(p);
    }
    p->declares_template = declares_template;
    forget_locals(p, locals);
    return node->b ? finish(p, node) : NULL;
}

/* using = "using" (identifier "=" type | "namespace" name | ["typename"] name) ";" */
static struct node *parse_using(struct parser *p)
{
    struct node *node = node_at(p, NODE_USING, p->at++);
    struct chain attributes = {0};
    node->flags = takes(p, W_NAMESPACE) ? NODE_OF_NAMESPACE : 0;
    takes(p, W_TYPENAME);
    node->a = parse_name(p, NAME_OF_TYPE);
    parse_attributes(p, &attributes);
    if (node->a && takes(p, W_ASSIGN)) {
        node->kind = NODE_ALIAS;
        node->c = node->a;
        node->a = parse_type_name(p);
        declare_name(p, node->c, USED_AS_TYPE | template_use(p));
    }
    return node->a && takes(p, W_SEMICOLON) ? finish(p, node) : NULL;
}

static struct node *parse_braced_declarations(struct parser *p, struct node *node)
{
    struct bracket bracket = open_bracket(p);
    node->a = parse_declaration_chain(p);
    close_bracket(p, bracket);
    return finish(p, node);
}

/* namespace = ["inline"] "namespace" [name] ("{" {declaration} "}" | "=" name ";") */
static struct node *parse_namespace(struct parser *p)
{
    struct node *node = node_at(p, NODE_NAMESPACE, p->at);
    struct chain attributes = {0};
    node->flags = takes(p, W_INLINE) ? NODE_INLINE : 0;
    p->at++;
    parse_attributes(p, &attributes);
    node->c = is_identifier(peek(p, 0)) ? parse_name(p, NAME_OF_TYPE) : NULL;
    if (node->c && takes(p, W_ASSIGN))
        return (node->b = parse_name(p, NAME_OF_TYPE)) && takes(p, W_SEMICOLON) ? finish(p, node)
                                                                                : NULL;
    while (p->at < p->end && !comes(p, W_LEFT_BRACE) && !comes(p, W_SEMICOLON))
        skip_group(p);
    return comes(p, W_LEFT_BRACE) ? parse_braced_declarations(p, node) : NULL;
}

/* assertion = "static_assert" list ";" */
static struct node *parse_assertion(struct parser *p)
{
    struct node *node = node_at(p, NODE_ASSERT, p->at++);
    const struct node *list = comes(p, W_LEFT_PAREN) ? parse_list(p) : NULL;
    node->a = list ? list->a : NULL;
    return node->a && takes(p, W_SEMICOLON) ? finish(p, node) : NULL;
}

static struct node *declaration(struct parser *p)
{

    if (comes(p, W_EXTERN) && peek(p, 1)->symbol->kind == TOKEN_STRING) {
        p->at += 2;
        if (comes(p, W_LEFT_BRACE))
            return parse_braced_declarations(p, node_at(p, NODE_GROUP, p->at - 2));
    }
    p->at += comes(p, W_EXTERN) && is_word(peek(p, 1), W_TEMPLATE);
    if (is_between(peek(p, 0), W_PUBLIC, W_PRIVATE) && is_word(peek(p, 1), W_COLON)) {
        struct node *empty = node_at(p, NODE_GROUP, p->at);
        p->at += 2;
        return finish(p, empty);
    }
    if (comes(p, W_NAMESPACE) || (comes(p, W_INLINE) && is_word(peek(p, 1), W_NAMESPACE)))
        return parse_namespace(p);
    if (comes(p, W_TEMPLATE))
        return parse_template(p);
    if (comes(p, W_USING))
        return parse_using(p);
    return comes(p, W_STATIC_ASSERT) ? parse_assertion(p) : parse_simple_declaration(p);
}

struct node *parse_declaration(struct parser *p)
{
    return descend(p, declaration);
}

/* A macro that is out of sight may stand alone, as NAMESPACE_BEGIN(x) does. */
static struct node *give_up_declaration(struct parser *p, const struct token *first)
{
    p->at = first + 1;
    if (comes(p, W_LEFT_PAREN))
        skip_group(p);
    if (is_identifier(first) && is_name(peek(p, 0)) && peek(p, 0)->flags & STARTS_LINE)
        return finish(p, node_at(p, NODE_OPAQUE, first));
    return give_up_statement(p, first);
}

struct node *parse_declaration_chain(struct parser *p)
{
    struct chain declarations = {0};
    while (p->at < p->end) {
        const struct token *first = p->at;
        struct node *node = parse_declaration(p);
        chain_add(&declarations, node ? node : give_up_declaration(p, first));
    }
    return declarations.first;
}
