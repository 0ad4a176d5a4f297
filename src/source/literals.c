/* Numbers and characters as C++ reads them. */
#include "parse/parse.h"
#include "parse/scanner.h"
#include "source/interpreter.h"

#include <errno.h>

static const struct formula *whole_literal(struct interpreter *in, const char *digits)
{
    bool is_binary = digits[0] == '0' && (digits[1] | 0x20) == 'b' && is_digit(digits[2]);
    char *suffix;
    errno = 0;
    uint64_t value = strtoull(digits + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
    if (errno || strlen(suffix) > 3 || suffix[strspn(suffix, "uUlLzZ")])
        return NULL;
    bool is_unsigned = strpbrk(suffix, "uU");
    bool may_be_unsigned = is_unsigned || *digits == '0';
    for (unsigned type = strpbrk(suffix, "lLzZ") || in->in_directive ? VALUE_I64 : VALUE_I32;
         type < VALUE_U64; type++)
        if ((type % 2 ? !is_unsigned : may_be_unsigned) &&
            value <= type_high((enum value_type)type))
            return formula_whole(in->pool, (enum value_type)type, value);
    return formula_whole(in->pool, VALUE_U64, value);
}

static const struct formula *real_literal(struct interpreter *in, const char *digits)
{
    bool is_hexadecimal = digits[0] == '0' && (digits[1] | 0x20) == 'x';
    char *suffix;
    double value = strtod(digits, &suffix);
    if (!strpbrk(digits, is_hexadecimal ? "pP" : ".eE") ||
        (*suffix && (suffix[1] || !strchr("fFlL", *suffix))))
        return NULL;
    return (*suffix | 0x20) == 'f'
               ? formula_real(in->pool, VALUE_FLOAT, (double)strtof(digits, NULL))
               : formula_real(in->pool, VALUE_DOUBLE, value);
}

const struct formula *evaluate_literal(struct interpreter *in, const struct token *token)
{
    const char *text = token->symbol->text;
    if (token->symbol->kind == TOKEN_CHARACTER)
        return strlen(text) == 3
                   ? formula_whole(in->pool, VALUE_I8, (signed char)text[1])
                   : lost_value(in, scalar_type(VALUE_I8), "it is an escaped character", token);
    struct word digits;
    size_t length = 0;
    for (const char *at = text; *at && length + 1 < sizeof digits.s; at++)
        if (*at != '\'')
            digits.s[length++] = *at;
    digits.s[length] = '\0';
    const struct formula *value = whole_literal(in, digits.s);
    value = value ? value : real_literal(in, digits.s);
    /* What is no C++ at all, such as 4k or 16x16, keeps the calculator's meaning. */
    struct typed_shape size;
    struct error unreadable_number;
    if (!value && in->is_pasted && parse_size(text, NULL, &size, &unreadable_number)) {
        const struct formula *axes[AXES];
        for (int axis = X; axis < AXES; axis++)
            axes[axis] = formula_assumed(
                formula_whole(in->pool, VALUE_EXACT, size.shape.axis[axis]), VALUE_I32);
        value = size.axes > 1 ? make_dim3(axes, AXES) : *axes;
    }
    return value ? value
                 : lost_value(in, unknown_type, keep_text(in, "%s is no number", quoted(text).s),
                              token);
}
