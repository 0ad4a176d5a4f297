#include "flow/inputs.h"

#include "device/profile.h"
#include "flow/flow.h"
#include "parse/scanner.h"

#include <stdarg.h>

const char *keep_text(struct flow *f, const char *format, ...)
{
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return arena_text(&f->pool->arena, text);
}

const char *spelling(struct flow *f, const struct token *first, const struct token *end)
{
    struct text text;
    text_clear(&text);
    spell_tokens(first, end, &text);
    return arena_text(&f->pool->arena, text.s);
}

/* The library's containers keep x[0] in x.__items, and x.size() in x.__size. */
const char *member_name(struct flow *f, const char *whole, const char *joint, const char *member)
{
    if (member == word_symbol(f, W_ITEMS)->text)
        return whole;
    bool is_hidden = strncmp(member, "__", 2) == 0;
    return keep_text(f, "%s%s%s%s", whole, !*whole || *member == '[' || *member == '(' ? "" : joint,
                     member + (is_hidden ? 2 : 0), is_hidden ? "()" : "");
}

/* What a pointer leads to has the pointer's name, and is its element 0. */
static const char *part_name_of(struct flow *f, const struct opening *open)
{
    struct opening *parent = open->parent->open;
    const struct formula *index = parent->key.which;
    bool is_pointee = parent->parent && parent->key.kind == KEY_INDEX && formula_equals(index, 0) &&
                      parent->parent->open->type->kind == TY_POINTER;
    const char *whole = name_of(f, is_pointee ? parent->parent->open : parent);
    struct text text;
    text_clear(&text);
    if (open->key.kind == KEY_INDEX) {
        formula_print(open->key.which, &text);
        return keep_text(f, "%s[%s]", whole, text.s);
    }
    const char *own = open->key.kind == KEY_FIELD ? ((const struct symbol *)open->key.which)->text
                                                  : open->key.which;
    return member_name(f, whole, is_pointee ? "->" : ".", own);
}

const char *name_of(struct flow *f, struct opening *open)
{
    if (!open->name)
        open->name =
            open->parent ? part_name_of(f, open) : spelling(f, open->node->first, open->node->end);
    return open->name;
}

const struct formula *lost_number(struct flow *f, enum value_type type, struct doubt doubt)
{
    return formula_lost(f->pool, type, doubt.why, doubt.place);
}

const struct formula *doubtful_flag(struct flow *f, struct doubt doubt, uint64_t about)
{
    return formula_input(f->pool, VALUE_BOOL,
                         (struct input){"?", 0, 1, doubt.why, doubt.place, .about = about});
}

const struct formula *taken_to_hold(struct flow *f, struct doubt doubt)
{
    return formula_input(f->pool, VALUE_BOOL,
                         (struct input){"?", 0, 1, doubt.why, doubt.place, .about = PERSISTENT_BIT,
                                        .is_status = true});
}

static const struct formula *untyped(const struct formula *value)
{
    return value->type == VALUE_EXACT ? formula_assumed(value, VALUE_I32) : value;
}

static const struct formula *ranged_input(struct flow *f, const struct code_type *type,
                                          struct input input)
{
    if (!is_arithmetic(type))
        return untyped(formula_input(f->pool, VALUE_EXACT, input));
    signed_wide most = type_high(type->value);
    input.high = input.high > most && input.low <= most ? most : input.high;
    return formula_cast(
        formula_input(f->pool, input.high > most ? VALUE_EXACT : type->value, input), type->value);
}

/* Where the one input of this name and type is kept, for all functions of the unit. */
static const struct formula **shared_input(struct flow *f, const char *name,
                                           const struct code_type *type)
{
    return map_add_text(f->shared_inputs, word_printf("%d %s", type->value, name).s,
                        sizeof(const struct formula *));
}

static const struct name *given_name(struct flow *f, struct opening *open)
{
    if (!f->given || !f->given->count)
        return NULL;
    const char *name = name_of(f, open);
    const struct name *given = names_find(f->given, name, strlen(name));
    return given && !given->body ? given : NULL;
}

bool is_given(const struct flow *f, const char *name)
{
    const struct name *given = names_find(f->given, name, strlen(name));
    return given && !given->body;
}

bool is_given_shape(struct flow *f, struct opening *open)
{
    const struct name *given = given_name(f, open);
    return given && given->axes > 1;
}

static const struct formula *given_number(struct flow *f, const struct name *given, int axis,
                                          const struct code_type *type)
{
    if (given->is_range && !f->is_pasted && axis == X) {
        const struct formula **kept =
            shared_input(f, keep_text(f, "-D %.*s", (int)given->length, given->text), type);
        if (!*kept)
            *kept =
                ranged_input(f, type,
                             (struct input){keep_text(f, "%.*s", (int)given->length, given->text),
                                            given->low, given->high, .is_given = true});
        return *kept;
    }
    const struct formula *value = axis == X || axis < given->axes
                                      ? number_formula(given->axis[axis], f->pool)
                                      : int_value(f, 1);
    value = untyped(axis < given->axes && given->axis[axis].is_rounded
                        ? formula_cast(value, VALUE_EXACT)
                        : value);
    return is_arithmetic(type) && !f->is_pasted ? formula_cast(value, type->value) : value;
}

/* Also b.x, where -D gives b. */
static const struct formula *given_value(struct flow *f, struct opening *open,
                                         const struct code_type *type)
{
    const struct name *given = given_name(f, open);
    if (given)
        return given_number(f, given, X, type);
    const char *member = open->parent && open->key.kind == KEY_FIELD
                             ? ((const struct symbol *)open->key.which)->text
                             : "";
    bool is_axis = *member >= 'x' && *member <= 'z' && !member[1];
    given = is_axis ? given_name(f, open->parent->open) : NULL;
    return given ? given_number(f, given, *member - 'x', type) : NULL;
}

static enum value_type property_type(const char *member)
{
    return strstr(member, "Mem") ? VALUE_U64 : VALUE_I32;
}

const struct formula *property_input(struct flow *f, const char *name, const char *member)
{
    enum value_type type = property_type(member);
    const struct formula **kept = shared_input(f, member, builtin(f, BUILTIN_VOID));
    if (!*kept)
        *kept = formula_input(
            f->pool, type,
            (struct input){name, 1, type == VALUE_I32 ? MOST_SMS : INT64_MAX, .property = member});
    return *kept;
}

/* Null if the name is of no member of cudaDeviceProp, or if the target must be told its value. */
static const struct formula *property_value(struct flow *f, struct opening *open)
{
    const char *name = name_of(f, open);
    const char *member = name + strlen(name);
    while (member > name && member[-1] != '.' && member[-1] != '>')
        member--;
    uint64_t value;
    if (!device_property(f->device, member, &value))
        return NULL;
    enum value_type type = property_type(member);
    if (f->is_pasted) {
        f->used_device = true;
        return f->device && !known(value)
                   ? NULL
                   : formula_wrap(OP_NAMED, member,
                                  formula_whole(f->pool, type, known_or(value, 1)), NULL, NULL);
    }
    return property_input(f, name, member);
}

/* An enum holds what its enumerators need, if those are 0, 1, 2 and so on. */
static signed_wide highest_of(const struct code_type *type)
{
    signed_wide count = 0;
    for (const struct entity *item = type->kind == TY_ENUM ? type->entity->first_member : NULL;
         item && count >= 0; item = item->next_member)
        count = item->node->b ? -1 : count + 1;
    if (count > 1)
        return count - 1;
    return is_arithmetic(type) && type->value <= VALUE_U64 ? type_high(type->value) : INT64_MAX;
}

static bool is_element(const struct opening *open)
{
    while (open->parent &&
           (open->key.kind != KEY_INDEX || ((const struct formula *)open->key.which)->is_constant))
        open = open->parent->open;
    return open->parent;
}

/* A sizeof, a template's parameter or a type's member; or a name that a missing header has. */
static bool is_fixed(const struct flow *f, const struct opening *open)
{
    const struct code_type *name = open->unseen;
    return name && (name->kind != TY_UNSEEN || name->flags & TY_OPEN || name->inner ||
                    name->arguments || open->is_size_of_type || f->home->omissions.headers.count);
}

static const struct formula *new_input(struct flow *f, struct opening *open,
                                       const struct code_type *type)
{
    bool is_size = !open->is_status && !open->may_be_zero && !f->lets_sizes_be_empty &&
                   type->kind != TY_ENUM && type->builtin != BUILTIN_BOOL;
    struct input input = {name_of(f, open),
                          is_size,
                          highest_of(type),
                          .place = open->is_status && open->node ? open->node->first : NULL,
                          .is_size_of_type = open->is_size_of_type,
                          .is_loaded = open->is_loaded,
                          .is_parameter = open->is_parameter,
                          .is_setting = open->is_setting,
                          .is_fixed = is_fixed(f, open),
                          .is_element = is_element(open),
                          .is_status = open->is_status,
                          .is_persistent = open->is_persistent};
    if (open->earlier && !f->is_pasted) {
        const struct formula *first = formula_bare(number_of(f, open->earlier, type));
        if (!input_of(first) || input_of(first)->property || input_of(first)->is_given)
            return number_of(f, open->earlier, type);
        input.earlier = first;
    }
    return ranged_input(f, type, input);
}

static const struct formula *doubtful_number(struct flow *f, const struct opening *open,
                                             const struct code_type *type, const char *why)
{
    enum value_type value = is_arithmetic(type) ? type->value : VALUE_I64;
    const struct formula *number = formula_input(
        f->pool, value,
        (struct input){open->is_from_loop ? lost_in_loop : "?", type_low(value), type_high(value),
                       why, open->doubt.place,
                       .about = open->doubt.why ? open->about : PERSISTENT_BIT,
                       .is_status = open->is_status, .is_persistent = open->is_persistent});
    return is_arithmetic(type) ? number : formula_assumed(number, VALUE_I32);
}

/* By its whole name, which the unit for another architecture shares. Null if it has none. */
static const struct formula **unseen_input(struct flow *f, const struct opening *open,
                                           const struct code_type *type)
{
    enum { LONGEST_SHARED_NAME = 120 };
    const struct code_type *first = open->unseen;
    while (first->inner)
        first = first->inner;
    struct text name;
    text_clear(&name);
    text_add(&name, "%s", open->name);
    for (const struct scope *scope = first->outer; scope; scope = scope->outer)
        if (scope->kind == SCOPE_NAMESPACE && scope->meaning.entity->name)
            text_add(&name, " %s", scope->meaning.entity->name->text);
    return strchr(name.s, '?') || name.length > LONGEST_SHARED_NAME ? NULL
                                                                    : shared_input(f, name.s, type);
}

const char lost_in_loop[] = "?";

const struct formula *open_number(struct flow *f, struct opening *open,
                                  const struct code_type *type)
{
    if (open->number)
        return open->number;
    type = is_arithmetic(open->type) ? open->type : type;
    if (!open->is_blank && (open->number = given_value(f, open, type)))
        return open->number;
    if (open->is_of_device && !open->is_blank && (open->number = property_value(f, open)))
        return open->number;
    const char *why = open->doubt.why;
    if (!why && is_arithmetic(type) && is_real_type(type->value) && !f->is_pasted)
        why = keep_text(f, "%s is a floating-point input", name_of(f, open));
    if (why)
        return open->number = doubtful_number(f, open, type, why);
    const struct formula **kept =
        open->unseen && !open->earlier ? unseen_input(f, open, type) : NULL;
    if (!kept)
        return open->number = new_input(f, open, type);
    return open->number = *kept = *kept ? *kept : new_input(f, open, type);
}
