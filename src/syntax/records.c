/* Structs, classes, unions and enums. */
#include "syntax/grammar.h"

/* bases = ":" base {"," base};  base = {"virtual" | access} name ["..."] */
static struct node *parse_bases(struct parser *p)
{
    struct chain bases = {0};
    do {
        uint32_t flags = 0;
        for (; comes(p, W_VIRTUAL) || is_between(peek(p, 0), W_PUBLIC, W_PRIVATE); p->at++)
            flags |= comes(p, W_VIRTUAL) ? NODE_VIRTUAL : 0;
        struct node *base = parse_name(p, NAME_OF_TYPE);
        if (!base)
            return NULL;
        base->flags |= flags | (takes(p, W_ELLIPSIS) ? NODE_PACK : 0);
        chain_add(&bases, base);
    } while (takes(p, W_COMMA));
    return bases.first;
}

/* In `struct EXPORT Name {`, the first name is a macro. */
static void skip_export_macro(struct parser *p, struct chain *attributes)
{
    const struct token *name = is_word(peek(p, 1), W_LEFT_PAREN) ? after(p->at + 1) : p->at + 1;
    if (!is_identifier(peek(p, 0)) || p->end - name < 2 || !is_identifier(name) ||
        is_word(name, W_FINAL) ||
        !(is_word(name + 1, W_LEFT_BRACE) || is_word(name + 1, W_COLON) ||
          is_word(name + 1, W_FINAL)) ||
        surely_names_type(p, &(struct node){NODE_NAME, .symbol = p->at->symbol}))
        return;
    chain_add(attributes, node_at(p, NODE_ATTRIBUTE, p->at));
    attributes->last->flags = NODE_UNKNOWN_MACRO;
    p->at = name;
}

/* record = ("struct" | "class" | "union") attributes [name] ["final"] [bases] ["{" members "}"] */
struct node *parse_record(struct parser *p)
{
    struct node *record = node_at(p, NODE_RECORD, p->at++);
    struct chain attributes = {0};
    record->flags = operator_of(record) == W_UNION ? NODE_UNION : 0;
    parse_attributes(p, &attributes);
    skip_export_macro(p, &attributes);
    record->d = attributes.first;
    if (!comes(p, W_LEFT_BRACE) && !comes(p, W_COLON) && !(record->a = parse_name(p, NAME_OF_TYPE)))
        return NULL;
    declare_name(p, record->a, USED_AS_TYPE | (p->declares_template ? USED_AS_TEMPLATE : 0));
    record->flags |= takes(p, W_FINAL) ? NODE_FINAL : 0;
    if (takes(p, W_COLON) && !(record->b = parse_bases(p)))
        return NULL;
    if (!comes(p, W_LEFT_BRACE))
        return record->a ? finish(p, record) : NULL;
    const struct symbol *outer = p->record;
    bool declares_template = p->declares_template;
    struct bracket bracket = open_bracket(p);
    p->record = record->a ? record->a->symbol : p->symbols->words[W_ANONYMOUS];
    p->declares_template = false;
    record->c = parse_declaration_chain(p);
    record->flags |= NODE_DEFINED;
    p->record = outer;
    p->declares_template = declares_template;
    close_bracket(p, bracket);
    return finish(p, record);
}

/* enumerator = identifier attributes ["=" expression] */
static struct node *parse_enumerator(struct parser *p)
{
    struct node *enumerator = node_at(p, NODE_VARIABLE, p->at);
    struct chain attributes = {0};
    if (!is_identifier(p->at))
        return NULL;
    enumerator->c = finish(p, node_at(p, NODE_NAME, p->at++));
    declare_name(p, enumerator->c, USED_AS_VALUE);
    parse_attributes(p, &attributes);
    if (takes(p, W_ASSIGN) && !(enumerator->b = parse_conditional(p)))
        return NULL;
    return p->at == p->end || takes(p, W_COMMA) ? finish(p, enumerator) : NULL;
}

/* enum = "enum" ["class"] attributes [name] [":" type] ["{" {enumerator ","} "}"] */
struct node *parse_enum(struct parser *p)
{
    struct node *node = node_at(p, NODE_ENUM, p->at++);
    struct chain items = {0};
    node->flags = takes(p, W_CLASS) || takes(p, W_STRUCT) ? NODE_SCOPED : 0;
    parse_attributes(p, &items);
    if (is_identifier(peek(p, 0)) && !(node->a = parse_name(p, NAME_OF_TYPE)))
        return NULL;
    declare_name(p, node->a, USED_AS_TYPE);
    if (takes(p, W_COLON) && !(node->b = parse_type_name(p)))
        return NULL;
    if (!comes(p, W_LEFT_BRACE))
        return node->a ? finish(p, node) : NULL;
    struct bracket bracket = open_bracket(p);
    items = (struct chain){0};
    /* After one that cannot be read, the values of the rest are not known, and so they are left. */
    for (struct node *item; p->at < p->end && (item = parse_enumerator(p));)
        chain_add(&items, item);
    node->c = items.first;
    node->flags |= NODE_DEFINED;
    close_bracket(p, bracket);
    return finish(p, node);
}
