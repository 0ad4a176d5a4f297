#include "flow/pitfalls.h"

const char *type_in_words(enum value_type type)
{
    static const char *const types[] = {
        "a bool", "a char",          "an unsigned char", "a short",  "an unsigned short",
        "an int", "an unsigned int", "an int64_t",       "a size_t",
    };
    return type < COUNT_OF(types) ? types[type] : "its type";
}

void describe_overflow(const char *type, const struct outcome *outcome, const char *code,
                       struct text *text)
{

    text_add(text, "%.300s is %s", code, signed_decimal(outcome->exact.whole).s);
    if (outcome->host.whole == outcome->exact.whole)
        text_add(text, ", which overflows if it is computed as %s", type);
    else
        text_add(text, ", which as %s becomes %s", type, signed_decimal(outcome->host.whole).s);
}

void describe_pitfall(const struct pitfall *pitfall, struct text *text)
{
    const struct place *place = pitfall->place;
    struct text code = {0};
    spell_tokens(place->first, place->end, &code);
    text_add(text, "%.300s %s", code.s,
             pitfall->rule == RULE_COMMA_OPERATOR
                 ? "is no dim3: the comma operator keeps only its last number"
                 : "cannot round up: the division of whole numbers has already rounded down");
}
