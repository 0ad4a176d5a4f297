#include "flow/assumed_calls.h"

#include "flow/arithmetic_calls.h"
#include "flow/conversions.h"
#include "flow/expressions.h"
#include "parse/scanner.h"

static const struct name *given_helper(struct flow *f, const struct node *name)
{
    const char *whole = spelling(f, name->first, name->token + 1);
    const struct name *helper = names_find(f->given, whole, strlen(whole));
    helper = helper ? helper : names_find(f->given, name->symbol->text, strlen(name->symbol->text));
    return helper && helper->body ? helper : NULL;
}

bool call_assumed(struct flow *f, const struct node *name, bool is_unseen_name,
                  const struct call *call, struct operand *result)
{
    const struct formula *values[MOST_HELPER_PARAMETERS + 1];
    const char *text = name->symbol->text;
    const struct name *helper = f->given->count && call->count ? given_helper(f, name) : NULL;
    bool is_guessed = f->is_pasted && is_unseen_name && call->count == 2 &&
                      (is_word_in(text, "MIN MAX") || names_rounded_up_division(text));
    if (!helper && !is_guessed)
        return false;
    for (size_t i = 0; i < call->count && i < COUNT_OF(values); i++)
        values[i] = as_number(f, call->arguments[i]);
    const struct formula *value;
    if (helper) {
        value = call_given_helper(f->given, helper, values, call->count, name->token);
        value = value->type == VALUE_EXACT ? formula_assumed(value, VALUE_I32) : value;
    } else if (is_word_in(text, "MIN MAX")) {
        note_assumption(&f->assumptions, text,
                        text[1] == 'I' ? "the smaller of two" : "the larger of two");
        value = formula_binary(text[1] == 'I' ? OP_MIN : OP_MAX, values[0], values[1]);
    } else {
        note_assumption(&f->assumptions, text, "a rounded-up division");
        value = typed_rounded_up_division(values[0], values[1]);
    }
    *result = number_operand(f, value);
    return true;
}
