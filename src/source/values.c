/* Inputs, conversions, and objects as formulas. */
#include "device/profile.h"
#include "parse/scanner.h"
#include "source/interpreter.h"

#include <stdarg.h>

const char *keep_text(struct interpreter *in, const char *format, ...)
{
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return arena_text(&in->pool->arena, text);
}

const char *spelling(struct interpreter *in, const struct token *first, const struct token *end)
{
    struct text text;
    text_clear(&text);
    spell_tokens(first, end, &text);
    return arena_text(&in->pool->arena, text.s);
}

void note_place(struct interpreter *in, struct place place)
{
    if (in->is_pasted)
        in->pool->place = arena_copy(&in->pool->arena, &place, sizeof place);
}

static bool is_one_dim3(struct code_type type)
{
    return (type.flags & (TYPE_DIM3 | TYPE_POINTER | TYPE_ARRAY)) == TYPE_DIM3;
}

const struct formula *lost_value(struct interpreter *in, struct code_type type, const char *why,
                                 const struct token *place)
{
    if (is_one_dim3(type)) {
        const struct formula *axes[AXES];
        for (int axis = X; axis < AXES; axis++)
            axes[axis] = formula_lost(in->pool, VALUE_U32, why, place);
        return make_dim3(axes, AXES);
    }
    return formula_lost(in->pool, is_scalar(type) ? type.value : VALUE_OBJECT, why, place);
}

static const struct formula *untyped(const struct formula *value)
{
    return value->type == VALUE_EXACT ? formula_assumed(value, VALUE_I32) : value;
}

static const struct formula *ranged_input(struct interpreter *in, struct code_type type,
                                          struct input input)
{
    if (!is_scalar(type))
        return untyped(formula_input(in->pool, VALUE_EXACT, input));
    input.high = input.high > type_high(type.value) && input.low <= type_high(type.value)
                     ? type_high(type.value)
                     : input.high;
    return formula_cast(formula_input(in->pool,
                                      input.high > type_high(type.value) ? VALUE_EXACT : type.value,
                                      input),
                        type.value);
}

const struct formula *given_value(struct interpreter *in, struct code_type type, const char *name)
{
    const struct name *given = names_find(in->names, name, strlen(name));
    if (!given || given->body)
        return NULL;
    if (given->is_range && !in->is_pasted)
        return ranged_input(
            in, type,
            (struct input){.name = name, .low = given->low, .high = given->high, .is_given = true});
    const struct formula *axes[AXES];
    for (int axis = X; axis == X || axis < given->axes; axis++) {
        const struct formula *value = number_formula(given->axis[axis], in->pool);
        axes[axis] =
            untyped(given->axis[axis].is_rounded ? formula_cast(value, VALUE_EXACT) : value);
    }
    return convert_value(in, given->axes > 1 ? make_dim3(axes, (size_t)given->axes) : *axes, type);
}

/* Null if the name is of no member of cudaDeviceProp, or if the target must be told its value. */
static const struct formula *property_value(struct interpreter *in, const char *name)
{
    const char *member = name + strlen(name);
    while (member > name && member[-1] != '.' && member[-1] != '>')
        member--;
    uint64_t value;
    bool is_plain_word = is_word_in(member, "major minor");
    if (!device_property(in->device, member, &value) ||
        (member == name && strcmp(name, "warpSize") != 0) ||
        (is_plain_word && !strcasestr(name, "prop")))
        return NULL;
    enum value_type type = strstr(member, "Mem") ? VALUE_U64 : VALUE_I32;
    if (in->is_pasted) {
        in->used_device = true;
        return in->device && !known(value)
                   ? NULL
                   : formula_wrap(OP_NAMED, member,
                                  formula_whole(in->pool, type, known_or(value, 1)), NULL, NULL);
    }
    const struct formula **kept = map_add_text(&in->inputs, member, sizeof(const struct formula *));
    if (!*kept)
        *kept = formula_input(in->pool, type,
                              (struct input){.name = name,
                                             .low = 1,
                                             .high = type == VALUE_I32 ? MOST_SMS : INT64_MAX,
                                             .property = member});
    return *kept;
}

const struct formula *open_value(struct interpreter *in, struct code_type type, struct input input)
{
    const struct formula *value = input.lost ? NULL : given_value(in, type, input.name);
    if (value || (type.flags & TYPE_UNKNOWN && (value = property_value(in, input.name))))
        return value;
    if (input.lost)
        return lost_value(in, type, input.lost, input.place);
    if (is_one_dim3(type)) {
        const struct formula *axes[AXES];
        struct input own = input;
        for (int axis = X; axis < AXES; axis++) {
            own.name = keep_text(in, "%s.%c", input.name, AXIS_NAMES[axis]);
            axes[axis] = open_value(in, scalar_type(VALUE_U32), own);
        }
        return make_dim3(axes, AXES);
    }
    if (is_scalar(type) && is_real_type(type.value) && !in->is_pasted)
        return lost_value(in, type, keep_text(in, "%s is a floating-point input", input.name),
                          NULL);
    if (!input.high) {
        input.low = !input.is_status && !(is_scalar(type) && type.value == VALUE_BOOL);
        input.high = is_scalar(type) && type.value < VALUE_I64 ? type_high(type.value)
                     : type.value == VALUE_U64                 ? UINT64_MAX
                                                               : INT64_MAX;
    }
    if (is_scalar(type) ||
        (type.flags & (TYPE_UNKNOWN | TYPE_POINTER | TYPE_ARRAY)) == TYPE_UNKNOWN)
        return ranged_input(in, type, input);
    input.low = 0;
    return formula_input(in->pool, VALUE_OBJECT, input);
}

const struct formula *shared_input(struct interpreter *in, const void *key, struct code_type type,
                                   struct input input)
{
    char bytes[sizeof key + sizeof(struct word)];
    size_t length = strnlen(input.name, sizeof(struct word));
    memcpy(mempcpy(bytes, &key, sizeof key), input.name, length);
    const struct formula **kept =
        map_add(&in->inputs, bytes, sizeof key + length, sizeof(const struct formula *));
    if (!*kept) {
        input.name = arena_text(&in->pool->arena, input.name);
        *kept = open_value(in, type, input);
    }
    return *kept;
}

const struct formula *make_dim3(const struct formula *const *axes, size_t count)
{
    const struct formula *parts[AXES];
    for (size_t axis = X; axis < AXES; axis++) {
        const struct formula *value =
            axis < count ? axes[axis] : formula_whole((*axes)->pool, VALUE_U32, 1);
        parts[axis] =
            value->is_assumed ? formula_assumed(value, VALUE_U32) : formula_cast(value, VALUE_U32);
    }
    return formula_wrap(OP_DIM3, NULL, parts[X], parts[Y], parts[Z]);
}

const char *member_key(struct interpreter *in, const char *joint, const char *name)
{
    struct word key;
    char *end = stpncpy(stpcpy(key.s, joint), name, sizeof key.s - 8);
    return symbol_of(in->symbols, key.s, (size_t)(end - key.s), TOKEN_SIGN)->text;
}

const char *element_key(struct interpreter *in, signed_wide index)
{
    struct word closed = signed_decimal(index);
    memcpy(closed.s + strlen(closed.s), "]", 2);
    return member_key(in, "[", closed.s);
}

/* A braced list is zero, with each item as an element. */
static size_t list_items(struct interpreter *in, const struct formula *list,
                         const struct formula **items, size_t room)
{
    size_t count = 0;
    for (const struct formula *at = list; at->operation == OP_WITH; at = at->operand[0])
        count += *(const char *)at->detail == '[';
    for (size_t i = 0; i < count && i < room; i++)
        items[i] = member_of(in, list, element_key(in, i), unknown_type);
    return count;
}

static bool is_list(const struct formula *value)
{
    while (value->operation == OP_WITH)
        value = value->operand[0];
    return value->operation == OP_LITERAL && value->type == VALUE_OBJECT;
}

const struct formula *as_dim3(struct interpreter *in, const struct formula *value)
{
    const struct formula *axes[AXES] = {int_value(in, 1)};
    if (value->operation == OP_DIM3)
        return value;
    if (value->operation == OP_SELECT && value->type == VALUE_OBJECT && --in->effort > 0)
        return formula_select(value->operand[0], as_dim3(in, value->operand[1]),
                              as_dim3(in, value->operand[2]));
    if (value->type != VALUE_OBJECT)
        return make_dim3(&value, 1);
    size_t count = is_list(value) ? list_items(in, value, axes, AXES) : 0;
    if (count || value->operation == OP_LITERAL)
        return count == 1 ? as_dim3(in, *axes) : make_dim3(axes, (size_t)smaller(count, AXES));
    for (int axis = X; axis < AXES; axis++)
        axes[axis] = member_of(in, value, member_key(in, ".", (char[]){AXIS_NAMES[axis], '\0'}),
                               scalar_type(VALUE_U32));
    return make_dim3(axes, AXES);
}

static const struct formula *as_record(struct interpreter *in, const struct formula *list,
                                       struct code_type type)
{
    const struct formula *items[MOST_ARGUMENTS];
    size_t count = list_items(in, list, items, COUNT_OF(items));
    const struct formula *object = open_value(
        in, type,
        (struct input){.name = type.record->name ? type.record->name->symbol->text : "object",
                       .is_volatile = true});
    struct declaration *fields[MOST_ARGUMENTS];
    size_t field_count = 0;
    for (struct declaration *field = type.record->fields; field && field_count < COUNT_OF(fields);
         field = field->next_field)
        if (!is(field->start, "static"))
            fields[field_count++] = field;
    for (size_t i = 0; i < count && i < field_count && field_count < COUNT_OF(fields) &&
                       !type.record->has_constructor && !type.record->is_irregular;
         i++) {
        const struct token *name = fields[field_count - 1 - i]->name;
        object = with_member(object, member_key(in, ".", name->symbol->text),
                             convert_value(in, items[i], member_type(in, type, name)));
    }
    for (; list->operation == OP_WITH; list = list->operand[0])
        if (*(const char *)list->detail == '.')
            object = with_member(object, list->detail, list->operand[1]);
    return object;
}

static const struct formula *as_launch_config(struct interpreter *in, const struct formula *list)
{
    static const char *const members[] = {"gridDim", "blockDim", "dynamicSmemBytes",
                                          "stream",  "attrs",    "numAttrs"};
    const struct formula *items[COUNT_OF(members)];
    size_t count = list_items(in, list, items, COUNT_OF(items));
    for (size_t i = 0; i < count && i < COUNT_OF(members); i++)
        list = with_member(list, member_key(in, ".", members[i]),
                           i < 2 ? as_dim3(in, items[i]) : items[i]);
    return list;
}

const struct formula *convert_value(struct interpreter *in, const struct formula *value,
                                    struct code_type type)
{
    bool is_braced = is_list(value);
    if (is_one_dim3(type))
        return as_dim3(in, value);
    if (is_scalar(type))
        return formula_cast(is_braced ? member_of(in, value, element_key(in, 0), type) : value,
                            type.value);
    if (type.flags & (TYPE_POINTER | TYPE_ARRAY | TYPE_AUTO))
        return value;
    if (is_braced && type.flags & TYPE_LAUNCH_CONFIG)
        return as_launch_config(in, value);
    if (is_braced && type.record)
        return as_record(in, value, type);
    if (is_braced || (value->type < VALUE_OBJECT && !(type.flags & TYPE_UNKNOWN) &&
                      !input_of(formula_bare(value))))
        return open_value(
            in, type,
            (struct input){.name = type.first ? spelling(in, type.first, type.end) : "object",
                           .is_volatile = true});
    /* It may be wider or narrower than the value, but it is taken to hold it. */
    return value->type <= VALUE_U32 && type.flags & TYPE_UNKNOWN && !input_of(value)
               ? formula_assumed(value, (enum value_type)larger(value->type, VALUE_I32))
               : value;
}

static int axis_of(const char *member)
{
    member += strspn(member, ".->");
    return *member >= 'x' && *member <= 'z' && !member[1] ? *member - 'x' : NO_AXIS;
}

static bool same_member(const char *a, const char *b)
{
    return a == b || (*a != *b && *a != '[' && *b != '[' &&
                      strcmp(a + strspn(a, ".->"), b + strspn(b, ".->")) == 0);
}

const struct formula *member_of(struct interpreter *in, const struct formula *object,
                                const char *member, struct code_type type)
{
    for (; object->operation == OP_WITH; object = object->operand[0])
        if (same_member(object->detail, member))
            return type.flags & TYPE_UNKNOWN ? object->operand[1]
                                             : convert_value(in, object->operand[1], type);
    if (object->operation == OP_DIM3 && axis_of(member) != NO_AXIS)
        return object->operand[axis_of(member)];
    if (object->operation == OP_SELECT && --in->effort > 0)
        return formula_select(object->operand[0], member_of(in, object->operand[1], member, type),
                              member_of(in, object->operand[2], member, type));
    if (object->operation == OP_LITERAL && object->type == VALUE_OBJECT)
        return is_one_dim3(type) ? as_dim3(in, object)
               : is_scalar(type) ? formula_cast(int_value(in, 0), type.value)
                                 : object;
    const struct input *whole = input_of(formula_bare(object));
    /* A -D name for one number may stand for a dim3, as in the calculator. */
    if (!whole && object->is_assumed && axis_of(member) != NO_AXIS)
        return make_dim3(&object, 1)->operand[axis_of(member)];
    if (!whole)
        return lost_value(in, type, "it is a member of a value that was not followed", NULL);
    struct word name = word_printf("%s%s", whole->name, member);
    return shared_input(in, whole, type,
                        (struct input){.name = name.s,
                                       .lost = whole->lost,
                                       .place = whole->place,
                                       .is_parameter = whole->is_parameter,
                                       .is_volatile = whole->is_volatile});
}

const struct formula *with_member(const struct formula *object, const char *member,
                                  const struct formula *value)
{
    if (object->operation != OP_DIM3 || axis_of(member) == NO_AXIS)
        return formula_wrap(
            OP_WITH, member,
            object->operation == OP_WITH && object->detail == member ? object->operand[0] : object,
            value, NULL);
    const struct formula *axes[AXES] = {object->operand[X], object->operand[Y], object->operand[Z]};
    axes[axis_of(member)] = value;
    return make_dim3(axes, AXES);
}

const struct formula *refer_to(struct interpreter *in, const char *name, struct referent referent)
{
    const struct formula *value =
        formula_input(in->pool, VALUE_OBJECT, (struct input){.name = name, .low = 1, .high = 1});
    *(struct referent *)map_add(&in->referents, &value, sizeof(const struct formula *),
                                sizeof referent) = referent;
    return value;
}

const struct referent *referent_of(const struct interpreter *in, const struct formula *value)
{
    return map_find(&in->referents, &value, sizeof(const struct formula *));
}
