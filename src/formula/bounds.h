/* What each step of a program can be over a whole box of inputs, wherever nothing wraps. */
#ifndef FORMULA_BOUNDS_H
#define FORMULA_BOUNDS_H

#include "formula/linear.h"
#include "formula/program.h"

enum risk { MAY_WRAP = 1, MAY_BE_SUSPECT = 2, MAY_FAIL = 4 };

struct bound {
    struct interval range; /* of a whole number */
    double real_low, real_high;
    struct linear form;
    uint64_t multiple;             /* it is a multiple of this */
    size_t numerator, denominator; /* of a quotient, else NO_STEP */
    bool rounds_up;
    bool is_whole; /* a floating-point value may be, too */
    unsigned risks;
};

/* What conditions have told of a step. */
struct assumption {
    struct interval range;
    uint64_t multiple;
    size_t divisible_by;
};

struct bounds {
    const struct program *program;
    struct bound *of;
    struct assumption *assumed;
    bool is_stale;
};

void bounds_open(struct bounds *bounds, const struct program *program);
void bounds_close(struct bounds *bounds);
/* Forgets all assumptions. `box` has an interval for each input. */
void bounds_start(struct bounds *bounds, const struct interval *box);
/* Narrows the bounds to where the step is true. False if that is nowhere. */
bool bounds_assume(struct bounds *bounds, size_t step);
const struct bound *bounds_of(struct bounds *bounds, size_t step);

/* For bounds.c, quotients.c and assume.c. */

static inline bool bound_is_empty(const struct bound *bound)
{
    return bound->range.low > bound->range.high;
}

/* The step under any casts between integers. */
size_t bare_step(const struct bounds *bounds, size_t step);
/* Everything that a - b can be. */
struct interval bound_difference(const struct bounds *bounds, size_t a, size_t b);
struct interval form_range(const struct bounds *bounds, const struct linear *form);
void bound_quotient(const struct bounds *bounds, size_t a, size_t b, bool rounds_up,
                    struct bound *result);
void bound_remainder(const struct bounds *bounds, size_t a, size_t b, struct bound *result);
void bound_product(const struct bounds *bounds, size_t a, size_t b, struct bound *result);
/* Whether the step spells out a rounded-up quotient with a remainder; then it is bounded. */
bool bound_spelled_ceiling(const struct bounds *bounds, size_t step, struct bound *result);

#endif
