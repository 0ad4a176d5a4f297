#include "flow/literals.h"

#include "flow/conversions.h"
#include "flow/dim3.h"
#include "flow/expressions.h"
#include "parse/parse.h"
#include "parse/scanner.h"

#include <errno.h>

static const struct formula *whole_literal(struct flow *f, const char *digits)
{
    bool is_binary = digits[0] == '0' && (digits[1] | 0x20) == 'b' && is_digit(digits[2]);
    char *suffix;
    errno = 0;
    uint64_t value = strtoull(digits + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
    if (errno || strlen(suffix) > 3 || suffix[strspn(suffix, "uUlLzZ")])
        return NULL;
    bool is_unsigned = strpbrk(suffix, "uU");
    bool may_be_unsigned = is_unsigned || *digits == '0';
    for (unsigned type = strpbrk(suffix, "lLzZ") || f->in_directive ? VALUE_I64 : VALUE_I32;
         type < VALUE_U64; type++)
        if ((type % 2 ? !is_unsigned : may_be_unsigned) &&
            value <= type_high((enum value_type)type))
            return formula_whole(f->pool, (enum value_type)type, value);
    return formula_whole(f->pool, VALUE_U64, value);
}

static const struct formula *real_literal(struct flow *f, const char *digits)
{
    bool is_hexadecimal = digits[0] == '0' && (digits[1] | 0x20) == 'x';
    char *suffix;
    double value = strtod(digits, &suffix);
    if (!strpbrk(digits, is_hexadecimal ? "pP" : ".eE") ||
        (*suffix && (suffix[1] || !strchr("fFlL", *suffix))))
        return NULL;
    return (*suffix | 0x20) == 'f'
               ? formula_real(f->pool, VALUE_FLOAT, (double)strtof(digits, NULL))
               : formula_real(f->pool, VALUE_DOUBLE, value);
}

static struct operand calculated_shape(struct flow *f, const struct typed_shape *size,
                                       const struct formula *const traced[AXES])
{
    struct operand axes[AXES];
    for (int axis = X; axis == X || axis < size->axes; axis++)
        axes[axis] =
            number_operand(f, formula_assumed(traced[axis] ? traced[axis]
                                                           : formula_whole(f->pool, VALUE_EXACT,
                                                                           size->shape.axis[axis]),
                                              VALUE_I32));
    return size->axes > 1
               ? rvalue(dim3_type(f), make_dim3(f, &(struct call){.arguments = axes,
                                                                  .count = (size_t)size->axes}))
               : *axes;
}

static struct operand evaluate_number(struct flow *f, const struct node *node)
{
    const char *text = node->symbol->text;
    struct word digits;
    size_t length = 0;
    for (const char *at = text; *at && length + 1 < sizeof digits.s; at++)
        if (*at != '\'')
            digits.s[length++] = *at;
    digits.s[length] = '\0';
    const struct formula *value = whole_literal(f, digits.s);
    value = value ? value : real_literal(f, digits.s);
    if (value)
        return number_operand(f, value);
    /* What is no C++ at all, such as 4k or 16x16, keeps the calculator's meaning. */
    struct typed_shape size;
    struct error unreadable_number;
    return f->is_pasted && parse_size(text, NULL, &size, &unreadable_number)
               ? calculated_shape(f, &size, (const struct formula *[AXES]){0})
               : doubtful_operand(f, node, keep_text(f, "%s is no number", quoted(text).s));
}

/* The same only for string literals that surely have the same text. */
static const void *string_identity(const struct node *node)
{
    bool is_kept = node->end == node->first + 1 && !is_word(node->token, W_SOME_STRING);
    return is_kept ? (const void *)node->token->symbol : node;
}

static struct operand evaluate_string(struct flow *f, const struct node *node)
{
    const struct code_type *type =
        pointer_to(&f->scopes, with_const(&f->scopes, builtin(f, BUILTIN_CHAR)));
    const void *identity[] = {string_identity(node), type};
    const struct datum **kept =
        map_add(&f->now.kept, identity, sizeof identity, sizeof(const struct datum *));
    if (!*kept) {
        *kept = open_datum(f, (struct opening){type, .node = node, .may_be_zero = true});
        (*kept)->open->truth = formula_whole(f->pool, VALUE_BOOL, true);
    }
    return rvalue(type, *kept);
}

struct operand evaluate_literal(struct flow *f, const struct node *node)
{
    const struct symbol *symbol = node->token->symbol;
    if (symbol->kind == TOKEN_NUMBER)
        return evaluate_number(f, node);
    if (symbol->kind == TOKEN_STRING)
        return evaluate_string(f, node);
    if (symbol->kind == TOKEN_CHARACTER)
        return strlen(symbol->text) == 3
                   ? number_operand(f,
                                    formula_whole(f->pool, VALUE_I8, (signed char)symbol->text[1]))
                   : doubtful_operand(f, node, "it is an escaped character");
    return symbol->word == W_NULLPTR
               ? rvalue(pointer_to(&f->scopes, builtin(f, BUILTIN_VOID)), &zero_datum)
               : number_operand(f, formula_whole(f->pool, VALUE_BOOL, symbol->word == W_TRUE));
}

struct operand as_calculated(struct flow *f, struct operand operand, bool is_bytes)
{
    const struct node *node = operand.node;
    if (!f->is_pasted || !operand.type || is_record(operand.type))
        return operand;
    const struct datum *datum = value_of(f, operand);
    const struct formula *value = datum->kind == DATUM_NUMBER ? datum->number : NULL;
    /* WxH is one name to C++, which -D does not give. */
    if (value ? !value->outcome.problem && !(value->input_bits & LOST_BIT)
              : datum->kind != DATUM_OPEN || is_given(f, name_of(f, datum->open)))
        return operand;
    const struct formula *traced[AXES] = {0};
    struct names names = {.outer = f->given, .trace = traced};
    struct typed_shape size = {.axes = 1};
    struct error ignored;
    const char *text = spelling(f, node->first, node->end);
    if (is_bytes ? !parse_bytes(text, &names, size.shape.axis, &ignored)
                 : !parse_size(text, &names, &size, &ignored) || size.in_bytes)
        return operand;
    operand = calculated_shape(f, &size, traced);
    operand.node = node;
    return operand;
}
