/* The operands of an expression, with their members, elements, calls and casts. */
#include "parse/scanner.h"
#include "source/interpreter.h"

struct operand plain_operand(const struct formula *value, const struct token *first)
{
    return (struct operand){.value = value, .type = type_of_value(value), .first = first};
}

struct operand unreadable(struct interpreter *in, const struct token *place)
{
    bool is_cut_off = place >= in->end;
    const char *why = in->depth >= DEEPEST_CODE ? "it is nested too deep"
                      : is_cut_off              ? "an expression is missing or cut off"
                                   : keep_text(in, "unexpected %s", quoted(place->symbol->text).s);
    return plain_operand(lost_value(in, unknown_type, why, place), place);
}

/* With `keeps_addresses`, as for a kernel's void *arguments[], &x stands for x's value. */
static const struct formula *evaluate_list(struct interpreter *in, bool keeps_addresses)
{
    enum { MOST_ITEMS = 64 };
    const struct formula *list = formula_whole(in->pool, VALUE_OBJECT, 0);
    const struct token *opener = in->at;
    struct cursor outer = enter_group(in);
    for (int count = 0; in->at < in->end; count++) {
        const struct token *first = in->at;
        const struct token *end = item_end(first, in->end);
        bool is_named = is(first, ".") && is(first + 2, "=");
        if (count == MOST_ITEMS) {
            give_up_on(in, first, in->end);
            list = lost_value(in, unknown_type, "it is in a list of over 64 items", opener);
            break;
        }
        struct operand item = evaluate_tokens(in, first + (is_named ? 3 : 0), end);
        const struct formula *value =
            item.variable && (item.is_address || item.type.flags & TYPE_ARRAY) &&
                    (is_named ? is(first + 1, "attrs") : count == 4 && !keeps_addresses)
                ? refer_to(in, "attrs", (struct referent){.variable = item.variable})
            : keeps_addresses ? item.value
                              : value_of(in, &item);
        list = with_member(
            list, is_named ? member_key(in, ".", first[1].symbol->text) : element_key(in, count),
            value);
        in->at = end + 1;
    }
    leave(in, outer);
    return list;
}

const struct formula *evaluate_construction(struct interpreter *in, struct code_type type)
{
    const struct token *opener = in->at;
    bool is_built_in = is_scalar(type) || type.flags & (TYPE_DIM3 | TYPE_POINTER | TYPE_AUTO);
    const struct formula *value;
    if (is(opener, "{") || (is_built_in && !(type.flags & (TYPE_POINTER | TYPE_AUTO)))) {
        value = evaluate_list(in, type.flags & TYPE_VOID);
    } else {
        struct call call = {0};
        read_arguments(in, &call);
        for (size_t i = 0; i < call.count; i++)
            value_of(in, &call.arguments[i]);
        /* One argument may be a number of a type that is out of sight, or a vector's length. */
        bool converts =
            call.count == 1 && (is_built_in || (type.flags & TYPE_UNKNOWN && type.first &&
                                                type.end == type.first + 1 && !in->is_pasted));
        value = converts ? call.arguments->value : formula_whole(in->pool, VALUE_OBJECT, 0);
    }
    note_place(in, (struct place){is_scalar(type) ? PLACE_CAST : PLACE_CONVERSION,
                                  type.first ? type.first : opener, in->at, type.first, type.end});
    return convert_value(in, value, type);
}

struct operand evaluate_tokens(struct interpreter *in, const struct token *first,
                               const struct token *end)
{
    struct cursor outer = enter(in, first, end);
    struct operand operand = evaluate_expression(in);
    if (in->at < end) {
        const struct token *stop = in->at;
        give_up_on(in, stop, end);
        operand = operand.value->input_bits & LOST_BIT ? plain_operand(operand.value, first)
                                                       : unreadable(in, stop);
    }
    leave(in, outer);
    operand.first = first;
    return operand;
}

static struct operand cast_operand(struct interpreter *in, struct operand operand,
                                   struct code_type type, const struct token *first)
{
    if (type.flags & (TYPE_POINTER | TYPE_VOID | TYPE_REFERENCE)) {
        operand.type = operand.type.flags & TYPE_ARRAY ? operand.type : type;
        return operand;
    }
    if (type.flags & TYPE_UNKNOWN && in->is_pasted)
        return plain_operand(
            lost_value(
                in, type,
                keep_text(in,
                          "the type %s is not known; write it as int or size_t, or add its typedef",
                          quoted(spelling(in, type.first, type.end)).s),
                type.first),
            first);
    const struct formula *value = value_of(in, &operand);
    note_place(in, (struct place){PLACE_CAST, first, in->at, type.first, type.end});
    return plain_operand(convert_value(in, value, type), first);
}

/* A name out of sight is a type only if what follows could follow no value. */
static bool takes_cast(struct interpreter *in, struct code_type *type)
{
    const struct token *next = after(in->at);
    struct cursor outer = enter(in, in->at + 1, next - 1);
    bool is_known = read_type(in, false, type);
    bool is_type = is_known || read_type(in, true, type);
    if (is_type)
        read_pointers(in, type);
    is_type &= in->at == in->end && next < outer.end && !in->in_directive;
    leave(in, outer);
    if (!is_type)
        return false;
    bool is_surely_type =
        type->flags & TYPE_POINTER || (is_known && (type->value != VALUE_OBJECT || type->flags));
    bool starts_operand = next->symbol->kind != TOKEN_SIGN || is_any(next, "( ! ~ {");
    in->at = is_surely_type || starts_operand ? next : in->at;
    return is_surely_type || starts_operand;
}

static struct operand evaluate_bracketed(struct interpreter *in)
{
    const struct token *opener = in->at;
    const struct token *closer = opener + opener->span;
    struct code_type type;
    if (takes_cast(in, &type))
        return cast_operand(in, evaluate_unary(in), type, opener);
    in->at = after(opener);
    if (is(opener + 1, "{")) { /* GNU's statement expression */
        run_statements(in, opener + 1, closer);
        return unreadable(in, opener + 1);
    }
    size_t writes = in->writes.count;
    struct operand operand = evaluate_tokens(in, opener + 1, closer);
    const struct token *comma = item_end(opener + 1, closer);
    if (comma < closer && writes == in->writes.count && !is(opener + 2, "void")) {
        struct place *place =
            arena_copy(&in->pool->arena, &(struct place){PLACE_SLIP, opener, in->at, NULL, NULL},
                       sizeof *place);
        struct slip slip = {RULE_COMMA_OPERATOR, formula_whole(in->pool, VALUE_BOOL, true), place};
        operand =
            plain_operand(formula_wrap(OP_SLIP, arena_copy(&in->pool->arena, &slip, sizeof slip),
                                       operand.value, NULL, NULL),
                          opener);
    }
    operand.first = opener;
    return operand;
}

/* Types in this reader's sight go first, then -D, then the calculator's names for them. */
static struct operand evaluate_sizeof(struct interpreter *in)
{
    const struct token *first = in->at++;
    struct code_type type = unknown_type;
    struct junction before = junction_open(in);
    if (is(peek(in), "(")) {
        struct cursor outer = enter_group(in);
        const struct token *inside = in->at;
        if (read_type(in, false, &type))
            read_pointers(in, &type);
        read_array_bounds(in, &type);
        if (in->at < in->end)
            type = evaluate_tokens(in, inside, in->end).type;
        leave(in, outer);
    } else {
        type = evaluate_unary(in).type;
    }
    junction_restart(in, &before);
    const char *name = spelling(in, first, in->at);
    uint64_t bytes = size_of_type(in, type);
    const struct formula *value = bytes ? NULL : given_value(in, scalar_type(VALUE_U64), name);
    struct type spelled;
    if (!bytes && !value && in->at == first + 4 && in->is_pasted &&
        type_find(first[2].symbol->text, strlen(first[2].symbol->text), &spelled))
        bytes = spelled.bytes;
    if (bytes)
        value = formula_wrap(OP_NAMED, sizeof_name, formula_whole(in->pool, VALUE_U64, bytes), NULL,
                             NULL);
    if (!value)
        value = shared_input(in, NULL, scalar_type(VALUE_U64),
                             (struct input){.name = name, .low = 1, .high = UINT32_MAX});
    return plain_operand(value, first);
}

const char sizeof_name[] = "sizeof";

static struct operand evaluate_named_cast(struct interpreter *in)
{
    const struct token *first = in->at;
    const struct token *closer = angle_end(first + 1, in->end, false);
    struct code_type type = unknown_type;
    if (!closer || closer + 1 >= in->end || !is(closer + 1, "("))
        return unreadable(in, first);
    struct cursor outer = enter(in, first + 2, closer);
    if (!read_type(in, true, &type))
        type.first = type.end = first;
    read_pointers(in, &type);
    leave(in, outer);
    in->at = after(closer + 1);
    return cast_operand(in, evaluate_tokens(in, closer + 2, in->at - 1), type, first);
}

static struct operand evaluate_word(struct interpreter *in)
{
    const struct token *first = in->at;
    struct code_type type;
    struct path path;
    if (is(first, "sizeof"))
        return evaluate_sizeof(in);
    if (is(first + 1, "<") && is_any(first, "static_cast reinterpret_cast const_cast dynamic_cast"))
        return evaluate_named_cast(in);
    if (is(first, "this") && is(first + 1, "->") && is_name(first + 2)) {
        in->at += 3;
        return is(peek(in), "(")
                   ? evaluate_call(in,
                                   &(struct path){first + 2, in->at, first + 2, NULL, NULL, NULL})
                   : evaluate_name(in,
                                   &(struct path){first + 1, in->at, first + 2, NULL, NULL, NULL});
    }
    if (!read_path(in, &path))
        return unreadable(in, first);
    if (!is(peek(in), "(") && !is(peek(in), "{"))
        return evaluate_name(in, &path);
    in->at = first;
    if (read_type(in, false, &type) && in->at == path.end) {
        struct operand made = plain_operand(evaluate_construction(in, type), first);
        made.type = type;
        return made;
    }
    in->at = path.end;
    return is(peek(in), "(") ? evaluate_call(in, &path) : evaluate_name(in, &path);
}

static struct operand evaluate_primary(struct interpreter *in)
{
    const struct token *token = peek(in);
    switch (token->symbol->kind) {
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER:
        return plain_operand(evaluate_literal(in, in->at++), token);
    case TOKEN_STRING:
        while (peek(in)->symbol->kind == TOKEN_STRING ||
               (is_name(peek(in)) && !is(in->at + 1, "(") && !(in->at->flags & STARTS_LINE)))
            in->at++;
        return plain_operand(
            shared_input(in, NULL, (struct code_type){.value = VALUE_OBJECT},
                         (struct input){.name = "\"...\"", .lost = "it is a string"}),
            token);
    case TOKEN_NAME:
        return evaluate_word(in);
    default:
        break;
    }
    if (is(token, "("))
        return evaluate_bracketed(in);
    if (is(token, "{"))
        return plain_operand(evaluate_list(in, false), token);
    if (is(token, "[") && is_any(after(token), "( { < mutable __device__ __host__"))
        return evaluate_lambda(in);
    return is(token, "::") ? evaluate_word(in) : unreadable(in, in->at);
}

void step_into(struct interpreter *in, struct operand *operand, const char *member,
               struct code_type type)
{
    operand->value = member_of(in, operand->value, member, type);
    operand->type = type;
    operand->is_within |= operand->depth == DEEPEST_MEMBER;
    if (!operand->is_within)
        operand->members[operand->depth++] = member;
    operand->is_address = false;
}

static void read_member(struct interpreter *in, struct operand *operand)
{
    const struct token *joint = in->at++;
    takes(in, "template");
    const struct token *name = peek(in);
    if (!is_name(name)) {
        *operand = unreadable(in, in->at);
        return;
    }
    const struct token *closer = is(++in->at, "<") ? angle_end(in->at, in->end, true) : NULL;
    in->at = closer && is(closer + 1, "(") ? closer + 1 : in->at;
    if (is(peek(in), "("))
        *operand = evaluate_method(in, operand, name);
    else
        step_into(in, operand, member_key(in, joint->symbol->text, name->symbol->text),
                  member_type(in, operand->type, name));
}

static void read_element(struct interpreter *in, struct operand *operand)
{
    const struct token *opener = in->at;
    const struct formula *index = evaluate_tokens(in, opener + 1, opener + opener->span).value;
    struct code_type type = element_type(operand->type);
    const struct formula *array = operand->value;
    in->at = after(opener);
    if (formula_is_whole(index)) {
        step_into(in, operand, element_key(in, index->outcome.host.whole), type);
        return;
    }
    const struct input *whole = input_of(formula_bare(array));
    uint64_t elements = operand->type.elements;
    operand->type = type;
    operand->is_within = true;
    if (whole && !whole->lost) {
        operand->value = shared_input(
            in, index, type,
            (struct input){.name = spelling(in, operand->first, in->at), .is_volatile = true});
    } else if (array->operation == OP_WITH && elements && elements <= 32 && is_scalar(type)) {
        operand->value = member_of(in, array, element_key(in, elements - 1), type);
        for (uint64_t i = elements - 1; i--;)
            operand->value =
                formula_select(formula_binary(OP_EQUAL, index, int_value(in, i)),
                               member_of(in, array, element_key(in, i), type), operand->value);
    } else {
        operand->value =
            lost_value(in, type, "it is an element at an index that is not constant", opener);
    }
}

struct operand evaluate_postfix(struct interpreter *in)
{
    struct operand operand = evaluate_primary(in);
    for (const struct token *token; (token = peek(in))->symbol->kind == TOKEN_SIGN;) {
        if (is(token, ".") || is(token, "->")) {
            read_member(in, &operand);
        } else if (is(token, "[")) {
            read_element(in, &operand);
        } else if (is(token, "(")) {
            operand = evaluate_method(in, &operand, NULL);
        } else if (is(token, "<<<")) {
            read_launch(in, &operand);
            operand = plain_operand(int_value(in, 0), operand.first);
        } else if (is(token, "++") || is(token, "--")) {
            in->at++;
            store(in, &operand,
                  convert_value(in,
                                formula_binary(is(token, "++") ? OP_ADD : OP_SUBTRACT,
                                               operand.value, int_value(in, 1)),
                                operand.type));
            operand = plain_operand(operand.value, operand.first);
        } else {
            break;
        }
    }
    return operand;
}
