/* Values in the middle of a calculation, and C's arithmetic on them without its wrapping. */
#ifndef PARSE_NUMBER_H
#define PARSE_NUMBER_H

#include "core/shape.h"
#include "formula/formula.h"
#include "parse/types.h"

struct number {
    signed_wide whole;
    double real;
    enum type_kind kind; /* TYPE_INTEGER uses `whole`; TYPE_FLOAT and TYPE_DOUBLE use `real` */
    const struct formula *formula; /* where it comes from a name that has one, else null */
    bool in_bytes;
    bool is_rounded; /* it is floating point only as ceil() or floor() is */
};

/* A -D name, for a number, a shape, a range or a helper. */
struct name {
    struct number axis[AXES];
    const char *text;
    size_t length;
    int axes;
    const char *parameters, *body; /* of a helper: "a, b)" and its expression; else null */
    bool is_range;                 /* from `low` to `high`; axis[X] is the value in use */
    uint64_t low, high;
};

struct names {
    const struct name *all;
    size_t count;
    const struct names *outer; /* around a helper's parameters */
    /* If not null, a shape or count that is parsed leaves its formulas here; null where plain. */
    const struct formula **trace;
};

enum rounding { ROUND_TO_ZERO, ROUND_UP, ROUND_DOWN };

/* Each returns null, or why there is no result. */

/* `operation` is one of + - * / % ^, or < and > for the shifts. */
const char *number_apply(struct number *left, char operation, struct number right);
const char *number_round(struct number *number, enum rounding rounding);
const char *number_cast(struct number *number, enum type_kind kind);
const char *number_to_count(struct number number, uint64_t *count);

/* The larger or smaller, in the type that both convert to. */
const char *number_extreme(struct number *number, bool largest, struct number other);

const struct formula *number_formula(struct number number, struct formulas *pool);
/* A formula with inputs has no value yet, and stands as 1. */
struct number number_of_formula(const struct formula *formula);

static inline struct number number_whole(signed_wide value)
{
    return (struct number){.whole = value, .kind = TYPE_INTEGER};
}

#endif
