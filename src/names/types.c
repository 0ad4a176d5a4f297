#include "names/scopes.h"

static const struct {
    char name[20];
    enum value_type value;
} builtins[BUILTINS] = {
    {"void", VALUE_OBJECT},
    {"auto", VALUE_OBJECT},
    {"bool", VALUE_BOOL},
    {"char", VALUE_I8},
    {"signed char", VALUE_I8},
    {"unsigned char", VALUE_U8},
    {"short", VALUE_I16},
    {"unsigned short", VALUE_U16},
    {"int", VALUE_I32},
    {"unsigned int", VALUE_U32},
    {"long", VALUE_I64},
    {"unsigned long", VALUE_U64},
    {"long long", VALUE_I64},
    {"unsigned long long", VALUE_U64},
    {"float", VALUE_FLOAT},
    {"double", VALUE_DOUBLE},
    {"long double", VALUE_DOUBLE},
};

/* A template can double a type at each step, and every walk over it would take as long. */
enum { LARGEST_TYPE = 4096 };

static size_t parts_in(const struct arguments *arguments)
{
    size_t parts = 0;
    for (size_t i = 0; arguments && i < arguments->count; i++) {
        const struct meaning *each = &arguments->all[i];
        parts += each->kind == MEANS_PACK ? parts_in(each->items)
                 : each->type             ? each->type->parts
                                          : 1;
    }
    return parts;
}

const struct code_type *intern_type(struct scopes *scopes, struct code_type wanted)
{
    struct code_type *type =
        map_add(&scopes->types, &wanted, offsetof(struct code_type, plain), sizeof *type);
    if (type->plain)
        return type;
    *type = wanted;
    type->record = NULL;
    type->parts = 1 + (wanted.inner ? wanted.inner->parts : 0) + parts_in(wanted.arguments);
    wanted.flags &= (uint8_t)~TY_CONST;
    type->plain = type->flags & TY_CONST ? intern_type(scopes, wanted) : type;
    return type;
}

static bool is_too_large(const struct meaning *argument)
{
    return argument->kind == MEANS_TYPE && argument->type->parts > LARGEST_TYPE;
}

static const struct arguments *without_large_types(struct scopes *scopes,
                                                   const struct meaning *items, size_t count)
{
    struct meaning *kept = arena_copy(&scopes->scratch, items, count * sizeof *items);
    for (size_t i = 0; i < count; i++)
        kept[i] =
            is_too_large(&kept[i]) ? type_meaning(nameless_type(scopes, TY_DOUBTFUL)) : kept[i];
    return intern_arguments(scopes, kept, count);
}

const struct arguments *intern_arguments(struct scopes *scopes, const struct meaning *items,
                                         size_t count)
{
    static const struct arguments none;
    size_t size = count * sizeof *items;
    if (!count)
        return &none;
    for (size_t i = 0; i < count; i++)
        if (is_too_large(&items[i]))
            return without_large_types(scopes, items, count);
    struct arguments *list = map_add(&scopes->arguments, items, size, sizeof *list + size);
    list->count = count;
    memcpy(list->all, items, size);
    return list;
}

const struct code_type *builtin_type(struct scopes *scopes, enum builtin builtin)
{
    if (!scopes->builtins[builtin])
        scopes->builtins[builtin] =
            intern_type(scopes, (struct code_type){.kind = builtin == BUILTIN_VOID   ? TY_VOID
                                                           : builtin == BUILTIN_AUTO ? TY_AUTO
                                                                                     : TY_NUMBER,
                                                   .builtin = (uint8_t)builtin,
                                                   .value = (uint8_t)builtins[builtin].value});
    return scopes->builtins[builtin];
}

const struct code_type *number_type(struct scopes *scopes, enum value_type value)
{
    for (enum builtin builtin = BUILTIN_BOOL; builtin < BUILTINS; builtin++)
        if (builtins[builtin].value == value)
            return builtin_type(scopes, builtin);
    return nameless_type(scopes, 0);
}

static unsigned uncertainty_in(const struct code_type *type)
{
    unsigned flags = 0;
    for (; type; type = type->inner)
        flags |= (type->flags & (TY_OPEN | TY_DOUBTFUL)) | uncertainty_of(type->arguments);
    return flags;
}

unsigned uncertainty_of(const struct arguments *arguments)
{
    unsigned flags = 0;
    for (size_t i = 0; arguments && i < arguments->count; i++) {
        const struct formula *number = arguments->all[i].number;
        if (number && !number->is_constant)
            flags |= number->input_bits & LOST_BIT ? TY_DOUBTFUL : TY_OPEN;
        else if (arguments->all[i].type)
            flags |= arguments->all[i].type->flags & (TY_OPEN | TY_DOUBTFUL);
    }
    return flags;
}

const struct code_type *unseen_type(struct scopes *scopes, const struct code_type *qualifier,
                                    const struct symbol *name, const struct arguments *arguments,
                                    unsigned flags)
{
    flags |= uncertainty_in(qualifier) | uncertainty_of(arguments);
    return intern_type(scopes, (struct code_type){TY_UNSEEN, (uint8_t)flags, .value = VALUE_OBJECT,
                                                  .inner = qualifier, .arguments = arguments,
                                                  .identity = name});
}

const struct code_type *nameless_type(struct scopes *scopes, unsigned flags)
{
    return unseen_type(scopes, NULL, NULL, NULL, flags);
}

const struct code_type *pointer_to(struct scopes *scopes, const struct code_type *type)
{
    return type->kind == TY_INVALID
               ? type
               : intern_type(scopes, (struct code_type){TY_POINTER, .value = VALUE_OBJECT,
                                                        .inner = without_reference(type)});
}

const struct code_type *reference_to(struct scopes *scopes, const struct code_type *type,
                                     bool is_rvalue)
{
    is_rvalue &= type->kind != TY_REFERENCE || type->flags & TY_RVALUE;
    return type->kind == TY_INVALID
               ? type
               : intern_type(scopes, (struct code_type){TY_REFERENCE, is_rvalue ? TY_RVALUE : 0,
                                                        .value = VALUE_OBJECT,
                                                        .inner = without_reference(type)});
}

const struct code_type *with_const(struct scopes *scopes, const struct code_type *type)
{
    struct code_type wanted = *type;
    if (type->flags & TY_CONST || type->kind == TY_REFERENCE || type->kind == TY_INVALID)
        return type;
    if (type->kind == TY_ARRAY)
        wanted.inner = with_const(scopes, type->inner);
    else
        wanted.flags |= TY_CONST;
    return intern_type(scopes, wanted);
}

const struct code_type *decayed(struct scopes *scopes, const struct code_type *type)
{
    type = without_reference(type);
    return type->kind == TY_ARRAY      ? pointer_to(scopes, type->inner)
           : type->kind == TY_FUNCTION ? pointer_to(scopes, type)
                                       : type->plain;
}

static enum likeness compare_numbers(const struct formula *a, const struct formula *b)
{
    if (a == b || !a || !b)
        return a == b ? SAME : DIFFERENT;
    if (!a->is_constant || !b->is_constant)
        return MAYBE_SAME;
    return a->outcome.host.whole == b->outcome.host.whole ? SAME : DIFFERENT;
}

enum likeness compare_types(const struct code_type *a, const struct code_type *b)
{
    if (a == b)
        return a->kind == TY_INVALID                                              ? DIFFERENT
               : a->flags & TY_DOUBTFUL || (a->kind == TY_UNSEEN && !a->identity) ? MAYBE_SAME
                                                                                  : SAME;
    if (a->kind == TY_INVALID || b->kind == TY_INVALID)
        return DIFFERENT;
    if (a->kind == TY_UNSEEN || b->kind == TY_UNSEEN)
        return MAYBE_SAME;
    if (a->kind != b->kind || (a->flags ^ b->flags) & (TY_CONST | TY_RVALUE) ||
        a->builtin != b->builtin || a->entity != b->entity || a->identity != b->identity ||
        a->outer != b->outer)
        return DIFFERENT;
    return least_alike(least_alike(a->inner && b->inner ? compare_types(a->inner, b->inner) : SAME,
                                   compare_numbers(a->length, b->length)),
                       compare_arguments(a->arguments, b->arguments));
}

static bool has_nameless_type(const struct arguments *arguments)
{
    for (size_t i = 0; arguments && i < arguments->count; i++) {
        const struct meaning *each = &arguments->all[i];
        if (each->kind == MEANS_TYPE && each->type->kind == TY_UNSEEN && !each->type->identity)
            return true;
    }
    return false;
}

enum likeness compare_arguments(const struct arguments *a, const struct arguments *b)
{
    if (a == b && !(uncertainty_of(a) & TY_DOUBTFUL) && !has_nameless_type(a))
        return SAME;
    if (!a || !b || a->count != b->count)
        return DIFFERENT;
    enum likeness likeness = SAME;
    for (size_t i = 0; i < a->count && likeness != DIFFERENT; i++) {
        const struct meaning *left = &a->all[i];
        const struct meaning *right = &b->all[i];
        if (left->kind == MEANS_TYPE && right->kind == MEANS_TYPE)
            likeness = least_alike(likeness, compare_types(left->type, right->type));
        else if (left->number && right->number)
            likeness = least_alike(likeness, compare_numbers(left->number, right->number));
        else if (left->kind != right->kind || left->datum != right->datum)
            likeness = MAYBE_SAME;
    }
    return likeness;
}

enum { LONGEST_SPELLING = 300 };

void spell_arguments(const struct arguments *arguments, struct text *text)
{
    for (size_t i = 0; arguments && i < arguments->count && text->length < LONGEST_SPELLING; i++) {
        const struct meaning *argument = &arguments->all[i];
        const struct formula *number = argument->number;
        text_add(text, i ? ", " : "<");
        if (argument->kind == MEANS_TYPE)
            spell_type(argument->type, text);
        else if (!number || !formula_is_whole(number))
            text_add(text, "?");
        else if (number->type == VALUE_BOOL)
            text_add(text, number->outcome.host.whole ? "true" : "false");
        else
            text_add(text, "%s", signed_decimal(number->outcome.host.whole).s);
    }
    if (arguments && arguments->count)
        text_add(text, ">");
}

void spell_type(const struct code_type *type, struct text *text)
{
    const struct symbol *name = type->kind == TY_UNSEEN ? type->identity
                                : type->entity          ? type->entity->name
                                                        : NULL;
    if (type->inner && type->kind != TY_ENUM && text->length < LONGEST_SPELLING)
        spell_type(type->inner, text);
    if (type->kind <= TY_NUMBER)
        text_add(text, "%s", builtins[type->builtin].name);
    else if (type->kind == TY_POINTER || type->kind == TY_REFERENCE)
        text_add(text, type->kind == TY_POINTER ? "*" : "&");
    else
        text_add(text, "%s%s", name && type->inner ? "::" : "", name ? name->text : "?");
    if (name)
        spell_arguments(type->arguments, text);
    if (type->flags & TY_CONST)
        text_add(text, " const");
}
