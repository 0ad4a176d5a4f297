/* Values in the middle of a calculation, and C's arithmetic on them without its wrapping. */
#ifndef PARSE_NUMBER_H
#define PARSE_NUMBER_H

#include "core/shape.h"
#include "parse/types.h"

__extension__ typedef __int128 signed_wide;

struct number {
    signed_wide whole;
    double real;
    enum type_kind kind; /* TYPE_INTEGER uses `whole`; TYPE_FLOAT and TYPE_DOUBLE use `real` */
    bool in_bytes;
};

/* A -D name, for a number or a shape. */
struct name {
    struct number axis[AXES];
    const char *text;
    size_t length;
    int axes;
};

struct names {
    const struct name *all;
    size_t count;
};

enum rounding { ROUND_TO_ZERO, ROUND_UP, ROUND_DOWN };

/* Each returns null, or why there is no result. */

/* `operation` is one of + - * / % ^, or < and > for the shifts. */
const char *number_apply(struct number *left, char operation, struct number right);
const char *number_round(struct number *number, enum rounding rounding);
const char *number_cast(struct number *number, enum type_kind kind);
const char *number_to_count(struct number number, uint64_t *count);

bool number_less(struct number a, struct number b);

static inline struct number number_whole(signed_wide value)
{
    return (struct number){.whole = value, .kind = TYPE_INTEGER};
}

#endif
